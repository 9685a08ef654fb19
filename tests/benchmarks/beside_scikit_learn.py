"""What the engine's benchmarks share: their data, their clock and their tables."""

import time
from typing import NamedTuple

import numpy as np


class Shape(NamedTuple):
    rows: int
    columns: int
    classes: int  # 0 for numbers
    depth: int | None = None
    kind: str = ""  # any of "tied", "weights", "missing", "entropy"

    def __str__(self):
        task = f"{self.classes} classes" if self.classes else "regression"
        notes = [task, *([f"depth {self.depth}"] if self.depth else []), *self.kind.split()]
        return f"{self.rows:,} x {self.columns} | {', '.join(notes)}"

    def data(self, seed=0):
        """Friedman's first function of five columns, with noise; classes are its quantiles."""
        random = np.random.RandomState(seed)
        X = random.rand(self.rows, self.columns)
        a, b, c, d, e = (X[:, index % self.columns] for index in range(5))
        y = (
            10 * np.sin(np.pi * a * b)
            + 20 * (c - 0.5) ** 2
            + 10 * d
            + 5 * e
            + random.randn(self.rows)
        )
        if self.classes:
            y = np.digitize(y, np.quantile(y, np.arange(1, self.classes) / self.classes))
        if "tied" in self.kind:
            X = np.floor(10 * X)
        if "missing" in self.kind:
            X[random.rand(*X.shape) < 0.1] = np.nan
        return X, y, random.rand(self.rows) + 0.1 if "weights" in self.kind else None

    def model(self, library, family="DecisionTree", **options):
        options |= {"max_depth": self.depth} if self.depth else {}
        options |= {"criterion": "entropy"} if "entropy" in self.kind else {}
        task = "Classifier" if self.classes else "Regressor"
        return getattr(library, family + task)(random_state=0, **options)


def race(*runners, seconds=0.4):
    """Each one's least CPU time in ms, taking turns until `seconds` are spent."""
    best, end = [np.inf] * len(runners), time.process_time() + seconds
    while time.process_time() < end:
        for index, runner in enumerate(runners):
            start = time.process_time()
            runner()
            best[index] = min(best[index], 1000 * (time.process_time() - start))
    return best


def ms(milliseconds):
    return f"{milliseconds:,.0f} ms" if milliseconds >= 100 else f"{milliseconds:.3g} ms"


def heading(*names):
    print(f"| {' | '.join(names)} |\n{'|---' * len(names)}|")


def row(label, ours, theirs, *more):
    cells = [str(label), ms(ours), ms(theirs), f"{theirs / ours:.2f}x", *more]
    print(f"| {' | '.join(cells)} |", flush=True)
    return theirs / ours
