"""A tree in Graphviz's DOT language, with scikit-learn's options."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from treeplane.engine.export.given_rows import tree_to_export
from treeplane.engine.export.names import both_sides, class_names_of, column_names, one_line
from treeplane.engine.foreign import one_tree
from treeplane.engine.models import params
from treeplane.engine.tree import Tree

PRECISION = 3  # the default number of decimals, for everything except thresholds
# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
COLOURS = ["0072b2", "e69f00", "009e73", "cc79a7", "56b4e9", "d55e00", "f0e442", "999999"]
STRONGEST_FILL = 0.55  # pale enough for black text


def export_graphviz(
    decision_tree: Any,
    out_file: Any = None,
    *,
    max_depth: int | None = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[Any] | bool | None = None,
    label: str = "all",
    filled: bool = False,
    leaves_parallel: bool = False,
    impurity: bool = True,
    node_ids: bool = False,
    proportion: bool = False,
    rotate: bool = False,
    rounded: bool = False,
    special_characters: bool = False,
    precision: int | None = None,
    fontname: str = "helvetica",
    X: Any = None,
    tree: int | None = None,
) -> str | None:
    """A fitted decision tree in the DOT language, which Graphviz can draw.

    It returns the text, or writes it to `out_file`, which is a path or an open file. The options
    are those of scikit-learn's function. The most useful are:

    feature_names   Names to use in place of those seen at fit.
    class_names     Names for the classes, or True for their labels. Each box then shows its class.
    max_depth       The deepest nodes to draw. By default the whole tree is drawn.
    filled          Whether to colour each box by its prediction.
    proportion      Whether to show shares in place of counts.
    precision       The number of decimals. By default thresholds are not rounded.

    The model may be from scikit-learn, LightGBM or XGBoost. `tree` picks one tree of an ensemble.
    Such a model may not show which columns had missing values, so every split says where they go.
    If `X` is given, that is said only where it is needed. A frame also supplies names and types.
    """
    model = one_tree(decision_tree, tree, X)
    nodes, _ = tree_to_export(model.tree_, X)
    is_leaf, ids = nodes.is_leaf, model.tree_.preorder()
    params.one_of("label", label, ("all", "root", "none"))
    if max_depth is not None:
        params.whole_number("max_depth", max_depth, 0, ", or None")
    names = column_names(nodes.schema, X, feature_names, "x[{}]")
    classes = class_names_of(model, None if isinstance(class_names, bool) else class_names)
    digits = PRECISION if precision is None else params.whole_number("precision", precision, 0)
    sizes = nodes.n_node_samples if nodes.counts_rows else nodes.weighted_n_node_samples

    def written(number: float) -> str:
        return repr(round(float(number), digits))

    def facts(node: int) -> dict[str, str]:
        value = nodes.node_values[node]
        has_impurity = impurity and not np.isnan(nodes.impurity[node])
        found = {model.criterion: written(nodes.impurity[node])} if has_impurity else {}
        share = f"{round(100 * float(sizes[node]) / float(sizes[0]), 1)}%"
        if nodes.counts_rows:
            found["samples"] = share if proportion else str(sizes[node])
        else:
            found["cover"] = share if proportion else written(sizes[node])
        if classes is None:
            means = ", ".join(map(written, value))
            return {**found, "value": means if len(value) == 1 else f"[{means}]"}
        if not proportion:
            value = value * nodes.weighted_n_node_samples[node]
        amounts = [written(each) for each in value]
        if not proportion and all(amount.endswith(".0") for amount in amounts):
            amounts = [amount[:-2] for amount in amounts]
        found["value"] = f"[{', '.join(amounts)}]"
        if class_names is not None and class_names is not False:
            found["class"] = str(classes[nodes.predictions_at(node)])
        return found

    def text(node: int) -> str:
        has_labels = label == "all" or (label == "root" and node == 0)
        lines = []
        if node_ids:
            lines.append(f"node #{ids[node]}" if has_labels else f"#{ids[node]}")
        if not is_leaf[node]:
            name, sign = names[nodes.feature[node]], "≤" if special_characters else "<="
            cut = None if precision is None else written
            lines.append(both_sides(nodes.condition(node), name, cut, sign)[0])
        for name, fact in facts(node).items():
            lines.append(f"{name} = {fact}" if has_labels else fact)
        return "\\n".join(map(_quotable, lines))

    styles = ", ".join(name for name, is_on in [("filled", filled), ("rounded", rounded)] if is_on)
    style = f', style="{styles}", color="black"' if styles else ""
    font = f'fontname="{_quotable(fontname)}"'
    lines = ["digraph Tree {", f"node [shape=box{style}, {font}] ;"]
    if leaves_parallel:
        lines.append("graph [ranksep=equally, splines=polyline] ;")
    lines.append(f"edge [{font}] ;")
    if rotate:
        lines.append("rankdir=LR ;")

    deepest = nodes.max_depth if max_depth is None else max_depth
    shown = (nodes.depth <= deepest + 1).nonzero()[0]
    colours = _fill_colours(nodes) if filled else []
    for node in shown.tolist():
        folded = nodes.depth[node] > deepest
        fill = f', fillcolor="{"#C0C0C0" if folded else colours[node]}"' if filled else ""
        lines.append(f'{node} [label="{"(...)" if folded else text(node)}"{fill}] ;')
        if node:
            parent, angle = nodes.parent[node], 45 if (node == 1) != rotate else -45
            answer = f' [labeldistance=2.5, labelangle={angle}, headlabel="{node == 1}"]'
            lines.append(f"{parent} -> {node}{answer if parent == 0 and not folded else ''} ;")
    if leaves_parallel:
        ends = shown[is_leaf[shown] | (nodes.depth[shown] > deepest)]
        lines.append(f"{{rank=same ; {'; '.join(map(str, ends))}}} ;")

    dot = "\n".join([*lines, "}"])
    if out_file is None:
        return dot
    if isinstance(out_file, str | os.PathLike):
        with open(out_file, "w", encoding="utf-8") as file:  # noqa: PTH123 (pathlib is slow to load)
            file.write(dot)
    else:
        out_file.write(dot)
    return None


def _fill_colours(tree: Tree) -> list[str]:
    """The colour of each node's commonest class. A purer node, or a higher mean, is stronger."""
    values = tree.value[:, 0]  # of the first output, if there are several
    if tree.classifies:
        even = 1 / max(values.shape[1], 2)
        strength = (values.max(axis=1) - even) / (1 - even)
    else:
        strength = (values[:, 0] - values.min()) / (np.ptp(values) or 1)
    palette = np.array([list(bytes.fromhex(colour)) for colour in COLOURS])
    full = palette[values.argmax(axis=1) % len(COLOURS)]
    mixed = np.rint(255 - (255 - full) * STRONGEST_FILL * strength[:, None]).astype(np.uint8)
    return [f"#{colour.tobytes().hex()}" for colour in mixed]


def _quotable(text: str) -> str:
    """Escape text for a DOT string, in which Graphviz reads backslashes and HTML entities."""
    return one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
