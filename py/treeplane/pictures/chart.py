"""A chart is two axes, some marks, and perhaps a handle for the learner to move."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from treeplane.pictures.mark_types import Mark, Points, Spot


class Axis(NamedTuple):
    """One axis of a chart, which runs from `low` to `high`."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] | None = None  # None chooses round numbers
    log: bool = False
    letters: int = 4  # the least width of a y axis's numbers; charts with equal widths line up
    named: bool = False  # whether the ticks are names, which are never left out to save space
    colour: str = ""  # of the label; if empty, the page's text colour

    @classmethod
    def around(cls, label: str, values: ArrayLike, margin: float = 0.05) -> "Axis":
        """An axis that holds every finite value, plus `margin` of their range at each end."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        padding = margin * ((high - low) or abs(high) or 1)
        return cls(label, low - padding, high + padding)

    @classmethod
    def counting(cls, label: str, first: int, last: int) -> "Axis":
        """An axis with a tick at each whole number."""
        return cls(label, first - 0.5, last + 0.5, [(n, str(n)) for n in range(first, last + 1)])

    @classmethod
    def percentage(cls, label: str, low: float = 0) -> "Axis":
        """An axis for shares from `low` to 1."""
        if low < 0.3:
            step = 25
        elif low < 0.75:
            step = 10
        else:
            step = 5
        ticks = [(n / 100, f"{n}%") for n in range(100, -1, -step) if n / 100 >= low]
        headroom = 0.04 * (1 - low)  # so that a point at 100% is not cut off
        return cls(label, low, 1 + headroom, ticks)


class Handle(NamedTuple):
    """Lets a tap, a drag or the arrow keys set a lab's setting.

    If the handle moves along both axes, the setting is a Spot, and otherwise a Position. With a
    `tool`, the setting is Strokes, and each gesture adds one stroke. A finger that moves up or down
    scrolls the page, unless it starts on the handle.
    """

    setting: str
    label: str
    axes: Literal["x", "y", "xy"] = "xy"
    at: Spot | None = None
    tool: str | None = None
    # The points that a tool acts on. With no tool, more points by which the handle can be held.
    grips: Annotated[Mark, Points] | None = None
    drags: bool = False  # whether the tool moves one of the grips to a new position
    step: float | None = None  # the handle snaps to multiples of this
    stops: Sequence[float] = ()  # with no step, the handle snaps to the nearest of these x values
    line: Literal["x", "y"] | None = None  # draws a line that splits the handle's leaf on this axis
    confirms: str = ""  # the label of the button that Enter presses
    text: str = ""  # the handle's value in words, for a screen reader


class Ramp(TypedDict):
    """The legend's key to shading: one colour that fades out, or two that fade to the middle."""

    colours: list[str]
    low: str
    high: str


class Key(TypedDict):
    """One entry of a legend."""

    label: str
    marks: list[Mark]  # a sample of each is drawn, one over another


class Legend(TypedDict):
    title: str
    keys: list[Key]


class Chart(TypedDict):
    kind: Literal["chart"]
    title: str
    titleColour: str  # if empty, the page's text colour
    description: str
    caption: str
    prompt: str  # what to do next; it is neither printed nor saved
    # An Axis or a Handle is sent as a dict, since JSON would turn the tuple into a list.
    x: Annotated[dict[str, Any], Axis]
    y: Annotated[dict[str, Any], Axis]
    aspect: float  # the width divided by the height
    leastHeight: int  # in pixels
    grid: bool
    marks: list[Mark]
    ramp: Ramp | None
    handle: Annotated[dict[str, Any], Handle] | None
    legend: Legend | None  # None lists the marks that have a label
    colourBar: "Chart | None"
    onWhite: bool  # whether the background is white on a dark page too
    magnify: bool  # whether points and labels grow with a large chart, as in a drawing


def chart(
    title: str,
    description: str,
    x: Axis,
    y: Axis,
    marks: Iterable[Mark],
    *,
    aspect: float = 1.6,
    least_height: int = 0,
    grid: bool = True,
    caption: str = "",
    prompt: str = "",
    ramp: Ramp | None = None,
    handle: Handle | None = None,
    legend: Legend | None = None,
    colour_bar: Chart | None = None,
    on_white: bool = False,
    title_colour: str = "",
    magnify: bool = False,
) -> Chart:
    """A chart of `marks`. `description` says what it shows, for a reader who cannot see it."""
    return {
        "kind": "chart",
        "title": title,
        "titleColour": title_colour,
        "description": description,
        "caption": caption,
        "prompt": prompt,
        "x": x._asdict(),
        "y": y._asdict(),
        "aspect": aspect,
        "leastHeight": least_height,
        "grid": grid,
        "marks": list(marks),
        "ramp": ramp,
        "handle": handle._asdict() if handle else None,
        "legend": legend,
        "colourBar": colour_bar,
        "onWhite": on_white,
        "magnify": magnify,
    }
