"""Two features as across and up, classes as shapes, and a model as shading."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeplane.engine import Tree
from treeplane.pictures import marks
from treeplane.pictures.chart import Axis, Handle, chart
from treeplane.pictures.diagram import node_keys, node_shades, shades
from treeplane.pictures.marks import Mark, class_colour, class_shape
from treeplane.pictures.panels import Picture

Array = NDArray[Any]
Box = tuple[float, float, float, float]  # left, bottom, right, top

SHADE_STEPS = 12
PALEST, SHADE_RANGE = 0.03, 0.3  # as in charts/paint.ts


class Plane(NamedTuple):
    x: Axis
    y: Axis
    classes: Sequence[str]  # empty for a tree that predicts numbers

    @property
    def features(self) -> list[str]:
        return [self.x.label, self.y.label]

    def points(self, X: Array, y: Array, *, size: float = 3.6, opacity: float = 1) -> list[Mark]:
        """One mark for each class; `y` holds indices into `classes`."""
        return [
            marks.points(
                *X[y == index].T,
                colour=class_colour(index),
                shape=class_shape(index)[0],
                size=size,
                opacity=opacity,
                label=name,
            )
            for index, name in enumerate(self.classes)
        ]

    def boxes(self, tree: Tree) -> list[Box]:
        """The part of the plane that reaches each node."""
        found = [(self.x.low, self.y.low, self.x.high, self.y.high)] * tree.node_count
        for node in np.flatnonzero(tree.feature >= 0).tolist():
            left, bottom, right, top = found[node]
            threshold = float(tree.threshold[node])
            if tree.feature[node] == 0:
                cut = min(max(threshold, left), right)
                halves = (left, bottom, cut, top), (cut, bottom, right, top)
            else:
                cut = min(max(threshold, bottom), top)
                halves = (left, bottom, right, cut), (left, cut, right, top)
            found[tree.children_left[node]], found[tree.children_right[node]] = halves
        return found

    def regions(self, tree: Tree, focus: int | None = None) -> Mark:
        """Shaded leaves and split lines, linked to the tree's diagram. `focus` is outlined."""
        keys, boxes = node_keys(tree), self.boxes(tree)
        looks = node_shades(tree, regression=not self.classes)
        regions = []
        for node, (yes, no) in enumerate(zip(tree.children_left, tree.children_right, strict=True)):
            cut = None if yes < 0 else (*boxes[no][:2], *boxes[yes][2:])
            regions.append({"key": keys[node], "box": boxes[node], "cut": cut, **looks[node]})
        return {
            "kind": "regions",
            "regions": regions,
            "focus": None if focus is None else keys[focus],
        }

    def grid(self, cells: int = 80) -> Array:
        """The centres of cells x cells squares, row by row from the bottom left."""
        centres = (np.arange(cells) + 0.5) / cells
        across, up = (axis.low + centres * (axis.high - axis.low) for axis in (self.x, self.y))
        return np.column_stack([np.tile(across, cells), np.repeat(up, cells)])

    def shading(self, shares: Array) -> list[Mark]:
        """Any model's class shares, of shape (squares, classes), on the squares of `grid`."""
        commonest, strength = shades(shares)
        steps = np.rint(strength * SHADE_STEPS).astype(int)
        looks, corners = self._runs(commonest * (SHADE_STEPS + 1) + steps)
        return [
            marks.boxes(
                *corners[:, looks == look],
                colour=class_colour(look // (SHADE_STEPS + 1)),
                opacity=PALEST + SHADE_RANGE * (look % (SHADE_STEPS + 1)) / SHADE_STEPS,
            )
            for look in sorted(set(looks.tolist()))
        ]

    def patches(self, chosen: Array, *, colour: str, opacity: float = 0.5, label: str = "") -> Mark:
        """The squares of `grid` at which `chosen` is true."""
        values, corners = self._runs(chosen)
        return marks.boxes(*corners[:, values], colour=colour, opacity=opacity, label=label)

    def chart(
        self,
        title: str,
        description: str,
        layers: Iterable[Mark],
        *,
        caption: str = "",
        handle: Handle | None = None,
        legend: bool = True,
    ) -> Picture:
        ramp: dict[str, object] | None = None
        if not legend:
            layers = [{**mark, "label": ""} for mark in layers]
        elif len(self.classes) == 2:
            low, high = (f"all {name}" for name in self.classes)
            ramp = {"colours": [class_colour(0), class_colour(1)], "low": low, "high": high}
        else:
            ramp = {"colours": ["ink"], "low": "mixed", "high": "pure"}
        return chart(
            title,
            description,
            self.x,
            self.y,
            layers,
            aspect=1.04,
            grid=False,
            caption=caption,
            ramp=ramp,
            handle=handle,
        )

    def _runs(self, values: Array) -> tuple[Array, Array]:
        """Join equal neighbours in each row of the grid: their values and (4, runs) corners."""
        cells = round(len(values) ** 0.5)
        starts_run = np.append(True, values[1:] != values[:-1])
        starts_run[::cells] = True
        starts = np.flatnonzero(starts_run)
        rows, columns = np.divmod(starts, cells)
        ends = columns + np.diff(starts, append=len(values))
        across, up = (np.linspace(axis.low, axis.high, cells + 1) for axis in (self.x, self.y))
        return values[starts], np.array([across[columns], up[rows], across[ends], up[rows + 1]])
