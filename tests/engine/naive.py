"""A slow, plain splitter to hold the engine to, and the random tables to hold it on."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
import pytest

import treeplane

MODELS = [
    getattr(treeplane, family + task)
    for family in ("DecisionTree", "RandomForest", "GradientBoosting")
    for task in ("Classifier", "Regressor")
]
TASKS = [("gini", 2), ("gini", 4), ("entropy", 2), ("entropy", 3), ("squared_error", 0)]
every_task = pytest.mark.parametrize(("criterion", "classes"), TASKS)


class Data(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    sample_weight: np.ndarray | None


def make_data(seed, classes, rows=60, *, weights=False, missing=0.0, categories=0):
    """Columns that are continuous, tied and constant. Values are exact in float32."""
    random = np.random.RandomState(seed)
    X = random.randn(rows, 5).astype(np.float32).astype(float)
    X[:, 1], X[:, 2] = (2 * X[:, 1]).round(), 7
    y = X[:, 0] + X[:, 1] * X[:, 3] + random.randn(rows)
    if categories:
        codes = random.randint(categories, size=rows)
        y += 2 * random.randn(categories)[codes]
        X = X.astype(object)
        X[:, 3] = [f"kind {code}" for code in codes]
    X[random.rand(*X.shape) < missing] = np.nan
    if classes:
        y = y.argsort().argsort() * classes // rows
    return Data(X, y, random.rand(rows) * (random.rand(rows) > 0.1) if weights else None)


def tree_model(criterion, library=treeplane, **options):
    kind = "Regressor" if criterion == "squared_error" else "Classifier"
    return getattr(library, f"DecisionTree{kind}")(criterion=criterion, **options)


def cost(y, weights, criterion):
    """Impurity times weight."""
    if criterion == "squared_error":
        return (weights * (y - np.average(y, weights=weights)) ** 2).sum()
    shares = np.bincount(y, weights) / weights.sum()
    shares = shares[shares > 0]
    return (
        weights.sum() * (shares * (1 - shares if criterion == "gini" else -np.log2(shares))).sum()
    )


def possible_splits(column):
    gaps = np.array([value != value for value in column])
    values = sorted(set(column[~gaps]))
    if values and isinstance(values[0], str):
        subsets = [each for size in range(len(values)) for each in combinations(values, size + 1)]
        splits = [np.array([value in subset for value in column]) for subset in subsets]
    else:
        splits = [column.astype(float) <= value for value in values]
    return splits + [split | gaps for split in splits if gaps.any()]


def least_cost(X, y, weights, criterion, least_rows=1, least_weight=0):
    """Of all the ways to split these rows, or None if there is none."""
    costs = [
        cost(y[left], weights[left], criterion) + cost(y[~left], weights[~left], criterion)
        for column in X.T
        for left in possible_splits(column)
        if min(left.sum(), (~left).sum()) >= least_rows
        and min(weights[left].sum(), weights[~left].sum()) >= least_weight
    ]
    return min(costs, default=None)


def rows_by_node(tree, data):
    """The training rows that reach each node."""
    reached = [[] for _ in range(tree.node_count)]
    for index, row in enumerate(data.X):
        if data.sample_weight is None or data.sample_weight[index]:
            for node in tree.path(row):
                reached[node].append(index)
    return reached


def check_every_node(model, data):
    """Each node holds the right figures, splits as well as can be, and stops only when it must."""
    tree, criterion = model.tree_, model.criterion
    weights = np.ones(len(data.y)) if data.sample_weight is None else data.sample_weight
    least_weight = model.min_weight_fraction_leaf * weights.sum()
    costs = tree.impurity * tree.weighted_n_node_samples
    for node, rows in enumerate(rows_by_node(tree, data)):
        X, y, w = data.X[rows], data.y[rows], weights[rows]
        assert tree.n_node_samples[node] == len(rows)
        assert np.isclose(tree.weighted_n_node_samples[node], w.sum(), 1e-12, 0)
        assert np.isclose(costs[node], cost(y, w, criterion), 1e-9, 1e-12)
        if criterion == "squared_error":
            assert np.isclose(tree.value[node, 0, 0], np.average(y, weights=w), 1e-9, 1e-12)
        else:
            assert np.allclose(tree.value[node, 0], np.bincount(y, w, model.n_classes_) / w.sum())
        may_split = (
            len(set(y)) > 1
            and len(y) >= model.min_samples_split
            and tree.depth[node] < (model.max_depth or np.inf)
        )
        best = None
        if may_split:
            best = least_cost(X, y, w, criterion, model.min_samples_leaf, least_weight)
        yes, no = tree.children_left[node], tree.children_right[node]
        assert (yes < 0) == (best is None)
        if best is not None:
            assert np.isclose(costs[yes] + costs[no], best, 0, 1e-8 * costs[node])
            assert np.isclose(tree.gain[node] * w.sum(), costs[node] - best, 0, 1e-8 * costs[node])


def shape(tree):
    """What two trees that part the training rows alike have in common."""
    return tree.feature.tolist(), tree.children_right.tolist(), tree.n_node_samples.tolist()
