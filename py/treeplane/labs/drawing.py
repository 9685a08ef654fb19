"""The learner's own points: a sample's training points after their strokes on the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeplane.labs.datasets import Points
from treeplane.labs.settings import Stroke
from treeplane.pictures import Plane

TOOLS = {
    "a": "Add a ● point",
    "b": "Add a ▲ point",
    "move": "Drag a point",
    "relabel": "Relabel a point",
    "erase": "Erase a point",
}
CLEAR = "clear"
REACH = 0.06  # of the plane's width: about a fingertip


def redrawn(points: Points, plane: Plane, strokes: Sequence[Stroke]) -> Points:
    X, y, flipped = (column.copy() for column in points)
    low, high = np.array([(axis.low, axis.high) for axis in (plane.x, plane.y)]).T
    for stroke in strokes:
        start, end = np.array([stroke[1:3], stroke[3:]]).clip(low, high)
        if stroke.tool in ("a", "b"):
            X, y = np.vstack([X, end]), np.append(y, "ab".index(stroke.tool))
            flipped = np.append(flipped, False)
        elif stroke.tool == CLEAR:
            X, y, flipped = X[:0], y[:0], flipped[:0]
        elif (touched := _nearest((X - start) / (high - low))) is None:
            continue
        elif stroke.tool == "move":
            X[touched] = (X[touched] + end - start).round(6).clip(low, high)
        elif stroke.tool == "relabel":
            y[touched], flipped[touched] = (y[touched] + 1) % len(plane.classes), False
        else:
            X, y, flipped = (np.delete(column, touched, axis=0) for column in (X, y, flipped))
    return Points(X, y, flipped)


def _nearest(offsets: NDArray[Any]) -> int | None:
    distances = np.hypot(*offsets.T)
    return int(distances.argmin()) if (distances <= REACH).any() else None
