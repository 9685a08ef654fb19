"""One tree of a model, with what a picture must know about its place in that model."""

from typing import Any, NamedTuple

from treeplane.engine import Tree
from treeplane.engine.foreign import as_treeplane, one_tree
from treeplane.engine.models.boosting import GradientBoosting


class Member(NamedTuple):
    tree: Tree
    trees: int  # in the whole model
    position: int  # among them
    classes: list[Any] | None  # the model's
    rate: float | None  # what boosting multiplies the tree's numbers by; None for other models
    start: float  # what boosting adds the numbers of this tree's class to; 0 for other models
    scored_class: int | None  # the class whose score a boosted tree changes


def member_of(model: Any, position: int, X: Any) -> Member:
    """The tree at this position in a model of any library."""
    model = as_treeplane(model, X)
    tree = one_tree(model, position).tree_.as_edited()
    position = position or 0
    classes = model.classes_.tolist() if "classes_" in vars(model) else None
    trees, rate, start, scored = len(vars(model).get("estimators_", [model])), None, 0.0, None
    if isinstance(model, GradientBoosting):
        trees, rate, outputs = model.estimators_.size, model._rate, model.estimators_.shape[1]
        start = float(model.baseline_[position % outputs])
        if classes:
            # With two classes there may be only one score, which is that of the second.
            scored = range(len(classes))[-outputs:][position % outputs]
    return Member(tree, trees, position, classes, rate, start, scored)
