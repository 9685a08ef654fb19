"""What a split asks of a row. Yes leads to the left child."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.inputs import dates

LEAST_DIGITS = 3  # the fewest significant digits that a threshold is rounded to
LEAST_DIGITS_IF_CONVERTED = 6  # more, as the training rows of another library are unknown
MOST_CATEGORIES = 6  # a longer list of categories is shortened in a description
CODE_BITS = 32  # the low bits of a category key, which hold the category's code
NO_CATEGORIES = np.zeros(0, np.int64)


class Condition(NamedTuple):
    """The question that one node asks, as `tree.condition(node)` returns it.

    It is "is the value at most `threshold`?" or "is the value one of `categories`?". If there is
    neither a threshold nor a category, it is "is the value missing?". `missing` is the answer for a
    missing value.
    """

    feature: int  # the column that it asks about
    threshold: float | None  # yes for a value that is at most this
    categories: list[Any]  # or yes for any of these
    missing: bool  # the answer for a missing value
    saw_missing: bool  # whether any training row came here with the value missing
    margin: float  # from the threshold to the nearest training value
    is_date: bool  # if so, the threshold is in days since 1970
    # These two are for a model from another library. See `as_written`.
    original: float | None = None  # the threshold in the fewest digits that the library needs
    strict: bool = False  # whether that library asks "is the value less than the threshold?"

    def describe(self, name: str, threshold: str | None = None) -> str:
        """The question in words, such as "length ≤ 4.5". `threshold` replaces the number's text."""
        missing = ["missing"] if self.saw_missing and self.missing else []
        if self.threshold is not None:
            sign = "<" if self.original is not None and self.as_written(self.margin)[1] else "≤"
            return " or ".join([f"{name} {sign} {threshold or self.short_threshold()}", *missing])
        choices = [str(category) for category in self.categories]
        if len(choices) > MOST_CATEGORIES:
            choices[MOST_CATEGORIES - 1 :] = [f"{len(choices) - MOST_CATEGORIES + 1} others"]
        *others, last = choices + missing
        return f"{name} is {', '.join(others)} or {last}" if others else f"{name} is {last}"

    def rounded_threshold(self) -> float:
        """The threshold in few digits, but still dividing the training rows in the same way."""
        return self.as_written(self.margin)[0]

    def as_written(self, margin: float = 0) -> tuple[float, bool]:
        """A short threshold, and whether to write "<" before it in place of "≤".

        XGBoost's "x < 3" is stored as x ≤ 2.99999988, which is the same question for a float64.
        It is written with the `original` 3, and the sign that is true of x = 3. A `margin` allows
        more rounding, because no row is that near to the threshold.
        """
        assert self.threshold is not None
        least = LEAST_DIGITS if self.original is None else LEAST_DIGITS_IF_CONVERTED
        for digits in range(least, 18):
            short = float(f"{self.threshold:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
            if abs(short - self.threshold) <= min(margin / 2, 0.05):
                break
        if self.original is not None and (
            short == self.threshold or len(repr(self.original)) <= len(repr(short))
        ):
            return self.original, self.original > self.threshold
        return short, self.strict and self.original is not None

    def true_of(self, values: Array) -> "Condition":
        """The same question, written so that each of these encoded values seems to go its own way.

        The threshold gets more digits if the short one would put a value on the wrong side.
        """
        known = values[~np.isnan(values)].astype(float)
        stated = self._replace(saw_missing=self.saw_missing or len(known) < len(values))
        if self.threshold is None or not len(known):
            return stated
        cut, is_strict = self.as_written(self.margin)
        seems_yes = known < cut if is_strict else known <= cut
        if (seems_yes == (known <= self.threshold)).all() and not self.is_date:
            return stated
        room = float(np.abs(known - self.threshold).min()) / 2
        return stated._replace(margin=min(self.margin, room), original=None)

    def short_threshold(self) -> str:
        """The rounded threshold as text, with a true minus sign, or as an ISO date."""
        assert self.threshold is not None
        if self.is_date:
            return dates.iso(self.threshold, self.margin)
        text = repr(self.rounded_threshold()).removesuffix(".0")
        return "−" + text[1:] if text.startswith("-") else text


class Conditions(NamedTuple):
    """The conditions of many nodes, as arrays. Growing and predicting both use `hold`."""

    feature: Array  # (nodes,)
    threshold: Array  # (nodes,) NaN to ask about categories; −inf if only missing values go left
    missing_go_to_left: Array  # (nodes,)
    left_categories: Array  # sorted `category_keys`: each node with each category that goes left

    @classmethod
    def concatenate(
        cls, parts: Sequence["Conditions"], feature_type: Any = np.intp
    ) -> "Conditions":
        """Join the `parts` end to end, and number their nodes straight through."""
        keys, first = [], 0
        for part in parts:
            keys.append(part.left_categories + (first << CODE_BITS))
            first += len(part.feature)
        features, thresholds, missing, _ = zip(*parts, strict=True)
        feature = np.concatenate(features, dtype=feature_type)
        return cls(feature, *map(np.concatenate, (thresholds, missing, keys)))

    def hold(self, nodes: Array, values: Array, any_missing: bool) -> Array:
        """Whether each encoded value goes left, where `values[i]` is tested at `nodes[i]`."""
        thresholds = self.threshold[nodes]
        left: Array = values <= thresholds
        if len(listed := self.left_categories):
            # The code of an unseen category is negative, so its answer stays no.
            asked = (np.isnan(thresholds) & (values >= 0)).nonzero()
            keys = category_keys(np.broadcast_to(nodes, values.shape)[asked], values[asked])
            left[asked] = listed.take(listed.searchsorted(keys), mode="clip") == keys
        if any_missing:
            left |= np.isnan(values) & self.missing_go_to_left[nodes]
        return left

    def codes(self, node: int) -> list[int]:
        """The codes of the categories that go left at `node`."""
        first = int(node) << CODE_BITS
        start, end = self.left_categories.searchsorted([first, first + (1 << CODE_BITS)])
        codes: list[int] = (self.left_categories[start:end] - first).tolist()
        return codes


def category_keys(nodes: Array, codes: Array) -> Array:
    """One sortable number for each pair of a node and a category's code."""
    keys: Array = (nodes.astype(np.int64) << CODE_BITS) + codes.astype(np.int64)
    return keys


def renumbered(keys: Array, numbers: Array) -> Array:
    """The `category_keys` after node i has become `numbers[i]`. A node numbered −1 is dropped."""
    nodes = numbers[keys >> CODE_BITS]
    codes = keys & ((1 << CODE_BITS) - 1)
    return np.sort(category_keys(nodes, codes)[nodes >= 0])


def midpoints(low: Array, high: Array) -> Array:
    """The values halfway between `low` and `high`, or `low` if no float lies between the two."""
    middle = low / 2 + high / 2
    return np.where((middle >= high) | (middle < low), low, middle)
