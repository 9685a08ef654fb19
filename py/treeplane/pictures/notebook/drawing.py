"""A picture that a notebook or a code block displays, and that can be saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from treeplane.pictures import Chart, Diagram, Picture, row
from treeplane.pictures.svg.chart import chart_panel
from treeplane.pictures.svg.figure import tree_panel
from treeplane.pictures.svg.panel import side_by_side

# The pixels for a tree and a chart together. A narrow cell shrinks them, but by less than a sixth.
WIDEST = 880


@dataclass(frozen=True, eq=False, repr=False)
class Drawing:
    """End a notebook's cell with it to see it, or call `save`."""

    parts: Sequence[Diagram | Chart]
    classes: Sequence[str] = ()  # for the legend

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .svg. Any web browser can open it."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(
                f"The picture can be saved only as SVG, so {str(path)!r} must end in .svg."
            )
        Path(path).write_text(self._repr_svg_(), "utf-8")

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        panels = [
            chart_panel(part) if part["kind"] == "chart" else tree_panel(part, self.classes)
            for part in self.parts
        ]
        return str(side_by_side(panels, WIDEST))

    def _repr_picture_(self) -> Picture:
        """The picture that a code block shows. The page draws it in its own theme."""
        return row(*self.parts) if len(self.parts) > 1 else self.parts[0]

    def __repr__(self) -> str:
        return (
            "<A picture. To see it, make it the last line of a cell or a code block, or pass it "
            'to display(). In a script, call its .save("tree.svg") and open that file.>'
        )
