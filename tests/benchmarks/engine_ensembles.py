"""Fitting forests and boosting, beside scikit-learn, with each one's held-out score."""

from functools import partial

import sklearn.ensemble

import treeplane
from tests.benchmarks.beside_scikit_learn import Shape, heading, race, row


def main():
    heading("model", "rows x columns", "task", "Treeplane", "scikit-learn", "speed-up", "scores")
    for family in ("RandomForest", "GradientBoosting"):
        for rows, columns, trees in [(300, 2, 100), (20_000, 20, 15)]:
            for classes in (2, 5, 0):
                shape = Shape(rows, columns, classes)
                data, test = shape.data(), shape._replace(rows=20_000).data(seed=1)
                models = [
                    shape.model(library, family, n_estimators=trees)
                    for library in (treeplane, sklearn.ensemble)
                ]
                times = race(*(partial(model.fit, *data) for model in models), seconds=1)
                scores = ", ".join(f"{model.score(*test):.3f}" for model in models)
                row(f"{family}, {trees} | {shape}", *times, scores)
