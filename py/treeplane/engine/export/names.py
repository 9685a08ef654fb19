"""What the exports share: the names of a model's columns and classes."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from treeplane.engine.conditions import Condition
from treeplane.engine.inputs import dates
from treeplane.engine.inputs.features import Schema
from treeplane.engine.tree import Tree


def feature_names_of(tree: Tree, names: Sequence[str] | None, pattern: str) -> list[str]:
    """The names given, or else those seen at fit, or else `pattern` with each column's number."""
    return column_names(tree.schema, None, names, pattern)


def column_names(
    schema: Schema, X: Any, names: Sequence[str] | None = None, pattern: str = "x[{}]"
) -> list[str]:
    """The names given, or else the `known_names`, or else `pattern` with each column's number."""
    names, width = known_names(schema, X) if names is None else names, len(schema.categories)
    if names is None:
        return [pattern.format(column) for column in range(width)]
    if len(names) != width:
        raise ValueError(f"feature_names must contain {width} elements, got {len(names)}.")
    return [str(name) for name in names]


def known_names(schema: Schema, X: Any) -> list[str] | None:
    """The columns' names at fit, or else those of X, if it is a frame or a dict."""
    labels = list(X if isinstance(X, dict) else getattr(X, "columns", ()))
    if schema.names or any(isinstance(label, str) for label in labels):
        return [str(name) for name in schema.names or labels]
    return None


def class_names_of(model: Any, names: Sequence[Any] | None) -> list[Any] | None:
    """The names given, or else the model's classes. For a regressor it is None."""
    if not hasattr(model, "classes_"):
        return None
    if names is not None and len(names) != model.n_classes_:
        raise ValueError(f"class_names must contain {model.n_classes_} elements, got {len(names)}.")
    return list(model.classes_.tolist() if names is None else names)


def one_line(text: Any) -> str:
    """The text with line breaks and other unprintable characters written as escape sequences."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(text))


def describe(tree: Tree, node: int, names: Sequence[str] | None = None) -> str:
    """The question that a splitting node of `model.tree_` asks, such as "length ≤ 4.5".

    Yes leads to the node's left child. `names` replaces the names of the columns. The threshold is
    rounded, but it divides the training rows just as the exact one does.
    """
    condition = tree.condition(node)
    names = feature_names_of(tree, None, "x[{}]") if names is None else names
    return condition.describe(names[condition.feature])


def both_sides(
    condition: Condition, name: str, rounded: Callable[[float], str] | None, at_most: str = "<="
) -> tuple[str, str]:
    """The texts for the yes side and the no side, in scikit-learn's style.

    `rounded` turns the threshold into text, or is None to write it without rounding.
    """
    if condition.categories:
        listed = ", ".join(
            json.dumps(each, ensure_ascii=False, default=str) for each in condition.categories
        )
        yes, no = f"{name} in {{{listed}}}", f"{name} not in {{{listed}}}"
    elif condition.threshold is not None:
        cut, is_strict = condition.as_written()
        threshold = (dates.iso if condition.is_date else rounded or repr)(cut)
        below, above = ("< ", ">=") if is_strict else (at_most, "> ")
        yes, no = f"{name} {below} {threshold}", f"{name} {above} {threshold}"
    else:
        return f"{name} is missing", f"{name} is not missing"
    if not condition.saw_missing:
        return yes, no
    return (f"{yes} or missing", no) if condition.missing else (yes, f"{no} or missing")
