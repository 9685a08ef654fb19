"""Reads scikit-learn's models.

Its trees cast a value to float32, and send it left if it is at most the float64 threshold. Its
histogram boosting compares in float64, and treats an unseen category as a missing value.
"""

import re
import sys
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array, Segments
from treeplane.engine.convert.models import CannotConvert, SecondClassWinsTies, boosting, forest
from treeplane.engine.convert.nodes import Nodes, float32_boundary, make_trees, set_bits
from treeplane.engine.convert.schema import ForeignSchema
from treeplane.engine.inputs.features import is_missing
from treeplane.engine.models.boosting import GradientBoostingClassifier
from treeplane.engine.tree import LEAF, Tree

# With these losses, the prediction is the sum of the trees, or its softmax.
LOSSES = ("squared_error", "absolute_error", "huber", "quantile", "log_loss")


def read_tree(model: Any, X: Any) -> Any:
    return _as_forest(model, [model]).estimators_[0]


def read_forest(model: Any, X: Any) -> Any:
    return _as_forest(model, model.estimators_)


def _as_forest(model: Any, members: list[Any]) -> Any:
    classes = getattr(model, "classes_", None)
    if classes is not None and model.n_outputs_ > 1:
        raise CannotConvert("it is a classifier with several outputs")
    trees = _trees(model, members, classifies=classes is not None)
    return forest(trees, classes, str(members[0].criterion))


def read_boosting(model: Any, X: Any) -> Any:
    classes = _boosted_classes(model)
    if model.init not in (None, "zero"):
        raise CannotConvert(f"it starts from the predictions of another model, init={model.init}")
    baseline = model._raw_predict_init(np.zeros((1, model.n_features_in_), np.float32))[0]
    trees = _trees(model, list(model.estimators_.flat), classifies=False)
    classifier = SecondClassWinsTies if len(baseline) == 1 else GradientBoostingClassifier
    return boosting(trees, classes, baseline, float(model.learning_rate), classifier)


def _trees(model: Any, members: list[Any], *, classifies: bool) -> list[Tree]:
    def joined(name: str) -> Array:
        return np.concatenate([getattr(member.tree_, name) for member in members])

    _check_release()
    if any(getattr(member, "is_categorical_", None) is not None for member in [model, *members]):
        raise CannotConvert("it was fitted with categorical_features")  # new in release 1.10
    trees = Segments(np.array([member.tree_.node_count for member in members]))
    left, right, rows = map(joined, ("children_left", "children_right", "n_node_samples"))
    missing_left, weight = joined("missing_go_to_left") > 0, joined("weighted_n_node_samples")
    if weight.min() < 0:
        raise CannotConvert("it was fitted with a negative sample_weight")
    threshold, splits = joined("threshold"), (left != LEAF).nonzero()[0]
    threshold[splits] = float32_boundary(threshold[splits])
    nodes = Nodes(
        trees=trees,
        left=left,
        right=right,
        feature=joined("feature"),
        threshold=threshold,
        missing_left=missing_left,
        saw_missing=missing_left != _is_left_larger(trees, left, right, rows),
        rows=rows,
        weight=weight,
        value=joined("value").reshape(trees.length, -1),
        impurity=joined("impurity"),
    )
    return make_trees(nodes, _schema(model, is_float32=True), classifies=classifies)


def read_histogram_boosting(model: Any, X: Any) -> Any:
    _check_release()
    classes, schema = _boosted_classes(model), _schema(model, is_float32=False)
    columns = np.arange(model.n_features_in_)
    if model.is_categorical_ is not None:  # the trees number the columns of categories first
        columns = np.argsort(~model.is_categorical_, kind="stable")
        encoder = model._preprocessor.named_transformers_["encoder"]
        for column, names in zip(columns.tolist(), encoder.categories_, strict=False):
            if any(is_missing(name) and not isinstance(name, float) for name in names.tolist()):
                raise CannotConvert(f"{schema.label(column)} has None or NA as a category, not NaN")
            schema.categories[column] = [name for name in names.tolist() if not is_missing(name)]

    predictors = [each for one_round in model._predictors for each in one_round]
    trees = Segments(np.array([len(each.nodes) for each in predictors]))
    table = np.concatenate([each.nodes for each in predictors])
    left, right = (
        np.where(table["is_leaf"], LEAF, table[s].astype(int)) for s in ("left", "right")
    )
    rows, missing_left = table["count"].astype(int), table["missing_go_to_left"] > 0
    nodes = Nodes(
        trees=trees,
        left=left,
        right=right,
        feature=columns[table["feature_idx"]],
        threshold=table["num_threshold"].copy(),
        missing_left=missing_left,
        saw_missing=missing_left != _is_left_larger(trees, left, right, rows),
        rows=rows,
        weight=rows,
        value=table["value"][:, None].copy(),
        gain=table["gain"],
    )
    for node in (table["is_categorical"] & (left != LEAF)).nonzero()[0].tolist():
        words = predictors[trees.index[node]].raw_left_cat_bitsets[table["bitset_idx"][node]]
        count = len(schema.categories[nodes.feature[node]] or ())
        nodes.divide_categories(node, set(set_bits(words)), count)
    return boosting(make_trees(nodes, schema), classes, model._baseline_prediction.ravel())


def _check_release() -> None:
    """Before release 1.4, a tree's `value` held the counts of the classes, and not their shares."""
    release = sys.modules["sklearn"].__version__
    if [int(number) for number in re.findall(r"\d+", release)[:2]] < [1, 4]:
        raise CannotConvert(f"it needs scikit-learn 1.4 or later, and this is {release}")


def _is_left_larger(trees: Segments, left: Array, right: Array, rows: Array) -> Array:
    """Where each split would send a missing value if it had seen none in training."""
    root = trees.spread(trees.starts)
    is_larger: Array = rows[left + root] > rows[right + root]
    return is_larger


def _boosted_classes(model: Any) -> Array | None:
    """The classes, or None for a regressor. It refuses what is not a plain sum of trees."""
    if model.loss not in LOSSES:
        raise CannotConvert(f"with loss={model.loss!r}, it transforms the sum of its trees")
    classes = getattr(model, "classes_", None)
    if classes is not None and len(classes) < 2:
        raise CannotConvert("it has only one class")
    return classes


def _schema(model: Any, *, is_float32: bool) -> ForeignSchema:
    names = list(model.feature_names_in_) if hasattr(model, "feature_names_in_") else None
    return ForeignSchema(names, [None] * model.n_features_in_, set(), is_float32=is_float32)


READERS = {
    family + task: read
    for family, read in {
        "DecisionTree": read_tree,
        "RandomForest": read_forest,
        "ExtraTrees": read_forest,
        "GradientBoosting": read_boosting,
        "HistGradientBoosting": read_histogram_boosting,
    }.items()
    for task in ("Classifier", "Regressor")
}
