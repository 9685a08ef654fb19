"""The table as it was read, and the choices that overrule the reader."""

from typing import Any

from treeplane.labs.your_data.columns import survey
from treeplane.labs.your_data.problem import Problem
from treeplane.labs.your_data.settings import Settings
from treeplane.labs.your_data.source import sample_of
from treeplane.pictures import count
from treeplane.tables import Grid, as_text
from treeplane.tables.wording import listed, quoted, shortened

ROWS = 5
MOST_HEADER_LINES = 30


def file_name(settings: Settings) -> str:
    """As a file beside the learner's code."""
    return settings.file.replace("/", "-").lstrip(".") or "table"


def preview(problem: Problem, settings: Settings) -> dict[str, Any]:
    table, sample = problem.table, sample_of(settings)
    roles = {**dict.fromkeys(problem.switched_on, "used"), problem.target: "target"}
    columns = []
    left_out: dict[str, list[str]] = {}
    for name, column in survey(table).items():
        cells = map(as_text, table.columns[name][:ROWS].tolist())
        flaw = "" if name in roles else column.flaw
        if flaw:
            left_out.setdefault(flaw, []).append(quoted(name))
        columns.append(
            {
                "name": name,
                "kind": column.kind,
                "missing": f"{column.missing:,} missing",
                "role": roles.get(name, "unused"),
                "reason": flaw and f"Off: {flaw}",
                "cells": [shortened(cell, 40) or None for cell in cells],
            }
        )
    notes = [
        *table.notes,
        *(f"Switched off {listed(names)}: {flaw}." for flaw, names in left_out.items()),
    ]
    if problem.target and (unknown := len(table) - len(problem.rows)):
        notes.append(f"Left out {count(unknown, 'row')} with no {quoted(problem.target)}.")
    return {
        "name": file_name(settings),
        "size": f"{count(len(table), 'row')}, {count(len(columns), 'column')}",
        "credit": sample.credit if sample else "",
        "notes": notes,
        "lines": table.lines[:ROWS].tolist(),
        "columns": columns,
    }


def header_options(grid: Grid, found: int, chosen: str) -> dict[str, str]:
    guess = "" if chosen else f": line {found}" if found else ": none"
    options = {"": f"Automatic{guess}", "0": "No line has them"}
    for line, row in zip(grid.lines[:MOST_HEADER_LINES].tolist(), grid.rows, strict=False):
        if text := ", ".join(filter(str.strip, row[:20])):
            options[str(line)] = f"Line {line}: {shortened(text, 30)}"
    return options
