"""The grower's own measurements, one at a time, for lessons to show."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from treeplane.engine import options, targets
from treeplane.engine.criteria import Criterion
from treeplane.engine.growth import make_criterion, trees_at_once
from treeplane.engine.level import Level
from treeplane.engine.machine import Array
from treeplane.engine.questions import midpoints
from treeplane.engine.tree import Tree
from treeplane.engine.trees import DecisionTree


def _one_node(y: Any, name: str) -> tuple[Criterion, Level]:
    options.one_of("criterion", name, options.CLASS_CRITERIA + options.NUMBER_CRITERIA)
    level = Level(np.arange(len(y)), np.array([len(y)]))
    if name in options.NUMBER_CRITERIA:
        return make_criterion(name, targets.read_numbers(y, len(y)), None, 0), level
    classes, indices = targets.read_labels(y, len(y))
    return make_criterion(name, indices, None, len(classes)), level


def impurity(y: Any, criterion: str = "gini") -> float:
    """How mixed the targets `y` are. No targets are not mixed at all."""
    measure, level = _one_node(y, criterion)
    return float(measure.summarise(level).impurity[0]) if len(y) else 0.0


def score_cuts(x: Any, y: Any, criterion: str = "gini") -> tuple[Array, Array]:
    """Every threshold on `x`, rising, and the weighted mean impurity of the two sides of each."""
    x = np.asarray(x, float)
    if x.shape != (len(y),) or not np.isfinite(x).all():
        raise ValueError("x must hold one finite number for each of y.")
    if len(x) < 2:
        return np.zeros(0), np.zeros(0)
    measure, level = _one_node(y, criterion)
    summary, order = measure.summarise(level), x.argsort()
    x = x[order]
    cuts = (x[1:] > x[:-1]).nonzero()[0]
    left = np.zeros(len(cuts))
    if summary.mixed[0]:
        scores = measure.scorer(level, np.array([0]))(order[None])[0, cuts]
        left = summary.impurity[0] * np.maximum(1 - scores, 0)
    return midpoints(x[cuts], x[cuts + 1]), left


class Sweep(NamedTuple):
    """Cross-validation at every depth from 0 up. Errors are mean squares, or the share wrong."""

    predictions: Array  # (depths, rows) each row's, by the tree that did not see it
    held_out: Array  # (depths,) over all rows
    training: Array  # (depths,) the mean of the folds' errors on their own training rows
    by_fold: Array  # (depths, folds) on each fold's held-out rows
    trees: list[Tree]  # each fold's, at the greatest depth


def sweep_depths(
    model: DecisionTree,
    X: Any,
    y: Any,
    folds: Any,
    max_depth: int,
    progress: Callable[[float], object] = lambda share: None,
) -> Sweep:
    """Cross-validate `model` at each depth, from one deep tree for each fold.

    `folds` is each row's fold, numbered from 0, or else a count: then row i is in fold i mod count.
    Limits given as shares are shares of all the rows.
    `progress` hears what share of the trees is grown.
    """
    if model.ccp_alpha or model.max_leaf_nodes:
        raise ValueError(
            "With ccp_alpha or max_leaf_nodes, a shallow tree is no cut of a deep one."
        )
    deep = type(model)(**{**model.get_params(), "max_depth": max_depth})
    training = deep._read(X, y, None)
    columns, y = training.columns, training.y
    if np.ndim(folds) == 0:
        folds = np.arange(len(y)) % options.whole_number("folds", folds, 2)
    folds = np.asarray(folds)
    sizes = np.bincount(folds)
    if len(folds) != len(y) or len(sizes) < 2 or not sizes.all():
        raise ValueError("folds must put each row in one of two or more folds, with none empty.")

    weights = (folds != np.arange(len(sizes))[:, None]).astype(float)
    if (class_weight := deep._class_weight()) is not None:
        weights = np.array(
            [targets.weigh_classes(class_weight, deep.classes_, y, row) for row in weights]
        )
    trees: list[Tree] = []
    while len(trees) < len(sizes):
        trees += deep._grow(training, weights[len(trees) :][: trees_at_once(columns)])
        progress(len(trees) / len(sizes))

    predictions = np.empty((max_depth + 1, len(y)), y.dtype)
    on_training = np.zeros(max_depth + 1)
    for fold, tree in enumerate(trees):
        values = tree.value[:, 0]
        answers = values.argmax(axis=1) if training.classes else values[:, 0]
        rows = (folds == fold).nonzero()[0]
        leaves = tree.apply_encoded(columns.X[rows])
        predictions[:, rows] = answers[tree.ancestors(leaves, max_depth)]
        errors = 1 - values.max(axis=1) if training.classes else tree.impurity
        errors = errors * tree.weighted_n_node_samples / tree.weighted_n_node_samples[0]
        depths = np.arange(max_depth + 1)[:, None]
        is_leaf = (tree.depth == depths) | ((tree.depth < depths) & (tree.feature < 0))
        on_training += (is_leaf * errors).sum(axis=1) / len(trees)
    errors = predictions != y if training.classes else (predictions - y) ** 2
    by_fold = np.array([np.bincount(folds, row) / sizes for row in errors])
    if training.classes:
        predictions = deep.classes_[predictions]
    return Sweep(predictions, errors.mean(axis=1), on_training, by_fold, trees)
