"""A tree as text, and what all exports share. By default, each is exact."""

import json
from collections.abc import Sequence
from typing import Any

from treeplane.engine import dates, options
from treeplane.engine.tree import Tree
from treeplane.engine.trees import DecisionTree
from treeplane.engine.wording import feature_names_of, one_line


def tree_of(model: Any) -> Tree:
    if not isinstance(model, DecisionTree):
        raise TypeError(
            f"Expected a fitted decision tree, not a {type(model).__name__}. "
            "For a forest or for boosting, pick one of its estimators_."
        )
    return model.tree_


def class_names_of(model: DecisionTree, names: Sequence[Any] | None) -> list[Any] | None:
    """None for a regressor."""
    if not hasattr(model, "classes_"):
        return None
    if names is not None and len(names) != model.n_classes_:
        raise ValueError(f"class_names must contain {model.n_classes_} elements, got {len(names)}.")
    return list(model.classes_.tolist() if names is None else names)


def conditions(
    tree: Tree, node: int, name: str, threshold: str, sign: str = "<="
) -> tuple[str, str]:
    """What holds on a node's yes side, and on its no side."""
    categories = tree.categories_left(node)
    if categories:
        listed = ", ".join(json.dumps(each, ensure_ascii=False, default=str) for each in categories)
        yes, no = f"{name} in {{{listed}}}", f"{name} not in {{{listed}}}"
    elif tree.threshold[node] > -float("inf"):
        if tree.feature[node] in tree.schema.dates:
            threshold = dates.iso(tree.threshold[node])
        yes, no = f"{name} {sign} {threshold}", f"{name} >  {threshold}"
    else:
        return f"{name} is missing", f"{name} is not missing"
    if not tree.saw_missing[node]:
        return yes, no
    return (f"{yes} or missing", no) if tree.missing_go_to_left[node] else (yes, f"{no} or missing")


def export_text(
    decision_tree: DecisionTree,
    feature_names: Sequence[str] | None = None,
    decimals: int | None = None,
    max_depth: int | None = None,
    *,
    class_names: Sequence[Any] | None = None,
    spacing: int = 3,
    show_weights: bool = False,
) -> str:
    """The rules as an outline, laid out as scikit-learn's are."""
    tree = tree_of(decision_tree)
    names = [one_line(name) for name in feature_names_of(tree, feature_names, "feature_{}")]
    classes = class_names_of(decision_tree, class_names)
    ends = tree.ends()
    options.whole_number("spacing", spacing, 1)
    for name, limit in (("decimals", decimals), ("max_depth", max_depth)):
        options.whole_number(name, 0 if limit is None else limit, 0, ", or None")

    def written(number: float) -> str:
        return repr(float(number)) if decimals is None else f"{number:.{decimals}f}"

    def answer(node: int) -> str:
        value = tree.value[node, 0]
        if classes is None:
            return f"value: [{written(value[0])}]"
        weights = ", ".join(map(written, value * tree.weighted_n_node_samples[node]))
        return (
            f"weights: [{weights}] " * show_weights + f"class: {one_line(classes[value.argmax()])}"
        )

    lines: list[str] = []
    to_write: list[int | str] = [0]  # nodes, and the no sides' lines that wait their turn
    while to_write:
        if isinstance(node := to_write.pop(), str):
            lines.append(node)
            continue
        depth = int(tree.depth[node])
        indent = ("|" + " " * spacing) * depth + "|" + "-" * spacing
        if tree.feature[node] < 0:
            lines.append(f"{indent} {answer(node)}")
        elif max_depth is not None and depth > max_depth:
            levels = tree.depth[node : ends[node]].max() - depth + 1
            lines.append(f"{indent} truncated branch of depth {levels}")
        else:
            yes, no = conditions(
                tree, node, names[tree.feature[node]], written(tree.threshold[node])
            )
            lines.append(f"{indent} {yes}")
            to_write += [int(tree.children_right[node]), f"{indent} {no}", node + 1]
    return "\n".join(lines) + "\n"
