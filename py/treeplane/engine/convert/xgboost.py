"""Reads XGBoost's models from their JSON format. Its text dumps round the thresholds.

XGBoost casts a value to float32, and sends it left if it is less than the float32 threshold. Listed
categories go right, and all others go left.
"""

import json
import math
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array, Segments
from treeplane.engine.convert.models import CannotConvert, boosting
from treeplane.engine.convert.nodes import Nodes, float32_boundary, make_trees
from treeplane.engine.convert.schema import CodedSchema
from treeplane.engine.inputs.tables import category_columns
from treeplane.engine.tree import LEAF

# The objectives that predict the sum of the trees, and those that predict its softmax.
FOR_NUMBERS = (
    *("reg:squarederror", "reg:squaredlogerror", "reg:pseudohubererror", "reg:absoluteerror"),
    *("reg:quantileerror", "rank:ndcg", "rank:map", "rank:pairwise"),
)
FOR_CLASSES = ("binary:logistic", "multi:softprob", "multi:softmax")


@dataclass(eq=False, kw_only=True)
class XgBoostSchema(CodedSchema):
    strict = True

    def encode(self, X: Any) -> Array:
        if hasattr(X, "tocsr"):  # XGBoost reads what a sparse matrix leaves out as missing, not 0
            stored, X = X.tocsr().tocoo(), np.full(X.shape, np.nan)
            X[stored.row, stored.col] = stored.data
        return super().encode(X)


def read(model: Any, X: Any) -> Any:
    booster = model.get_booster() if hasattr(model, "get_booster") else model
    if (missing := getattr(model, "missing", None)) is not None and not math.isnan(missing):
        raise CannotConvert(f"with missing={missing!r}, it treats that number as a missing value")
    saved = json.loads(booster.save_raw("json"))
    learner = saved["learner"]
    ensemble, settings = learner["gradient_booster"], learner["learner_model_param"]
    if ensemble["name"] == "gblinear":
        raise CannotConvert("with booster='gblinear', it is a linear model and has no trees")
    forest = ensemble.get("gbtree", ensemble)["model"]
    trees, outputs = forest["trees"], max(int(settings["num_class"]), 1)
    if not trees:
        raise CannotConvert("it has no trees")
    if int(settings["num_target"]) > 1:
        raise CannotConvert("it has several outputs")
    if int(trees[0]["tree_param"]["size_leaf_vector"]) > 1:
        raise CannotConvert("with multi_strategy='multi_output_tree', a leaf has several values")
    classes = _classes(model, learner["objective"]["name"], outputs)

    rounds = booster.num_boosted_rounds()
    per_round = len(trees) // rounds
    # After early stopping, a wrapper predicts with the best round, but a Booster with all of them.
    if model is not booster and (best := learner["attributes"].get("best_iteration")):
        rounds = int(best) + 1
    # With `num_parallel_tree`, a round has several trees for one class before those for the next.
    by_class = np.argsort(forest["tree_info"][: rounds * per_round], kind="stable")
    order = by_class.reshape(outputs, -1).T.ravel()
    nodes = _nodes([trees[index] for index in order])
    if weights := ensemble.get("weight_drop") or forest.get("weight_drop"):  # from booster="dart"
        nodes.value *= nodes.trees.spread(np.array(weights)[order])[:, None]

    baseline = np.array(settings["base_score"].strip("[]").split(","), np.float32)
    if classes is not None and outputs == 1:  # a probability, which XGBoost keeps from 0 and 1
        baseline = -np.log(1 / baseline.clip(1e-6, 1 - 1e-6) - 1)
    schema = _schema(saved, forest.get("cats", {}).get("enc", []), nodes, X)
    blank = np.full((1, len(schema.categories)), np.nan)
    margins = booster.inplace_predict(
        blank, iteration_range=(0, rounds), predict_type="margin", validate_features=False
    )
    _check_one_row(nodes, baseline, margins.ravel())
    return boosting(make_trees(nodes, schema), classes, np.broadcast_to(baseline, outputs))


def _classes(model: Any, objective: str, outputs: int) -> Array | None:
    """The classes, or None for a model that predicts a number."""
    is_booster, is_classifier = not hasattr(model, "get_booster"), hasattr(model, "predict_proba")
    if callable(getattr(model, "objective", None)) and is_classifier:
        raise CannotConvert("its objective is a custom function")
    if objective in FOR_NUMBERS and not is_classifier and outputs == 1:
        return None
    if objective not in FOR_CLASSES or not (is_booster or is_classifier):
        raise CannotConvert(f"its objective is {objective!r}")
    if objective != "binary:logistic" and outputs < 3:
        raise CannotConvert(f"its objective is {objective!r}, with {outputs} classes")
    return np.arange(max(outputs, 2))


def _nodes(trees: list[dict[str, Any]]) -> Nodes:
    def joined(name: str, kind: type) -> Array:
        return np.fromiter(chain.from_iterable(tree[name] for tree in trees), kind, sizes.length)

    sizes = Segments(np.array([len(tree["left_children"]) for tree in trees]))
    number = joined("split_conditions", np.float32)  # a split's threshold, or a leaf's value
    missing_left = joined("default_left", bool)
    nodes = Nodes(
        trees=sizes,
        left=joined("left_children", int),
        right=joined("right_children", int),
        feature=joined("split_indices", int),
        threshold=float32_boundary(np.nextafter(number, -np.inf)),
        missing_left=missing_left,
        # By default a missing number goes right, and a missing category goes left.
        saw_missing=missing_left != joined("split_type", bool),
        rows=np.zeros(sizes.length, int),
        weight=joined("sum_hessian", float),
        value=number.astype(float)[:, None],
        gain=joined("loss_changes", float),
    )
    for root, tree in zip(sizes.starts.tolist(), trees, strict=True):
        lists = (tree[f"categories_{name}"] for name in ("nodes", "segments", "sizes"))
        for node, start, size in zip(*lists, strict=True):
            if nodes.left[root + node] != LEAF:  # pruning may have made it a leaf
                codes = tree["categories"][start : start + size]
                nodes.ask_categories(root + node, codes, go_left=False)
    return nodes


def _check_one_row(nodes: Nodes, baseline: Array, margins: Array) -> None:
    """Compare with XGBoost's own `margins` for a row in which every value is missing.

    Its format changes between releases, and this notices a weight or a score that has moved.
    """
    at = roots = nodes.trees.starts
    child = np.where(nodes.missing_left, nodes.left, nodes.right)
    while (is_split := nodes.left[at] != LEAF).any():
        at = np.where(is_split, roots + child[at], at)
    values = nodes.value[at].reshape(-1, len(margins))
    rounding = 1e-6 * (len(values) + 10) * (np.abs(baseline) + np.abs(values).sum(axis=0)) + 1e-6
    if not (np.abs(baseline + values.sum(axis=0) - margins) <= rounding).all():
        raise CannotConvert("its saved trees do not add up to its own prediction")


def _schema(
    saved: dict[str, Any], recorded: list[dict[str, Any]], nodes: Nodes, X: Any
) -> XgBoostSchema:
    """The columns. From release 3.1, `recorded` has the pandas categories of each."""
    learner = saved["learner"]
    categories: list[Any] = [None] * int(learner["learner_model_param"]["num_feature"])
    for node, codes in nodes.codes.items():
        if max(codes, default=0) >= len(categories[nodes.feature[node]] or ()):
            categories[nodes.feature[node]] = list(range(max(codes, default=0) + 1))
    from_pandas = frozenset(column for column, each in enumerate(recorded) if each["values"])
    for column in from_pandas:
        each = recorded[column]
        is_text = "offsets" in each
        categories[column] = (
            _texts(each, saved["version"], column, X) if is_text else each["values"]
        )
    cut = set(nodes.feature[(nodes.left != LEAF) & ~np.isnan(nodes.threshold)].tolist())
    if any(categories[column] for column in cut):
        raise CannotConvert("with feature_types, it reads a column of categories as numbers")
    names = learner["feature_names"] or None
    return XgBoostSchema(names, categories, set(), is_float32=True, from_pandas=from_pandas)


def _texts(recorded: dict[str, list[int]], release: list[int], column: int, X: Any) -> list[str]:
    """The categories of one column, which are saved as bytes with the offset of each."""
    saved = bytes(byte % 256 for byte in recorded["values"])
    pieces = [saved[start:end] for start, end in pairwise(recorded["offsets"])]
    if saved.isascii() or release >= [3, 4, 1]:
        return [piece.decode() for piece in pieces]
    # Earlier releases count characters in place of bytes, and so cut such names wrongly.
    if column in category_columns(X) and len(set(pieces)) == len(pieces):
        names = [str(name) for name in list(X.dtypes)[column].categories]
        offsets = list(accumulate(map(len, names), initial=0))
        if "".join(names).encode().startswith(saved) and recorded["offsets"] == offsets:
            return names
    raise CannotConvert(
        f"this release of XGBoost damages the categories of column {column}, which are not "
        "ASCII. Rename them, or use treeplane.engine.as_treeplane(model, X) with the training frame"
    )


READERS = dict.fromkeys(["Booster", "XGBModel", "XGBClassifier", "XGBRegressor", "XGBRanker"], read)
