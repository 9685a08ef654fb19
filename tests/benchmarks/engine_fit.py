"""Fitting one tree, beside scikit-learn."""

import random
from functools import partial
from statistics import geometric_mean

import sklearn.tree

import treeplane
from tests.benchmarks.beside_scikit_learn import Shape, heading, race, row

TASKS = (2, 5, 0)
USUAL = [
    *(Shape(200, 2, classes, depth) for depth in (3, 12) for classes in TASKS),
    *(Shape(rows, 10, classes) for rows in (10_000, 100_000) for classes in TASKS),
    Shape(1_000_000, 10, 2),
]
MOST_CELLS = 2_000_000


def drawn_shapes(seed=0):
    """A spread that nobody chose, and so nobody tuned to."""
    draw = random.Random(seed)
    for rows, count in [(100, 3), (1000, 8), (10_000, 12), (100_000, 7), (1_000_000, 1)]:
        for _ in range(count):
            columns = draw.choice([n for n in (1, 2, 5, 20, 50, 200) if rows * n <= MOST_CELLS])
            classes = draw.choice([0, 0, 2, 2, 3, 8, 20])
            kinds = ["tied", "weights", "missing", *["entropy"] * bool(classes)]
            kind = " ".join(each for each in kinds if draw.random() < 0.3)
            yield Shape(rows, columns, classes, draw.choice([4, 10, None, None]), kind)


def main():
    heading("rows x columns", "task", "Treeplane", "scikit-learn", "speed-up")
    ratios = {}
    for shape in [*USUAL, *drawn_shapes()]:
        data = shape.data()
        fits = (partial(shape.model(library).fit, *data) for library in (treeplane, sklearn.tree))
        ratios[shape] = row(shape, *race(*fits))
    large = [ratio for shape, ratio in ratios.items() if shape.rows >= 10_000]
    print(f"\nGeometric mean from 10,000 rows up: {geometric_mean(large):.2f}x.")
