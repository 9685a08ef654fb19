"""Opens a list, an array, a dict or a frame as one array of numbers or as a list of columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array


def width_of(table: Array | list[Any]) -> int:
    """The number of columns in a table that `open_table` returned."""
    return int(table.shape[1]) if isinstance(table, np.ndarray) else len(table)


def category_columns(X: Any) -> list[int]:
    """The columns of a pandas frame that have the type 'category'."""
    types = X.dtypes if hasattr(X, "columns") else ()
    return [index for index, kind in enumerate(types) if getattr(kind, "name", "") == "category"]


def boolean_columns(X: Any) -> list[int]:
    """The columns of a pandas frame that have the type 'bool' or 'boolean'."""
    types = X.dtypes if hasattr(X, "columns") else ()
    return [index for index, kind in enumerate(types) if str(kind) in ("bool", "boolean")]


def open_table(X: Any) -> tuple[list[Any], Array | list[Any]]:
    """The column labels of X, if any, and either one array of numbers or a list of its columns."""
    if hasattr(X, "toarray"):
        raise TypeError("X is sparse, and sparse input is not supported. Pass X.toarray().")
    if isinstance(X, dict) or hasattr(X, "columns"):
        return _open_named(X)
    X = unmasked(X)
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X have different lengths. Give each the same.") from None
    if table.dtype.kind in "US" and isinstance(X, Sequence):
        table = np.array(X, object)  # otherwise its numbers would become text
    if table.shape == (0,):
        raise ValueError("X has no rows (0 samples). Give at least 1.")
    if table.ndim == 1 and hasattr(X, "to_frame"):
        raise ValueError(
            "X must be 2D, but it is a Series. Reshape your data with double brackets: "
            'frame[["name"]] for one column, or frame.iloc[[0]] for one row.'
        )
    if table.ndim != 2:
        raise ValueError(
            f"X must be 2D, a list of rows, but its shape is {table.shape}. Reshape your data: "
            "X.reshape(-1, 1) if it is one column, or [X] if it is one row."
        )
    _check_table(table.shape, [table.dtype])
    return [], table if table.dtype.kind in "biuf" else list(table.T)


def unmasked(values: Any) -> Any:
    """Replace masked values by missing ones. `np.asarray` would expose the hidden values."""
    if not hasattr(values, "filled"):
        return values
    if not values.mask.any():
        return values.data
    if values.dtype.kind in "Mm":
        return values.filled(values.dtype.type("NaT"))
    return values.astype(object if values.dtype.kind in "OUS" else float).filled(np.nan)


def _open_named(X: Any) -> tuple[list[Any], list[Any]]:
    """`open_table` for a dict or a frame."""
    labels = list(X if isinstance(X, dict) else X.columns)
    if len(set(labels)) < len(labels):
        twice = next(label for label in labels if labels.count(label) > 1)
        raise ValueError(f"X has more than one column named {twice!r}. Rename one.")
    columns = [unmasked(X[label]) for label in labels]
    columns = [each if hasattr(each, "tolist") else np.array(each, object) for each in columns]
    if len({np.shape(column) for column in columns}) > 1 or (columns and columns[0].ndim != 1):
        raise ValueError(
            "The columns of X must be lists of the same length. For one row, write {'age': [30]}."
        )
    _check_table((len(columns[0]) if columns else 0, len(columns)), [c.dtype for c in columns])
    return labels, columns


def _check_table(shape: tuple[int, ...], types: list[Any]) -> None:
    if not shape[1]:
        raise ValueError(
            f"X has no columns: 0 feature(s) (shape={shape}) while a minimum of 1 is required."
        )
    if any(getattr(kind, "kind", "") == "c" for kind in types):
        raise ValueError("Complex data not supported: X must hold real numbers or text.")
