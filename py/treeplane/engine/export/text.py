"""A tree as an outline. By default its thresholds are not rounded."""

from collections.abc import Sequence
from typing import Any

from treeplane.engine.export.given_rows import tree_to_export
from treeplane.engine.export.names import both_sides, class_names_of, column_names, one_line
from treeplane.engine.export.numbers import class_weights, means
from treeplane.engine.foreign import one_tree
from treeplane.engine.models import params


def export_text(
    decision_tree: Any,
    feature_names: Sequence[str] | None = None,
    decimals: int | None = None,
    max_depth: int | None = None,
    *,
    class_names: Sequence[Any] | None = None,
    spacing: int = 3,
    show_weights: bool = False,
    X: Any = None,
    tree: int | None = None,
) -> str:
    """A fitted decision tree as an indented outline, in scikit-learn's layout.

    >>> from treeplane import DecisionTreeClassifier
    >>> model = DecisionTreeClassifier().fit({"size": [1, 2, 8, 9]}, ["a", "a", "b", "b"])
    >>> print(export_text(model), end="")
    |--- size <= 5.0
    |   |--- class: a
    |--- size >  5.0
    |   |--- class: b

    `feature_names` and `class_names` replace the names seen at fit. Numbers are rounded only if
    `decimals` is given, and the whole tree is written unless `max_depth` is given. `spacing` sets
    the indent, and `show_weights` adds the weight of each class in each leaf.

    The model may be from scikit-learn, LightGBM or XGBoost. `tree` picks one tree of an ensemble.
    Such a model may not show which columns had missing values, so every split says where they go.
    If `X` is given, that is said only where it is needed. A frame also supplies names and types.
    """
    model = one_tree(decision_tree, tree, X)
    nodes, _ = tree_to_export(model.tree_, X)
    names = [one_line(name) for name in column_names(nodes.schema, X, feature_names, "feature_{}")]
    classes = class_names_of(model, class_names)
    ends, is_leaf = nodes.ends(), nodes.is_leaf
    params.whole_number("spacing", spacing, 1)
    for name, limit in (("decimals", decimals), ("max_depth", max_depth)):
        params.whole_number(name, 0 if limit is None else limit, 0, ", or None")

    def written(number: float) -> str:
        return repr(float(number)) if decimals is None else f"{number:.{decimals}f}"

    def answer(node: int) -> str:
        if classes is None:
            return f"value: [{', '.join(map(written, means(nodes, node)))}]"
        text = f"class: {one_line(classes[nodes.predictions_at(node)])}"
        if show_weights:
            return f"weights: [{', '.join(map(written, class_weights(nodes, node)))}] {text}"
        return text

    lines: list[str] = []
    to_write: list[int | str] = [0]  # a stack of nodes, and of finished lines for no sides
    while to_write:
        if isinstance(node := to_write.pop(), str):
            lines.append(node)
            continue
        depth = int(nodes.depth[node])
        indent = ("|" + " " * spacing) * depth + "|" + "-" * spacing
        if is_leaf[node]:
            lines.append(f"{indent} {answer(node)}")
        elif max_depth is not None and depth > max_depth:
            levels = nodes.depth[node : ends[node]].max() - depth + 1
            lines.append(f"{indent} truncated branch of depth {levels}")
        else:
            rounded = None if decimals is None else written
            yes, no = both_sides(nodes.condition(node), names[nodes.feature[node]], rounded)
            lines.append(f"{indent} {yes}")
            to_write += [int(nodes.children_right[node]), f"{indent} {no}", node + 1]
    return "\n".join(lines) + "\n"
