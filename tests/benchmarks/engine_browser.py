"""Fitting in Chromium, beside native scikit-learn on the same data."""

import inspect
from functools import partial

import sklearn.ensemble
import sklearn.tree
from playwright.sync_api import expect

from tests.benchmarks import beside_scikit_learn
from tests.benchmarks.beside_scikit_learn import Shape, heading, race, row
from tests.browser.code_block import Block
from tools.browser import chromium
from tools.preview import served_course
from tools.screenshot import LAPTOP, open_settled

CASES = [
    ("DecisionTree", Shape(200, 2, 2, 12)),
    *(("DecisionTree", Shape(100_000, 10, classes)) for classes in (2, 5, 0)),
    ("RandomForest", Shape(300, 2, 2)),
    ("GradientBoosting", Shape(300, 2, 0)),
]
# A worker has no clock of CPU time, so its times are by the wall clock.
SCRIPT = f"""{inspect.getsource(beside_scikit_learn).replace("process_time", "perf_counter")}
import treeplane
for family, shape in {CASES!r}:
    model, data = shape.model(treeplane, family), shape.data()
    print(*race(lambda: model.fit(*data), seconds=1.5))
"""


def main():
    expect.set_options(timeout=120_000)
    with served_course() as (url, _), chromium() as browser:
        block = Block(open_settled(browser, url + "labs/scratchpad/", **LAPTOP))
        block.run(SCRIPT)
        times = map(float, block.output.inner_text().split())
    heading("model", "rows x columns", "task", "Treeplane in Chromium", "scikit-learn", "speed-up")
    for (family, shape), ours in zip(CASES, times, strict=True):
        model = shape.model(sklearn.tree if family == "DecisionTree" else sklearn.ensemble, family)
        row(f"{family} | {shape}", ours, *race(partial(model.fit, *shape.data())))
