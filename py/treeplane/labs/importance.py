"""Three features, one strong, one weak and one useless, and where a tree asks about each."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from treeplane.engine import DecisionTreeRegressor
from treeplane.labs.datasets import Array
from treeplane.labs.lab import Lab, View
from treeplane.labs.settings import Slider
from treeplane.pictures import Axis, Picture, chart, marks, percent, row, table

FEATURES = ("strong", "weak", "useless")
EFFECTS = (1, 0.3, 0)
ROWS, NOISE, SEED = 300, 0.1, 1


@dataclass(frozen=True)
class Settings:
    depth: Annotated[int, Slider("Maximum depth", range(1, 9))] = 2


def three_features() -> tuple[Array, Array]:
    random = np.random.RandomState(SEED)
    X = random.uniform(-0.5, 0.5, (ROWS, len(FEATURES)))
    return X, X @ EFFECTS + random.normal(0, NOISE, ROWS)


def view(settings: Settings) -> View:
    X, y = three_features()
    tree = DecisionTreeRegressor(max_depth=settings.depth).fit(X, y).tree_
    asked = np.zeros((tree.max_depth, len(FEATURES)), int)
    splits = tree.feature >= 0
    np.add.at(asked, (tree.depth[splits], tree.feature[splits]), 1)
    levels = table(
        "How often each level asks about each feature",
        ["Level", *FEATURES],
        [[str(level), *map(str, counts)] for level, counts in enumerate(asked, 1)],
        strengths=(asked / asked.sum(axis=1, keepdims=True)).tolist(),
    )
    return View(
        {
            "importance": _bars(tree.importances()),
            "levels": levels,
            "features": row(*(_against(name, X[:, i], y) for i, name in enumerate(FEATURES))),
        }
    )


def _bars(shares: Array) -> Picture:
    places, texts = np.arange(len(FEATURES)), [percent(share) for share in shares]
    return chart(
        "Importance: each feature's share of the gain",
        ", ".join(f"{name} {text}" for name, text in zip(FEATURES, texts, strict=True)) + ".",
        Axis("", -0.6, len(FEATURES) - 0.4, list(enumerate(FEATURES))),
        Axis.percentage("")._replace(high=1.12),
        [marks.boxes(places - 0.3, 0, places + 0.3, shares), marks.labels(places, shares, texts)],
        aspect=1.2,
    )


def _against(name: str, x: Array, y: Array) -> Picture:
    description = (
        f"y against the {name} feature. Their correlation is {np.corrcoef(x, y)[0, 1]:.1f}."
    )
    dots = marks.points(x.round(3), y.round(3), colour="train", size=2.2)
    return chart("", description, Axis.around(name, x), Axis.around("y", y), [dots], grid=False)


LAB = Lab(Settings, view)
