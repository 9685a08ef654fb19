"""From a list, an array or a frame to one table of numbers, the same way at fit and at predict."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from treeplane.engine.level import Array

UNSEEN = -1.0  # the code of a category that training never met


class Schema:
    """The columns that a model was fitted on."""

    def __init__(self, names: list[str] | None, categories: list[list[Any] | None]) -> None:
        self.names = names  # None if the columns had none
        self.categories = categories  # each column's, in the order of their codes; None for numbers

    @classmethod
    def learn(cls, X: Any) -> tuple["Schema", Array]:
        """The schema of X, and X encoded by it."""
        names, table = _open(X)
        if isinstance(table, np.ndarray):
            schema = cls(names, [None] * table.shape[1])
        else:
            schema = cls(names, [None] * len(table))
            schema.categories = [schema._find_categories(*each) for each in enumerate(table)]
        encoded = schema._encode(table)
        if not len(encoded):
            raise ValueError(f"X has no rows (0 samples, shape={encoded.shape}). Give at least 1.")
        return schema, encoded

    def encode(self, X: Any) -> Array:
        """(rows, columns) floats: numbers as they are, categories as codes, NaN for missing."""
        names, table = _open(X)
        if names is not None and self.names is not None and names != self.names:
            raise ValueError(_other_names(names, self.names))
        width = table.shape[1] if isinstance(table, np.ndarray) else len(table)
        if width != len(self.categories):
            raise ValueError(
                f"X has {width} features, but Treeplane is expecting {len(self.categories)} "
                "features as input. Give the columns that the model was fitted on."
            )
        return self._encode(table)

    def label(self, column: int) -> str:
        return f"column {column if self.names is None else repr(self.names[column])}"

    @cached_property
    def _codes(self) -> dict[int, dict[Any, int]]:
        return {
            column: {name: code for code, name in enumerate(names)}
            for column, names in enumerate(self.categories)
            if names is not None
        }

    def _encode(self, table: Array | list[Any]) -> Array:
        if isinstance(table, np.ndarray) and not self._codes:
            X = np.ascontiguousarray(table, np.float32 if table.dtype == np.float32 else float)
        else:
            columns = list(table.T) if isinstance(table, np.ndarray) else table
            X = np.empty((len(columns[0]), len(columns)))
            for index, column in enumerate(columns):
                X[:, index] = self._encode_column(index, column)
        if np.isinf(X).any():
            row, column = np.argwhere(np.isinf(X))[0].tolist()
            raise ValueError(
                f"X holds infinity in row {row}, {self.label(column)}. "
                "Use a finite number, or NaN for a missing value."
            )
        return X

    def _encode_column(self, index: int, column: Any) -> Any:
        values = np.asarray(column)
        if index in self._codes:
            cells = _cells(column)
            known = self._codes[index]
            codes = {
                cell: np.nan if is_missing(cell) else known.get(cell, UNSEEN) for cell in set(cells)
            }
            return np.fromiter(map(codes.__getitem__, cells), float, len(cells))
        if values.dtype.kind in "biuf":
            return values
        if values.dtype.kind in "mM":
            unit = np.zeros((), values.dtype)
            return (values - unit) / np.timedelta64(1, "D")
        cells = values.tolist()
        for cell in cells:
            if isinstance(cell, str):
                raise ValueError(
                    f"X has the text {cell!r} in {self.label(index)}, which held numbers at fit."
                )
        return [np.nan if is_missing(cell) else float(cell) for cell in cells]

    def _find_categories(self, index: int, column: Any) -> list[Any] | None:
        declared = getattr(column.dtype, "name", "") == "category"
        if not declared and np.asarray(column).dtype.kind not in "OUST":
            return None
        cells = _cells(column)
        if not declared and not any(
            issubclass(kind, str | bytes) for kind in set(map(type, cells))
        ):
            return None
        names = sorted((cell for cell in set(cells) if not is_missing(cell)), key=_sort_key)
        if not declared and isinstance(names[0], Real):
            raise ValueError(
                f"X mixes numbers and text in {self.label(index)}, such as {names[0]!r} and "
                f"{names[-1]!r}. Use None or NaN for a missing number, or make it all text."
            )
        all_text = getattr(column.dtype, "kind", "") in ("U", "S")
        if all_text and all(map(_reads_as_number, names)):
            raise ValueError(
                f"X has numbers written as text in {self.label(index)}, such as {names[0]!r}. "
                "A NumPy array turns numbers into text when it holds both: build it with "
                "dtype=object, or use a list of rows."
            )
        return names


def is_missing(cell: Any) -> bool:
    """None, NaN, and pandas' NA and NaT."""
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def _cells(column: Any) -> list[Any]:
    cells: list[Any] = column.tolist()
    return cells


def _sort_key(cell: Any) -> tuple[bool, Any]:
    return (False, cell) if isinstance(cell, Real) else (True, str(cell))


def _reads_as_number(text: Any) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _open(X: Any) -> tuple[list[str] | None, Array | list[Any]]:
    """Its column names, and either one array of numbers or a list of its columns."""
    if hasattr(X, "toarray"):
        raise TypeError("X is sparse, and sparse input is not supported. Pass X.toarray().")
    if isinstance(X, dict) or hasattr(X, "columns"):
        return _open_named(X)
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X have different lengths. Give each the same.") from None
    if table.dtype.kind in "US" and isinstance(X, Sequence):
        table = np.array(X, object)  # or its numbers would turn into text
    if table.shape == (0,):
        raise ValueError("X has no rows (0 samples). Give at least 1.")
    if table.ndim != 2:
        raise ValueError(
            f"X must be 2D, a list of rows, but its shape is {table.shape}. Reshape your data: "
            "X.reshape(-1, 1) if it is one column, or [X] if it is one row."
        )
    _check_table(table.shape, [table.dtype])
    return None, table if table.dtype.kind in "biuf" else list(table.T)


def _open_named(X: Any) -> tuple[list[str] | None, list[Any]]:
    labels = list(X if isinstance(X, dict) else X.columns)
    if len(set(labels)) < len(labels):
        twice = next(label for label in labels if labels.count(label) > 1)
        raise ValueError(f"X has more than one column named {twice!r}. Rename one.")
    columns = [X[label] for label in labels]
    columns = [each if hasattr(each, "dtype") else np.array(each, object) for each in columns]
    if len({np.shape(column) for column in columns}) > 1 or (columns and columns[0].ndim != 1):
        raise ValueError("The columns of X must be lists of the same length.")
    _check_table((len(columns[0]) if columns else 0, len(columns)), [c.dtype for c in columns])
    return labels if all(isinstance(label, str) for label in labels) else None, columns


def _check_table(shape: tuple[int, ...], types: list[Any]) -> None:
    if not shape[1]:
        raise ValueError(
            f"X has no columns: 0 feature(s) (shape={shape}) while a minimum of 1 is required."
        )
    if any(getattr(kind, "kind", "") == "c" for kind in types):
        raise ValueError("Complex data not supported: X must hold real numbers or text.")


def _other_names(given: list[str], fitted: list[str]) -> str:
    """In scikit-learn's words, which its users' code and searches know."""
    text = "The feature names should match those that were passed during fit.\n"
    differences = {
        "Feature names unseen at fit time": set(given) - set(fitted),
        "Feature names seen at fit time, yet now missing": set(fitted) - set(given),
    }
    for heading, names in differences.items():
        if names:
            text += f"{heading}:\n" + "".join(f"- {name}\n" for name in sorted(names)[:5])
    if not any(differences.values()):
        text += "Feature names must be in the same order as they were in fit.\n"
    return text
