"""The chart beside a tree: the plane for two columns, and the staircase for one."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from treeplane.engine import Tree
from treeplane.engine.arrays import Array
from treeplane.pictures import Axis, Chart, Plane, chart, count, marks, node_keys
from treeplane.pictures.card_titles import format_means, without_middle
from treeplane.pictures.diagram import node_shades
from treeplane.pictures.mark_types import Mark, Regions
from treeplane.pictures.slices import sliced_regions
from treeplane.pictures.ticks import date_ticks

MOST_POINTS = 1_000
MOST_SPLITS = 1_000
MOST_CATEGORIES = 20  # along one axis
LONGEST_LABEL, LONGEST_TICK = 36, 14  # letters
SPREAD = 0.3  # how far a category's points scatter from its middle
SIZES = (1.6, 2.4, 3.3, 4.3)  # of points, from the lowest quarter of a numeric target


class CannotDraw(Exception):
    """Says why an axis cannot be drawn."""


class Scene(NamedTuple):
    """A tree, with the rows to draw on its chart."""

    tree: Tree
    features: Sequence[str]
    classes: Sequence[str]  # the model's, so a boosted tree may have them although it gives numbers
    X: Array  # (rows, the tree's columns), encoded
    y: Array | None  # (rows,) numbers, or indices into `classes`
    target: str  # the name of y
    row: Array | None  # the one to mark
    is_boosted: bool


def chart_beside(scene: Scene) -> Chart:
    """The plane or the staircase."""
    axes = [_axis(scene, column) for column in range(len(scene.features))]
    for axis in axes:
        _check(axis)
    scene, notes = _within_limits(scene)
    places = _places(scene, scene.X)
    is_placed = ~np.isnan(places).any(axis=1)
    if left_out := int((~is_placed).sum()):
        notes.append(f"Not drawn: {count(left_out, 'row')} with a missing or unknown value.")
    if len(drawn := np.flatnonzero(is_placed)) > MOST_POINTS:
        notes.append(f"The points are {MOST_POINTS:,} of {len(drawn):,} rows, chosen at random.")
        drawn = np.random.RandomState(0).permutation(drawn)[:MOST_POINTS]
    if not scene.tree.classifies and scene.tree.node_values.shape[1] > 1:
        notes.append("The chart shows the first output.")
    scene = scene._replace(X=scene.X[drawn], y=None if scene.y is None else scene.y[drawn])

    draw = _plane if len(axes) == 2 else _staircase
    title, key, up, layers = draw(scene, axes, places[drawn])
    _check(up)
    if scene.row is not None:
        spot = scene.row if len(axes) == 2 else [*scene.row, *_heights(scene.tree, scene.row[None])]
        if np.isnan(_places(scene, scene.row[None])).any():
            notes.insert(0, "The marked row has a missing or unknown value, so it has no point.")
        else:
            notes.insert(
                0, f"The ring is the marked row{'' if len(axes) == 2 else ', on its step'}."
            )
            layers.append(marks.points(*spot, shape="ring", size=8))
    caption = " ".join([key, *notes])
    description = f"{title} of {' and '.join(scene.features)}. {caption}"
    return chart(title, description, axes[0], up, layers, aspect=1.04, grid=False, caption=caption)


def _axis(scene: Scene, column: int) -> Axis:
    """An axis that holds a column's values in X and in the marked row."""
    label, schema = without_middle(scene.features[column], LONGEST_LABEL), scene.tree.schema
    if (categories := schema.categories[column]) is not None:
        return _named_axis(label, categories)
    marked = [] if scene.row is None else scene.row[column]
    axis = Axis.around(label, np.append(scene.X[:, column], marked))
    return axis._replace(ticks=date_ticks(axis.low, axis.high)) if column in schema.dates else axis


def _named_axis(label: str, names: Sequence[object]) -> Axis:
    ticks = [(index, without_middle(str(name), LONGEST_TICK)) for index, name in enumerate(names)]
    return Axis(label, -0.5, len(names) - 0.5, ticks, named=True)


def _check(axis: Axis) -> None:
    if axis.named and (names := len(axis.ticks or ())) > MOST_CATEGORIES:
        raise CannotDraw(
            f"{axis.label} has {names:,} categories, and an axis has room for {MOST_CATEGORIES}"
        )
    if not 1e-300 < axis.high - axis.low < inf:
        raise CannotDraw(f"the range of {axis.label} is too wide or too narrow to draw")


def _within_limits(scene: Scene) -> tuple[Scene, list[str]]:
    """Keep a huge tree's best splits and the marked row's path, and say so."""
    tree = scene.tree
    if tree.n_leaves - 1 <= MOST_SPLITS:
        return scene, []
    kept = tree.split_order(MOST_SPLITS).tolist()
    if scene.row is not None:
        kept += tree.ancestors(tree.apply_encoded(scene.row[None]), tree.max_depth)[:, 0].tolist()
    note = f"Only the {MOST_SPLITS:,} most important splits are drawn."
    return scene._replace(tree=tree.keeping(np.array(kept))), [note]


def _places(scene: Scene, X: Array) -> Array:
    """Where encoded rows lie along the axes. It is NaN for a missing value or a new category."""
    is_named = np.array([each is not None for each in scene.tree.schema.categories])
    scatter = np.random.RandomState(1).uniform(-SPREAD, SPREAD, X.shape)
    return np.where(is_named & (X < 0), np.nan, X + is_named * scatter)


def _regions(scene: Scene, sides: Sequence[tuple[int | None, Axis]]) -> Regions:
    tree = scene.tree
    leaf = None if scene.row is None else int(tree.apply_encoded(scene.row[None])[0])
    shades = node_shades(tree, regression=not tree.classifies)
    return sliced_regions(tree, sides, np.zeros(tree.n_features), shades, leaf)


def _plane(scene: Scene, axes: list[Axis], places: Array) -> tuple[str, str, Axis, list[Mark]]:
    """The title, the key in words, the y axis and the marks."""
    if scene.tree.classifies:
        key = "Each box has the colour of the class that the tree predicts there."
    else:
        answers = scene.tree.node_values[scene.tree.is_leaf, 0]
        low, high = format_means([answers.min(), answers.max()])
        key = f"The tree's numbers run from {low} (the faintest box) to {high}."
        if low == high:
            key = f"The tree's number is {low} everywhere."
    if scene.y is None or scene.classes:
        points = _points(scene, axes[0], axes[1], places)
    else:
        key += " A larger point has a higher target."
        quarters = np.sort(scene.y).searchsorted(scene.y) * len(SIZES) // max(len(scene.y), 1)
        points = [
            marks.points(*places[quarters == quarter].T, size=size, opacity=0.6)
            for quarter, size in enumerate(SIZES)
        ]
    return "The plane", key, axes[1], [_regions(scene, list(enumerate(axes))), *points]


def _staircase(scene: Scene, axes: list[Axis], places: Array) -> tuple[str, str, Axis, list[Mark]]:
    """As `_plane`. A classifier's classes stand along the y axis."""
    tree, (across,) = scene.tree, axes
    key = "The line is the tree's answer."
    # A boosted tree does not answer in the units of y.
    if scene.y is None or scene.is_boosted:
        heights = _heights(tree, scene.X)
        key += " Each row is drawn on its step."
    else:
        heights = scene.y
    answers = tree.predictions if tree.classifies else tree.node_values[:, 0]
    if tree.classifies:
        up = _named_axis(scene.target, scene.classes)
        heights = heights + np.random.RandomState(2).uniform(-SPREAD, SPREAD, len(heights))
    else:
        label = "the tree's number" if scene.is_boosted else scene.target
        up = Axis.around(label, np.append(heights, answers[tree.is_leaf]))

    bands = _regions(scene, [(0, across), (None, up)])
    answer_at = dict(zip(node_keys(tree), answers.tolist(), strict=True))
    # A leaf of categories may have several pieces, whose keys end in "+1", "+2" and so on.
    corners = [
        (x, answer_at[band["key"].partition("+")[0]])
        for band in sorted(bands["regions"], key=lambda band: band["box"])
        if not band["cut"]
        for x in band["box"][::2]
    ]
    # The line already shows the splits, so only faint bands stay behind it, with no outline.
    bands["focus"] = []
    bands["regions"] = [band for band in bands["regions"] if not band["cut"]]
    for band in bands["regions"]:
        band["strength"] *= 0.25
    line = marks.line(*np.array(corners).T, colour="accent", width=2.4)
    points = _points(scene, across, up, np.column_stack([places, heights]))
    return "The staircase", key, up, [bands, *points, line]


def _heights(tree: Tree, X: Array) -> Array:
    """(rows,): the height of each encoded row's step."""
    answers = tree.predictions if tree.classifies else tree.node_values[:, 0]
    heights: Array = answers[tree.apply_encoded(X)]
    return heights


def _points(scene: Scene, across: Axis, up: Axis, places: Array) -> list[Mark]:
    size = 3.4 if len(places) < 400 else 2.4
    if scene.y is None or not scene.classes:
        return [marks.points(*places.T, colour="muted", size=0.8 * size, opacity=0.7)]
    return Plane(across, up, scene.classes).points(places, scene.y, size=size)
