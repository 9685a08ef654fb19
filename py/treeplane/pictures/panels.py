"""Tables, notes, and pictures made of other pictures."""

from collections.abc import Sequence
from typing import Any

Picture = dict[str, Any]


def table(
    title: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    *,
    strengths: Sequence[Sequence[float]] | None = None,
    caption: str = "",
) -> Picture:
    """A row's first cell is its heading. `strengths`, from 0 to 1, shade its other cells."""
    return {
        "kind": "table",
        "title": title,
        "caption": caption,
        "header": header,
        "rows": rows,
        "strengths": strengths,
    }


def note(title: str, *lines: str) -> Picture:
    return {"kind": "note", "title": title, "lines": lines}


def row(*pictures: Picture, title: str = "") -> Picture:
    """Side by side, wrapping on a narrow screen."""
    return {"kind": "row", "title": title, "pictures": pictures}


def stack(*pictures: Picture, title: str = "") -> Picture:
    """One above the other. Charts with the same x axis line up."""
    return {"kind": "stack", "title": title, "pictures": pictures}
