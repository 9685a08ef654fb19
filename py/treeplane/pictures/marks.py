"""What a chart can hold. A mark with a `label` appears in the legend.

A colour is a name from styles/theme.css (ink, muted, accent, good, bad, train, test, class-0 to
class-9), or else a CSS colour name or hex code.
"""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Mark = dict[str, Any]
Dash = Literal["solid", "dashed", "dotted"]

# With their symbols in text. Hollow shapes exist too: ring, dashed-ring, cross and plus.
CLASS_SHAPES = (
    ("circle", "●"),
    ("triangle", "▲"),
    ("square", "■"),
    ("diamond", "◆"),
    ("wedge", "▼"),
    ("star", "★"),
)
CLASS_COLOURS = 10


def class_colour(index: int) -> str:
    return f"class-{index % CLASS_COLOURS}"


def class_shape(index: int) -> tuple[str, str]:
    return CLASS_SHAPES[index % len(CLASS_SHAPES)]


def points(
    x: ArrayLike,
    y: ArrayLike,
    *,
    colour: str = "ink",
    shape: str = "circle",
    size: float = 3.6,
    opacity: float = 1,
    label: str = "",
) -> Mark:
    """`size` is a radius in pixels."""
    return _mark("points", colour, opacity, label, shape=shape, size=size, **_columns(x=x, y=y))


def line(
    x: ArrayLike,
    y: ArrayLike,
    *,
    colour: str = "ink",
    width: float = 2,
    dash: Dash = "solid",
    opacity: float = 1,
    label: str = "",
) -> Mark:
    """The line breaks at a NaN."""
    columns = {"x": _with_gaps(x), "y": _with_gaps(y)}
    return _mark("line", colour, opacity, label, width=width, dash=dash, **columns)


def segments(
    x1: ArrayLike,
    y1: ArrayLike,
    x2: ArrayLike,
    y2: ArrayLike,
    *,
    colour: str = "ink",
    width: float = 1,
    dash: Dash = "solid",
    opacity: float = 1,
    label: str = "",
) -> Mark:
    ends = _columns(x1=x1, y1=y1, x2=x2, y2=y2)
    return _mark("segments", colour, opacity, label, width=width, dash=dash, **ends)


def boxes(
    x1: ArrayLike,
    y1: ArrayLike,
    x2: ArrayLike,
    y2: ArrayLike,
    *,
    colour: str = "accent",
    outline: bool = False,
    opacity: float = 1,
    label: str = "",
) -> Mark:
    """Rectangles by opposite corners: bars, bands and shading."""
    corners = _columns(x1=x1, y1=y1, x2=x2, y2=y2)
    return _mark("boxes", colour, opacity, label, outline=outline, **corners)


def labels(
    x: ArrayLike,
    y: ArrayLike,
    texts: Sequence[str],
    *,
    colour: str = "ink",
    anchor: Literal["start", "middle", "end"] = "middle",
) -> Mark:
    """Each text sits just above its spot."""
    return _mark("labels", colour, 1, "", texts=list(texts), anchor=anchor, **_columns(x=x, y=y))


def _mark(kind: str, colour: str, opacity: float, label: str, **own: Any) -> Mark:
    return {"kind": kind, "colour": colour, "opacity": opacity, "label": label, **own}


def _columns(**named: ArrayLike) -> dict[str, list[float]]:
    """Broadcast to one length, without the entries that have no place on a chart."""
    columns = np.array(np.broadcast_arrays(*named.values()), dtype=float).reshape(len(named), -1)
    return dict(zip(named, columns[:, np.isfinite(columns).all(axis=0)].tolist(), strict=True))


def _with_gaps(values: ArrayLike) -> list[float | None]:
    column = np.asarray(values, dtype=float).ravel()
    gapped = column.astype(object)
    gapped[~np.isfinite(column)] = None
    return list(gapped)
