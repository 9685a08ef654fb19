"""Answers as plain Python values: how they are compared, and how they are written."""

import math
from collections.abc import Mapping
from numbers import Real
from pprint import pformat
from typing import Any

import numpy as np

LINE_WIDTH = 44
LONGEST_TEXT = 1_500


def plain(value: Any, digits: int | None = None) -> Any:
    """A copy with lists for arrays, and Python's numbers for NumPy's."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {plain(key): plain(item, digits) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [plain(item, digits) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return float(f"{value:.{digits}g}") if digits and isinstance(value, float) else value


def same(one: Any, other: Any) -> bool:
    """For plain values. Rounding errors do not count, nor does a tuple in place of a list."""
    if isinstance(one, float | Real) and isinstance(other, float | Real):
        if isinstance(one, int) and isinstance(other, int):
            return one == other
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-8)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return bool(one == other)


def as_text(value: Any) -> str:
    text = pformat(plain(value, digits=8), width=LINE_WIDTH, compact=True, sort_dicts=False)
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"
