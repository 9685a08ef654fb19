"""First guesses at each column's part: what to predict, and what to leave out."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeplane.tables import Kind, Table

TARGET_NAME = re.compile(r"target|class(es)?|label|outcome|species|survived|diagnosis|y", re.I)
IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|number|code|key|index)\.?|#)$|[a-z]I[Dd]$")
FEW_VALUES = 10


class Column(NamedTuple):
    kind: Kind
    missing: int
    distinct: int
    whole: bool  # whether it holds only whole numbers
    flaw: str  # why a tree is better off without it, if it is


@lru_cache(maxsize=1)
def survey(table: Table) -> dict[str, Column]:
    columns = {}
    for name, kind in table.kinds.items():
        values = table.columns[name][~table.missing(name)]
        distinct = len(set(values) if kind == "text" else np.unique(values))
        whole = kind == "number" and bool((values == values.round()).all())
        column = Column(kind, len(table) - len(values), distinct, whole, "")
        columns[name] = column._replace(flaw=_flaw(name, column, values))
    return columns


def _flaw(name: str, column: Column, values: NDArray[Any]) -> str:
    kind, missing, distinct, whole, _ = column
    if distinct + bool(missing) < 2:
        return "it never varies" if distinct else "it has no values"
    if kind == "text" and (distinct == len(values) > 4 or FEW_VALUES < distinct > len(values) / 2):
        return "it looks like a name"
    if whole and IDENTIFIER_NAME.search(name) and distinct > max(len(values) / 3, 2):
        return "it looks like an identifier"
    if whole and distinct > FEW_VALUES and values[0] in (0, 1) and (np.diff(values) == 1).all():
        return "it only numbers the rows"
    return ""


def possible_targets(columns: dict[str, Column]) -> list[str]:
    return [name for name, column in columns.items() if column.kind != "date" and column.distinct]


def likely_target(columns: dict[str, Column]) -> str:
    """One with a telling name, or else the last that has no flaw."""
    return max(
        reversed(possible_targets(columns)),
        key=lambda name: (not columns[name].flaw, bool(TARGET_NAME.fullmatch(name))),
        default="",
    )


def likely_task(column: Column, rows: int) -> str:
    few = column.distinct <= min(FEW_VALUES, max(rows / 3, 2))
    return "classes" if column.kind == "text" or (column.whole and few) else "numbers"
