"""Reads LightGBM's models from their text format, which has every number in full.

LightGBM compares in float64, and sends a value left if it is at most the threshold. Listed
categories go left, and all others go right, as does a missing category.
"""

import re
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from treeplane.engine.arrays import Array, Segments
from treeplane.engine.convert.models import CannotConvert, boosting
from treeplane.engine.convert.nodes import Nodes, make_trees, set_bits
from treeplane.engine.convert.schema import CodedSchema
from treeplane.engine.inputs.features import Encoded
from treeplane.engine.inputs.tables import category_columns, unmasked
from treeplane.engine.tree import LEAF

# The objectives that predict the sum of the trees, and those that predict its softmax.
FOR_NUMBERS = r"regression|regression_l1|huber|fair|quantile|mape|lambdarank|rank_xendcg"
FOR_CLASSES = r"binary sigmoid:1|multiclass num_class:\d+"
ZERO = float(np.float32(1e-35))  # LightGBM reads a value as 0 if it is no further from 0 than this
# A split's `decision_type` has these two bits. The next two say which values are missing.
IS_CATEGORICAL, DEFAULT_LEFT = 1, 2
ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2


@dataclass(eq=False, kw_only=True)
class LightGbmSchema(CodedSchema):
    is_booster: bool  # or else a wrapper, such as LGBMClassifier

    def original(self, threshold: float) -> float | None:
        return 0.0 if abs(threshold) < 2 * ZERO else super().original(threshold)

    def casts_arrays(self) -> bool:
        return not self.from_pandas  # with pandas categories, LightGBM is given frames

    def encode(self, X: Any) -> Array:
        if hasattr(X, "set_axis") and self.names and _saved(X.columns) == _saved(self.names):
            X = X.set_axis(self.names, axis=1)
        encoded = super().encode(X)
        if isinstance(X, Encoded | dict) or hasattr(X, "columns") or not self.casts_arrays():
            return encoded
        table = np.asarray(unmasked(X))
        if table.dtype.kind in "iu":  # `encoded` has already rounded the largest integers once
            return super().encode(table.astype(np.float32))
        # A wrapper turns an array of objects into float64, but not a list that holds None.
        is_turned = not self.is_booster and isinstance(X, np.ndarray) and table.dtype == object
        return encoded if table.dtype == np.float64 or is_turned else encoded.astype(np.float32)


def read(model: Any, X: Any) -> Any:
    booster = getattr(model, "booster_", model)
    # Like `predict`, this text stops at the best round of early stopping.
    trees_text = booster.model_to_string().partition("\nend of trees")[0]
    header, *trees = map(_fields, trees_text.split("\nTree="))
    if not trees:
        raise CannotConvert("it has no trees")
    if any(tree.get("is_linear") == "1" for tree in trees):
        raise CannotConvert("with linear_tree=True, its leaves hold linear models")
    if model is not booster and model.get_params().get("pred_early_stop"):
        raise CannotConvert("with pred_early_stop=True, it leaves out trees for some rows")
    outputs = int(header["num_tree_per_iteration"])
    classes = _classes(model, header.get("objective", "custom"), outputs)
    nodes, kinds = _nodes(trees)
    if (kinds >> 2 == ZERO_IS_MISSING).any():
        raise CannotConvert("with zero_as_missing=True, it treats 0 as a missing value")
    schema = _schema(header, booster.pandas_categorical or [], X, is_booster=model is booster)
    _ask_categories(nodes, kinds, trees, schema)
    # With boosting="rf", the prediction is the mean of the rounds.
    rate = outputs / len(trees) if "average_output" in header else 1.0
    return boosting(make_trees(nodes, schema), classes, [0.0] * outputs, rate)


def _fields(text: str) -> dict[str, str]:
    """The values on lines of the form "name=value"."""
    return dict(line.partition("=")[::2] for line in text.split("\n"))


def _classes(model: Any, objective: str, outputs: int) -> Array | None:
    """The classes, or None for a model that predicts a number."""
    labels = getattr(model, "classes_", None)
    if labels is None and re.fullmatch(FOR_NUMBERS, objective):
        return None
    is_booster = not hasattr(model, "booster_")
    classes = np.arange(max(outputs, 2)) if is_booster else labels
    if classes is None or not re.fullmatch(FOR_CLASSES, objective):
        raise CannotConvert(f"its objective is {objective!r}")
    if outputs != (len(classes) if len(classes) > 2 else 1) or len(classes) < 2:
        raise CannotConvert(f"its objective is {objective!r}, with {len(classes)} classes")
    return classes


def _nodes(trees: list[dict[str, str]]) -> tuple[Nodes, Array]:
    """The nodes, with each tree's splits before its leaves, and each node's `decision_type`."""
    leaves = np.array([int(tree["num_leaves"]) for tree in trees])
    sizes = Segments(2 * leaves - 1)
    first_leaf = sizes.spread(leaves - 1)
    is_split = sizes.counting_from(np.zeros_like(leaves)) < first_leaf

    def joined(kind: type, of_splits: str | None, of_leaves: str | None = None) -> Array:
        values: Array = np.zeros(sizes.length, kind)
        for name, where in (of_splits, is_split), (of_leaves, ~is_split):
            if name:  # some releases give no count for a tree that is a single leaf
                texts = (tree[name] or ("0" if name == "leaf_count" else "") for tree in trees)
                values[where] = np.fromstring(" ".join(texts), kind, sep=" ")
        return values

    def children(name: str) -> Array:
        child = joined(int, name)  # leaf i is written as ~i
        return np.where(is_split, np.where(child < 0, first_leaf + ~child, child), LEAF)

    kinds, threshold = joined(int, "decision_type"), joined(float, "threshold")
    is_numeric, saw_missing = kinds & IS_CATEGORICAL == 0, kinds >> 2 == NAN_IS_MISSING
    # All the values that are read as 0 must go the same way as 0.
    near_zero = is_numeric & (np.abs(threshold) <= ZERO)
    threshold[near_zero] = np.where(threshold[near_zero] < 0, np.nextafter(-ZERO, -1), ZERO)
    rows = joined(int, "internal_count", "leaf_count")
    nodes = Nodes(
        trees=sizes,
        left=children("left_child"),
        right=children("right_child"),
        feature=joined(int, "split_feature"),
        threshold=threshold,
        # In a column that had no missing values in training, one is read as 0.
        missing_left=is_numeric & np.where(saw_missing, kinds & DEFAULT_LEFT > 0, threshold >= 0),
        saw_missing=saw_missing,
        rows=rows,
        weight=rows,
        value=joined(float, None, "leaf_value")[:, None],
        gain=joined(float, "split_gain"),
    )
    return nodes, kinds


def _schema(
    header: dict[str, str], lists: list[list[Any]], X: Any, *, is_booster: bool
) -> LightGbmSchema:
    """The columns. `lists` has the categories of each column that had pandas' type for them."""
    names: list[str] | None = header["feature_names"].split(" ")
    # Each is "[low:high]" for numbers, "code:code:…" for categories, or "none" if it is not used.
    ranges = header["feature_infos"].split(" ")
    if names == [f"Column_{column}" for column in range(len(ranges))]:
        names = None
    elif hasattr(X, "columns") and _saved(X.columns) == names:
        names = [str(label) for label in X.columns]
    categories: list[list[Any] | None] = [
        None if text[0] in "[n" else list(range(max(map(int, text.split(":"))) + 1))
        for text in ranges
    ]
    columns = _columns_of_lists(lists, ranges, category_columns(X))
    for column, own in zip(columns, lists, strict=True):
        categories[column] = [each.item() if isinstance(each, np.generic) else each for each in own]
    return LightGbmSchema(
        names,
        categories,
        set(),
        is_float32=False,
        from_pandas=frozenset(columns),
        is_booster=is_booster,
    )


def _columns_of_lists(lists: list[list[Any]], ranges: list[str], typed: list[int]) -> list[int]:
    """The column of each list of pandas categories. `typed` are the category columns of a frame.

    LightGBM records only the order of the lists. The columns that it split as categories may be
    other ones, because `categorical_feature` can be set by hand. So without a frame, the answer is
    certain only if there is just one way to give the lists to columns that could hold their codes.
    """

    def first_fits(sizes: list[int], columns: list[int]) -> list[int | None]:
        remaining = iter(columns)  # each search goes on from where the last one stopped
        return [next((at for at in remaining if _fits(ranges[at], size)), None) for size in sizes]

    sizes, columns = [len(each) for each in lists], list(range(len(ranges)))
    if typed:
        columns = [column for column in typed if column < len(ranges)]
    earliest, latest = first_fits(sizes, columns), first_fits(sizes[::-1], columns[::-1])[::-1]
    if None in earliest or earliest != latest:
        raise CannotConvert(
            "it does not record which of its columns had pandas categories. Pass a frame with the "
            "same types as X, or convert it first with treeplane.engine.as_treeplane(model, X)"
        )
    return cast(list[int], earliest)


def _fits(seen: str, size: int) -> bool:
    """Whether a column with this entry in `feature_infos` could hold codes for so many names."""
    if seen == "none":
        return True
    values = [float(each) for each in seen.strip("[]").split(":")]
    lowest = 0 if seen.startswith("[") else -1  # among categories, −1 stands for missing
    return all(lowest <= value < size and value.is_integer() for value in values)


def _saved(labels: Any) -> list[str]:
    """The names of columns as LightGBM saves them."""
    return [str(label).replace(" ", "_") for label in labels]


def _ask_categories(
    nodes: Nodes, kinds: Array, trees: list[dict[str, str]], schema: LightGbmSchema
) -> None:
    """Give each split on a column of categories its list of them."""
    has_categories = np.array([names is not None for names in schema.categories])
    bit_sets: dict[int, list[Array]] = {}  # by tree; a split's threshold is an index into these
    for node in (has_categories[nodes.feature] & (nodes.left != LEAF)).nonzero()[0].tolist():
        threshold, index = nodes.threshold[node], nodes.trees.index[node]
        if kinds[node] & IS_CATEGORICAL:
            if index not in bit_sets:
                words = np.array(trees[index]["cat_threshold"].split(), np.uint32)
                ends = np.array(trees[index]["cat_boundaries"].split(), int)
                bit_sets[index] = np.split(words, ends[1:-1])
            nodes.ask_categories(node, set_bits(bit_sets[index][int(threshold)]), go_left=True)
        else:  # ordered categories are cut by their codes
            count = len(schema.categories[nodes.feature[node]] or ())
            left = {code for code in range(count) if code <= threshold}
            nodes.divide_categories(node, left, count)


READERS = dict.fromkeys(
    ["Booster", "LGBMModel", "LGBMClassifier", "LGBMRegressor", "LGBMRanker"], read
)
