"""Ten-fold cross-validation over depths 1 to 7: one sweep, beside the 70 fits it replaces."""

from functools import partial

import numpy as np
import sklearn.tree

from tests.benchmarks.beside_scikit_learn import heading, race, row
from treeplane import DecisionTreeRegressor
from treeplane.engine import sweep_depths

FOLDS, DEEPEST = 10, 7


def fit_by_fit(X, y):
    for fold in range(FOLDS):
        out = np.arange(len(y)) % FOLDS == fold
        seen, unseen = (X[~out], y[~out]), X[out]
        for depth in range(1, DEEPEST + 1):
            sklearn.tree.DecisionTreeRegressor(max_depth=depth).fit(*seen).predict(unseen)


def main():
    heading("points", "Treeplane", "scikit-learn", "speed-up")
    for points in (101, 1001, 10_001):
        x = np.linspace(-0.5, 0.5, points)
        X, y = x[:, None].astype(np.float32), x + np.random.RandomState(1).gamma(0.3, 0.1, points)
        sweep = partial(sweep_depths, DecisionTreeRegressor(), X, y, FOLDS, DEEPEST)
        row(f"{points:,}", *race(sweep, partial(fit_by_fit, X, y), seconds=1))
