"""The regression lab's staircase and tree alone, for a lesson."""

from dataclasses import dataclass
from typing import Annotated

from treeplane.labs import regression
from treeplane.labs.lab import Lab, View
from treeplane.labs.settings import Slider


@dataclass(frozen=True)
class Settings:
    depth: Annotated[int, Slider("Maximum depth", range(1, 9))] = 1


def view(settings: Settings) -> View:
    whole = regression.view(regression.Settings(depth=settings.depth))
    points, _ = whole.pictures["fit"]["pictures"]
    points = {**points, "x": {**points["x"], "label": "x"}, "aspect": 1.25}
    return View({"points": points, "tree": whole.pictures["tree"]}, whole.readouts)


LAB = Lab(Settings, view)
