"""A tree as rules in words, such as "sex is female and age is over 9: 95% survived (170 rows)"."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.conditions import Condition
from treeplane.engine.export.given_rows import tree_to_export
from treeplane.engine.export.names import class_names_of, column_names, one_line
from treeplane.engine.export.numbers import means, short_mean, short_percent
from treeplane.engine.export.thresholds import roundest_threshold
from treeplane.engine.foreign import one_tree
from treeplane.engine.inputs import dates
from treeplane.engine.inputs.features import UNSEEN
from treeplane.engine.tree import LEAF, Tree

FEW_VALUES = 6  # a column with at most this many whole numbers is described by its values
SHORT_LIST = 3  # this many values or categories are easier to read than any other description
FIRST_ROWS = 100  # enough to see quickly that most columns have many values

Path = list[tuple[int, bool]]  # splitting nodes, each with the answer to its question
Answers = list[tuple[Condition, bool]]  # the same, with each node's condition


class Rule(NamedTuple):
    """`when` describes, in words, the rows that reach `node`."""

    node: int
    when: str


class Wording:
    """Describes a tree's paths in words that are true of the training rows, and of the rows of `X`.

    names          The names of the columns.
    X              Encoded rows. No rounded threshold moves one of them to the other side.
    write          Takes a column's number and one of its values, and gives the value's text.
                   A date is given in days.
    time_columns   The numbers of the columns that hold times, in seconds.
    private        By column, the categories that are named only where a question names them.
    """

    def __init__(
        self,
        tree: Tree,
        names: Sequence[str],
        X: Array | None = None,
        *,
        write: Callable[[int, float], str] | None = None,
        time_columns: Sequence[int] = (),
        private: Mapping[int, set[Any]] | None = None,
    ) -> None:
        self.tree = tree
        self.names = names
        self.X = np.zeros((0, tree.n_features)) if X is None else X
        self.write = write or self._write_plainly
        self.time_columns = time_columns
        self.private = private or {}
        self.conditions: dict[int, Condition] = {}  # by node, with rounded thresholds
        self.nodes_with_unseen: set[int] = set()  # reached by a category that is new to the tree
        self.few_values: dict[int, list[float]] = {}  # by column; empty if it has many values

        rows_at = {0: np.arange(len(self.X))}
        for node in np.flatnonzero(~tree.is_leaf).tolist():
            rows, condition = rows_at.pop(node), tree.condition(node)
            values = self.X[rows, condition.feature]
            yes = tree.conditions.hold(np.full(len(rows), node), values, True)
            rows_at[node + 1], rows_at[int(tree.children_right[node])] = rows[yes], rows[~yes]
            self._record(node, condition, values)

    def _record(self, node: int, condition: Condition, values: Array) -> None:
        """Keep what is needed to describe a node's question. `values` are those that reach it."""
        known, column = values[~np.isnan(values)], condition.feature
        if self.tree.schema.is_converted:  # its training rows are unknown, so it has no margin
            condition = condition._replace(margin=0.0).true_of(known)
        self.conditions[node] = condition._replace(
            threshold=roundest_threshold(condition, known, column in self.time_columns),
            saw_missing=condition.saw_missing or len(known) < len(values),
        )
        if condition.categories and (UNSEEN in known or not self.tree.schema.lists_all(column)):
            self.nodes_with_unseen.add(node)
        if condition.threshold is not None and column not in self.few_values:
            self.few_values[column] = [] if condition.is_date else _few_values(self.X[:, column])

    def rules(self) -> list[Rule]:
        """One rule for each leaf, or for a whole branch if all its leaves give the same answer.

        The rules with the most rows come first. For a regression tree, the highest answers do.
        """
        tree, ends, is_leaf = self.tree, self.tree.ends(), self.tree.is_leaf
        answers = tree.predictions.reshape(tree.node_count, -1)
        rules = []
        stack: list[tuple[int, Path]] = [(0, [])]
        while stack:
            node, path = stack.pop()
            branch = slice(node, ends[node])
            leaf_answers = answers[branch][is_leaf[branch]]
            if (leaf_answers == leaf_answers[0]).all():
                rules.append(Rule(node, self.describe(path)))
            else:
                stack.append((int(tree.children_right[node]), [*path, (node, False)]))
                stack.append((node + 1, [*path, (node, True)]))
        rank = tree.n_node_samples if tree.classifies else answers[:, 0]
        return sorted(rules, key=lambda rule: -rank[rule.node])

    def describe(self, path: Path) -> str:
        """The rows that take a path, in words. All questions about one column make one clause."""
        by_column: dict[int, Path] = {}
        for node, yes in path:
            by_column.setdefault(self.conditions[node].feature, []).append((node, yes))
        clauses = [
            f"{self.names[column]} is {self._describe_column(column, steps)}"
            for column, steps in by_column.items()
        ]
        return " and ".join(clauses) or "any row"

    def _describe_column(self, column: int, path: Path) -> str:
        """The values of one column that take a path whose questions are all about that column."""
        answers = [(self.conditions[node], yes) for node, yes in path]
        if any(yes and _asks_if_missing(condition) for condition, yes in answers):
            return "missing"
        if self.tree.schema.categories[column] is None:
            text = self._describe_range(column, answers)
        else:
            has_unseen = any(node in self.nodes_with_unseen for node, _ in path)
            text = self._describe_categories(column, answers, has_unseen)
        takes_missing = all(condition.missing == yes for condition, yes in answers)
        if not text:
            return "missing" if takes_missing else "not missing"
        saw_missing = any(condition.saw_missing for condition, _ in answers)
        return f"{text} (or missing)" if takes_missing and saw_missing else text

    def _describe_range(self, column: int, answers: Answers) -> str:
        """Such as "over 3 but at most 7", or "1 or 2". It is empty if there is no threshold."""
        cuts = [(each.threshold, yes) for each, yes in answers if each.threshold is not None]
        if not cuts:
            return ""
        low = max((cut for cut, yes in cuts if not yes), default=-inf)
        high = min((cut for cut, yes in cuts if yes), default=inf)
        inside = [value for value in self.few_values[column] if low < value <= high]
        if 0 < len(inside) <= SHORT_LIST:
            return _alternatives([self.write(column, value) for value in inside])
        is_date = column in self.tree.schema.dates
        words = ("after", "on or before") if is_date else ("over", "at most")
        # Of two questions with one threshold, the first was checked against more rows.
        asked = {each.threshold: each for each, _ in reversed(answers)}
        limits = []
        for word, strict_word, limit in zip(words, ("at least", "under"), (low, high), strict=True):
            if abs(limit) < inf:
                cut, is_strict = asked[limit].as_written()
                limits.append(f"{strict_word if is_strict else word} {self.write(column, cut)}")
        return " but ".join(limits)

    def _describe_categories(self, column: int, answers: Answers, has_unseen: bool) -> str:
        """Such as "red or blue", or "neither red nor blue". It is empty for all or for none."""
        known = inside = self.tree.schema.categories[column] or []
        for condition, yes in answers:
            named = set(condition.categories)
            inside = [category for category in inside if (category in named) == yes]
        if len(inside) == len(known) and not has_unseen:
            return ""
        # An unseen category answers no to every question, so only "not ..." can describe it.
        can_list = not has_unseen and self.private.get(column, set()).isdisjoint(inside)
        is_short = len(inside) <= max(len(known) / 2, SHORT_LIST)
        if (can_list and is_short) or any(yes for _, yes in answers):
            return _alternatives([_visible(category) for category in inside])
        included = set(inside)
        outside = [_visible(category) for category in known if category not in included]
        if len(outside) == 1:
            return f"not {outside[0]}"
        return f"neither {_alternatives(outside, 'nor')}"

    def _write_plainly(self, column: int, value: float) -> str:
        is_date = column in self.tree.schema.dates
        return dates.iso(value) if is_date else repr(value).removesuffix(".0")


def _asks_if_missing(condition: Condition) -> bool:
    return condition.threshold is None and not condition.categories


def _visible(name: Any) -> str:
    """The text of a category or a class. One that is empty or only spaces is put in quotes."""
    text = str(name)
    return text if text.strip() else f'"{text}"'


def _alternatives(choices: list[str], conjunction: str = "or") -> str:
    """Such as "a, b or c"."""
    if len(choices) < 2:
        return "".join(choices)
    return f"{', '.join(choices[:-1])} {conjunction} {choices[-1]}"


def _few_values(column: Array) -> list[float]:
    """A column's distinct values, if they are a few whole numbers. Otherwise an empty list."""
    known = column[~np.isnan(column)]
    if len(set(known[:FIRST_ROWS].tolist())) > FEW_VALUES or (known % 1).any():
        return []
    values = sorted(set(known.tolist()))
    return values if len(values) <= FEW_VALUES else []


def answer_at(tree: Tree, node: int) -> Any:
    """The answer of the rule at `node`, which is the answer of every leaf below that node."""
    return tree.predictions_at(_first_leaf(tree, node))


def _first_leaf(tree: Tree, node: int) -> int:
    while tree.children_left[node] != LEAF:
        node += 1
    return node


def sentence(
    tree: Tree, rule: Rule, classes: Sequence[Any] | None, write: Callable[[float], str]
) -> str:
    """A rule with its answer and its number of rows. `write` gives the text of a mean."""
    if classes is None:
        outcome = f"{', '.join(map(write, means(tree, _first_leaf(tree, rule.node))))} on average"
    else:
        answer = answer_at(tree, rule.node)
        share, name = short_percent(tree.node_values[rule.node, answer]), _visible(classes[answer])
        # "80% 1" would be read as one number, so it is written "80% are 1".
        outcome = f"{share} {name}" if name[0].isalpha() else f"{share} are {name}"
    rows = int(tree.n_node_samples[rule.node])
    noun = "row" if rows == 1 else "rows"
    cover = f"cover {short_mean(tree.weighted_n_node_samples[rule.node])}"
    size = f"{rows:,} {noun}" if tree.counts_rows else cover
    return one_line(f"{rule.when}: {outcome} ({size})")


def export_rules(
    decision_tree: Any,
    feature_names: Sequence[str] | None = None,
    *,
    class_names: Sequence[Any] | None = None,
    X: Any = None,
    tree: int | None = None,
) -> str:
    """A fitted decision tree as text for people to read, with one line for each rule.

    Thresholds are rounded, but they divide the training rows just as the exact ones do. If `X` is
    given, they also divide its rows in the same way, and a column with a few whole numbers has its
    values listed. `feature_names` and `class_names` replace the names seen at fit.

    The model may be from scikit-learn, LightGBM or XGBoost. `tree` picks one tree of an ensemble.
    """
    model = one_tree(decision_tree, tree, X)
    nodes, cells = tree_to_export(model.tree_, X)
    names = column_names(nodes.schema, X, feature_names, "feature_{}")
    classes = class_names_of(model, class_names)
    rules = Wording(nodes, names, cells).rules()
    return "".join(f"{sentence(nodes, rule, classes, short_mean)}\n" for rule in rules)
