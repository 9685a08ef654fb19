"""sklearn.tree"""

from importlib import import_module
from itertools import compress
from typing import Any

from treeplane import engine
from treeplane.engine.export.names import class_names_of, feature_names_of
from treeplane.pictures import Picture, diagram
from treeplane.runner import libraries
from treeplane.runner.stand_ins import open_figures
from treeplane.runner.stand_ins.missing import refuse
from treeplane.runner.stand_ins.sklearn.fitting import LikeScikitLearn

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "export_graphviz",
    "export_text",
    "plot_tree",
]


class DecisionTreeClassifier(LikeScikitLearn, engine.DecisionTreeClassifier):
    pass


class DecisionTreeRegressor(LikeScikitLearn, engine.DecisionTreeRegressor):
    pass


def export_text(
    decision_tree: Any, *, max_depth: int = 10, decimals: int = 2, **options: Any
) -> str:
    return engine.export_text(decision_tree, max_depth=max_depth, decimals=decimals, **options)


def export_graphviz(
    decision_tree: Any,
    out_file: Any = None,
    *,
    precision: int = 3,
    class_names: Any = None,
    **options: Any,
) -> Any:
    options["class_names"] = _needed_class_names(class_names, decision_tree)
    return engine.export_graphviz(decision_tree, out_file, precision=precision, **options)


def plot_tree(
    decision_tree: Any,
    *,
    max_depth: int | None = None,
    feature_names: Any = None,
    class_names: Any = None,
    impurity: bool = True,
    node_ids: bool = False,
    proportion: bool = False,
    precision: int = 3,
    ax: Any = None,
    **style: Any,
) -> None:
    # Imported here, so that code which only fits a tree does not wait for them.
    from treeplane.runner.stand_ins.matplotlib.mathtext import plain_text
    from treeplane.runner.stand_ins.matplotlib.pyplot import gca

    refuse("plot_tree", style)
    tree, caption = _tree_of(decision_tree), ""
    deepest = tree.max_depth if max_depth is None else max_depth + 1
    notes, ids = [], decision_tree.tree_.preorder()
    for node in (tree.depth <= deepest).nonzero()[0]:
        parts = (
            f"#{ids[node]}",
            f"{decision_tree.criterion} = {round(tree.impurity[node], precision) + 0.0}",
            f"{tree.n_node_samples[node] / tree.n_node_samples[0]:.1%} of rows",
        )
        notes.append(", ".join(compress(parts, (node_ids, impurity, proportion))))
    if deepest < tree.max_depth:
        caption = f"Only the top of a tree of depth {tree.max_depth} is drawn."
        tree = tree.cut(deepest)
    features = [plain_text(name) for name in feature_names_of(tree, feature_names, "x[{}]")]
    given = (
        None if isinstance(class_names, bool) else _needed_class_names(class_names, decision_tree)
    )
    classes = class_names_of(decision_tree, given)
    names = classes and [plain_text(name) for name in classes]
    picture = diagram(tree, features, names, notes=notes, caption=caption)
    if "matplotlib" in libraries.real:
        _show_in_place_of(ax, picture)
    else:
        plot: Any = ax or gca()
        plot._tree = picture


def _show_in_place_of(ax: Any, picture: Picture) -> None:
    """Show a tree by itself, and hide the real matplotlib's plot, which cannot hold it."""
    open_figures.view(picture)
    if ax is not None:
        ax.set_axis_off()
        if len(ax.figure.axes) == 1:
            import_module("matplotlib.pyplot").close(ax.figure)


def _needed_class_names(class_names: Any, model: Any) -> Any:
    """Drop any names beyond the number of classes, as scikit-learn's drawings do."""
    if class_names is None or isinstance(class_names, bool) or not hasattr(model, "classes_"):
        return class_names
    return list(class_names)[: len(model.classes_)]


def _tree_of(model: Any) -> engine.Tree:
    """The tree of a fitted model, in preorder and with any edits that were made to its arrays."""
    if not hasattr(type(model), "get_n_leaves"):
        raise TypeError(
            f"Expected a fitted decision tree, not a {type(model).__name__}. "
            "For a forest or for boosting, pick one of its estimators_."
        )
    tree: engine.Tree = model.tree_
    return tree.as_edited()
