"""The pictures of a run of cross-validation."""

from itertools import count
from math import ceil, gcd

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.labs import curves
from treeplane.labs.common import on_the_line as line
from treeplane.labs.common.score_curves import depth_band, score_curves
from treeplane.labs.cross_validation.model import SIZES, Experiment
from treeplane.labs.curves import error_text
from treeplane.pictures import Axis, Picture, chart, marks, table

MOST_DRAWN = 1001  # of a larger sample, only some points are drawn


def held_out_points(run: Experiment, depth: int, fold: int | None) -> Picture:
    """One fold's tree and its held-out points, or those of every fold if `fold` is None."""
    train, sweep, x = run.curve.train, run.sweep, line.x_axis(run.data)
    drawn = _points_to_draw(run)
    held = drawn if fold is None else drawn & run.fold_mask(fold)
    if fold is None:
        title = f"All {run.folds} folds, and their trees"
        trees, width, opacity = sweep.trees, 1.2, 0.4
        error, layers = sweep.held_out[depth], []
    else:
        title = f"Fold {fold + 1} is held out"
        trees, width, opacity = [sweep.trees[fold]], 2.2, 1
        error = sweep.by_fold[depth, fold]
        layers = [line.dots(train.where(drawn & ~held), opacity=0.5, label="training")]
    stairs = [
        line.staircase(*line.steps_of(tree.cut(depth)), x, width=width, opacity=opacity)
        for tree in trees
    ]
    stairs[0] = marks.restyled(stairs[0], label="tree")
    residuals = line.residual_lines(train.where(held), sweep.predictions[depth, held])
    dots = line.dots(train.where(held), colour="test", label="held out")
    if held.sum() <= line.FEW_POINTS:
        layers += [*stairs, marks.restyled(residuals, width=2, opacity=1), dots]
    else:  # draw the trees last, or the many points would hide them
        layers += [residuals, marks.restyled(dots, opacity=0.6), *stairs]
    if not drawn.all():
        title += f" ({drawn.sum():,} points drawn)"
    description = f"{title}. The mean squared error on held-out points is {error_text(error)}."
    y = Axis.around(line.y_name(run.data), train.y[drawn])
    return line.chart_over_x(title, description, y, layers, x, aspect=1.6, least_height=250)


def _points_to_draw(run: Experiment) -> Array:
    """Return a mask of every nth point. n shares no factor with the folds, so each gets some."""
    stride = next(n for n in count(ceil(run.size / MOST_DRAWN)) if gcd(n, run.folds) == 1)
    drawn: Array = np.arange(run.size) % stride == 0
    return drawn


def by_fold(run: Experiment, depth: int, fold: int | None, reached: int) -> Picture:
    """A bar for the held-out error of each of the first `reached` folds."""
    errors, overall = run.sweep.by_fold[depth], run.sweep.held_out[depth]
    numbers = np.arange(1, reached + 1)
    left, right, heights = numbers - 0.36, numbers + 0.36, errors[numbers - 1]
    x = Axis.counting("fold", 1, run.folds)
    layers = [marks.boxes(left, 0, right, heights, colour="test", opacity=0.4)]
    if fold is None:
        layers.append(marks.segments(x.low, overall, x.high, overall, width=1.5, dash="dashed"))
        layers.append(marks.labels(x.high, overall, ["all points"], anchor="end"))
    else:
        layers.append(marks.boxes(left[fold], 0, right[fold], heights[fold], colour="test"))
    each = "; ".join(f"fold {n}, {error_text(errors[n - 1])}" for n in numbers)
    title = f"Held-out MSE of each fold, at depth {depth}"
    y = line.error_axis(errors)._replace(low=0, letters=6)
    return chart(title, f"{title}: {each}.", x, y, layers, aspect=3.2, least_height=125)


def by_depth(run: Experiment, depth: int) -> Picture:
    """The training and held-out error at each depth, with the one-standard-error limit."""
    depths, best = run.depths, run.best_depth
    training, held_out = run.sweep.training[depths], run.sweep.held_out[depths]
    spread, lowest = run.standard_errors[depths], held_out[best - 1]
    x = Axis.counting("maximum depth", 1, run.deepest)
    y = line.error_axis([training, held_out + spread])
    limit = run.one_se_limit
    layers = [depth_band(depth, y)] if depth in depths else []
    layers += [
        marks.segments(
            depths, held_out - spread, depths, held_out + spread, colour="test", opacity=0.6
        ),
        *score_curves(depths, training, held_out, "held out"),
        marks.segments(
            x.low, limit, x.high, limit, colour="accent", dash="dashed", label="best + 1 SE"
        ),
        marks.points(best, lowest, colour="accent", shape="ring", size=9),
        marks.labels(best, limit + 0.015 * y.high, ["best"], colour="accent"),
    ]
    description = (
        f"Held-out error is lowest at depth {best}, where it is {error_text(lowest)}. "
        f"The shallowest tree within one standard error of that has depth {run.one_se_depth}."
    )
    return chart("Error at each depth, over all folds", description, x, y, layers, aspect=1.12)


def table_by_depth(run: Experiment) -> Picture:
    """The same errors as in `by_depth`, as a table with the best one highlighted."""
    rows, strengths = [], []
    for depth in run.depths:
        is_best = depth == run.best_depth
        name = f"{depth} (best)" if is_best else str(depth)
        training, held_out = run.sweep.training[depth], run.sweep.held_out[depth]
        rows.append([name, error_text(training), error_text(held_out)])
        strengths.append([0, 0.6 if is_best else 0])
    return table(
        "The errors, as a table",
        ["Depth", "Training MSE", "Held-out MSE"],
        rows,
        strengths=strengths,
    )


def best_by_size(run: Experiment) -> Picture:
    """The best depth for each number of training points, up to the present one."""
    runs = _runs_up_to(run)
    sizes, best = [each.size for each in runs], [each.best_depth for each in runs]
    winners = "; ".join(f"{each.size:,} points, depth {each.best_depth}" for each in runs)
    return chart(
        "Best depth for each amount of data",
        f"Best depth: {winners}.",
        _size_axis(run),
        Axis.counting("best depth", 1, run.deepest),
        [
            marks.line(sizes, best, colour="accent"),
            marks.points(sizes, best, colour="accent", size=4.5),
        ],
        least_height=230,
        prompt="Add training points to complete this chart." if run.size < _sizes(run)[-1] else "",
    )


def learning_curve(run: Experiment, depth: int) -> Picture:
    """The errors at one depth for each number of training points, up to the present one."""
    runs = _runs_up_to(run)
    sizes = [each.size for each in runs]
    training = [each.sweep.training[depth] for each in runs]
    held_out = [each.sweep.held_out[depth] for each in runs]
    errors = "; ".join(
        f"{size:,} points, {error_text(on_training)} and {error_text(held)}"
        for size, on_training, held in zip(sizes, training, held_out, strict=True)
    )
    return chart(
        f"Learning curve at depth {depth}",
        f"Training and held-out MSE: {errors}.",
        _size_axis(run),
        line.error_axis([training, held_out]),
        score_curves(sizes, training, held_out, "held out"),
        least_height=230,
    )


def _sizes(run: Experiment) -> list[int]:
    return curves.sizes(run.data, SIZES)


def _size_axis(run: Experiment) -> Axis:
    sizes = _sizes(run)
    ticks = [(n, f"{n:,}") for n in sizes]
    return Axis("training points", sizes[0] / 1.4, sizes[-1] * 1.6, ticks, log=True)


def _runs_up_to(run: Experiment) -> list[Experiment]:
    """Return the same experiment at each size, from the smallest to its own."""
    return [run._replace(size=size) for size in _sizes(run) if size <= run.size]
