"""Reads what a user gives to `show` besides the model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.inputs.features import Schema
from treeplane.engine.inputs.tables import category_columns
from treeplane.engine.inputs.targets import read_y
from treeplane.pictures.words import count


def checked_names(option: str, names: Any, needed: int) -> list[str]:
    """The names as text. `option` is the argument that gave them."""
    if isinstance(names, str | dict | set) or not hasattr(names, "__len__"):
        raise TypeError(f"{option} must be a list of names, not a {type(names).__name__}.")
    if len(names) != needed:
        raise ValueError(f"{option} must have {count(needed, 'name')}, but it has {len(names)}.")
    return [str(name) for name in names]


def read_targets(y: Any, rows: int, classes: Sequence[Any] | None, outputs: int) -> Array:
    """(rows,): each row's index into `classes`, or else the number of its first output."""
    if outputs > 1 and np.ndim(y) == 2:
        y = np.asarray(y)[:, 0]
    values = read_y(y, rows)
    if classes is None:
        try:
            return values.astype(float)
        except (TypeError, ValueError) as error:
            raise ValueError(f"y must hold numbers, as the model predicts them: {error}.") from None
    index_of = {label: index for index, label in enumerate(classes)}
    try:
        return np.array([index_of[label] for label in values.tolist()])
    except KeyError as error:
        raise ValueError(
            f"y holds {error}, which is not one of the model's classes, such as {classes[0]!r}."
        ) from None


def row_at(position: int, cells: Array | None) -> Array:
    """(columns,): the row at this position in the encoded X."""
    if cells is None:
        raise ValueError(f"row={position} is a position in X. Give X too, or a list of values.")
    if not -len(cells) <= position < len(cells):
        raise ValueError(
            f"row must be from 0 to {len(cells) - 1}, a position in X, not {position}."
        )
    row: Array = cells[position]
    return row


def read_row(row: Any, schema: Schema, X: Any, namings: list[list[str]]) -> Array:
    """(columns,): the encoded row that has these values.

    `namings` are the lists of the columns' names that a row with labels may use, if any are known.
    """
    if hasattr(row, "to_dict") and not hasattr(row, "columns"):  # a Series
        row = row.to_dict()
    if isinstance(row, dict):
        row = {label: [value] if np.ndim(value) == 0 else value for label, value in row.items()}
    if isinstance(row, dict) or hasattr(row, "columns"):
        row = _in_order(row, schema, namings)
    elif np.ndim(row) == 0:
        raise TypeError(f"row must be a position in X, or a list of one row's values, not {row!r}.")
    elif np.ndim(row) == 1:
        row = row[None] if isinstance(row, np.ndarray) else [row]
    try:
        encoded = schema.encode(_typed_like(X, row) if schema.is_converted else row)
    except ValueError as error:
        raise ValueError(f"row does not fit the model. {error}") from None
    if len(encoded) != 1:
        raise ValueError(f"row must be one row, but it has {len(encoded)}.")
    only: Array = encoded[0]
    return only


def _in_order(row: Any, schema: Schema, namings: list[list[str]]) -> Any:
    """A dict or a frame, with its columns in the model's order and under the model's names."""
    labels = {str(label): label for label in (row if isinstance(row, dict) else row.columns)}
    for names in namings:
        if sorted(labels) == sorted(names):
            ordered = [labels[name] for name in names]
            keys = schema.names or names
            if hasattr(row, "set_axis"):  # a frame keeps its types
                return row[ordered].set_axis(keys, axis=1)
            return {key: row[label] for key, label in zip(keys, ordered, strict=True)}
    if namings and any(isinstance(label, str) for label in labels.values()):
        raise ValueError(f"row must have the columns {namings[-1]}, but it has {list(labels)}.")
    return row


def _typed_like(X: Any, row: Any) -> Any:
    """The row as a frame with X's columns of categories, which LightGBM and XGBoost need."""
    if not (typed := category_columns(X)):
        return row
    frame = type(X)(row)
    return frame.astype({label: "category" for at, label in enumerate(frame) if at in typed})
