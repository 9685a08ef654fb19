"""Ten-fold cross-validation of depths 1 to 7: one sweep, against the 70 fits that it replaces."""

from time import process_time
from timeit import repeat

import numpy as np
from sklearn.tree import DecisionTreeRegressor as TheirTree

from treeplane.engine import DecisionTreeRegressor, sweep_depths
from treeplane.labs.curves import curve

FOLDS, DEEPEST = 10, 7


def ours(X, y):
    return sweep_depths(DecisionTreeRegressor(), X, y, FOLDS, DEEPEST).held_out[1:]


def theirs(X, y):
    predicted = np.empty((DEEPEST, len(y)))
    for fold in range(FOLDS):
        held = np.arange(len(y)) % FOLDS == fold
        for depth in range(DEEPEST):
            tree = TheirTree(max_depth=depth + 1).fit(X[~held], y[~held])
            predicted[depth, held] = tree.predict(X[held])
    return ((predicted - y) ** 2).mean(axis=1)


def milliseconds(job, rows):
    return 1000 * min(repeat(lambda: job(*rows), timer=process_time, repeat=5, number=1))


def main():
    print("| Points | Treeplane | scikit-learn | Times faster |")
    print("|--:|--:|--:|--:|")
    for size in (101, 1001, 10001):
        rows = curve("line", size).train
        np.testing.assert_allclose(ours(*rows), theirs(*rows), rtol=0.02)  # ties fall differently
        mine, other = milliseconds(ours, rows), milliseconds(theirs, rows)
        print(f"| {size:,} | {mine:.1f} ms | {other:.0f} ms | {other / mine:.1f} |")
