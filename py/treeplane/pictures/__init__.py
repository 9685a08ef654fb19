"""Pictures as plain data, for js/src/charts to draw."""

from treeplane.pictures import marks
from treeplane.pictures.chart import Axis, Handle, chart
from treeplane.pictures.diagram import diagram, node_keys
from treeplane.pictures.panels import Picture, note, row, stack, table
from treeplane.pictures.plane import Plane
from treeplane.pictures.words import count, number, percent

__all__ = [
    "Axis",
    "Handle",
    "Picture",
    "Plane",
    "chart",
    "count",
    "diagram",
    "marks",
    "node_keys",
    "note",
    "number",
    "percent",
    "row",
    "stack",
    "table",
]
