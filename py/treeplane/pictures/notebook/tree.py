"""`show`: one tree of a model, with a row's path, and a chart beside it."""

from collections.abc import Callable, Sequence
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np

from treeplane.engine import Tree
from treeplane.engine.arrays import Array
from treeplane.engine.explanation import rounded_value, value_text
from treeplane.engine.export.given_rows import with_booleans, with_margins
from treeplane.engine.export.names import column_names, known_names
from treeplane.engine.export.svg import NOTEBOOK_WIDTH
from treeplane.engine.inputs.tables import boolean_columns
from treeplane.pictures import Diagram, diagram, number
from treeplane.pictures.card_titles import without_middle
from treeplane.pictures.notebook.beside import CannotDraw, Scene, chart_beside
from treeplane.pictures.notebook.drawing import WIDEST, Drawing
from treeplane.pictures.notebook.member import Member, member_of
from treeplane.pictures.notebook.rows import checked_names, read_row, read_targets, row_at
from treeplane.pictures.svg import fold_to_fit
from treeplane.pictures.svg.chart import chart_width

DIGITS, ALL_DIGITS = 6, 17  # significant digits of a row's value
LONGEST_NAME = 36  # letters, in a title or a caption


def show(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    row: Any = None,
    tree: int = 0,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
) -> Drawing:
    """Draw a fitted tree. End a notebook's cell with the result, or call its `save("tree.svg")`.

    model           A tree, a forest or boosting, from Treeplane, scikit-learn, LightGBM or XGBoost.
    X, y            Rows and their targets. With two columns they are drawn on the plane beside the
                    tree, and with one column on its staircase. A DataFrame supplies the names.
    row             A row whose path is marked: its position in X, or its values.
    tree            Which tree of a forest or of boosting to draw, counted from 0.
    feature_names   A name for each column.
    class_names     A name for each class, in the order of the model's `classes_`.

    The counts in the tree are those of the training rows. A large tree is folded to its most
    important splits, but the path of `row` is always drawn whole.
    """
    member = member_of(model, tree, X)
    drawn, schema = member.tree, member.tree.schema
    if X is None and y is not None:
        raise ValueError("y was given without X. Give both, as in show(model, X, y).")
    cells = None if X is None else schema.encode(X)
    targets = None
    if cells is not None and y is not None:
        targets = read_targets(y, len(cells), member.classes, drawn.node_values.shape[1])

    names = column_names(schema, X)
    namings = [names] if known_names(schema, X) else []
    if feature_names is not None:
        names = checked_names("feature_names", feature_names, len(names))
        namings.append(names)
    marked = None
    if isinstance(row, Integral) and not isinstance(row, bool):
        marked = row_at(int(row), cells).astype(float)
    elif row is not None:
        marked = read_row(row, schema, X, namings).astype(float)
    classes = _class_names(member, class_names)

    if cells is not None and len(cells):
        drawn = with_booleans(with_margins(drawn, cells), _booleans(X, marked))
    beside, note = None, ""
    if X is None and schema.is_converted and (drawn.missing_go_to_left & ~drawn.saw_missing).any():
        note = "If the data has missing values, give X to see where they go."
    if cells is not None and len(names) <= 2:
        target = without_middle(str(getattr(y, "name", None) or "y"), LONGEST_NAME)
        is_boosted = member.rate is not None
        cells = cells.astype(float)
        scene = Scene(drawn, names, classes, cells, targets, target, marked, is_boosted)
        try:
            beside = chart_beside(scene)
        except CannotDraw as reason:
            note = f"The chart is left out, because {reason}."
    diagram_with = _diagrams(member._replace(tree=drawn), names, classes, marked, note)
    folded = fold_to_fit(diagram_with, NOTEBOOK_WIDTH)
    if beside is None:
        return Drawing([folded], classes if drawn.classifies else ())
    # A tree that fits whole stays whole, even if the chart must then go below it.
    if len(folded["nodes"]) < drawn.node_count:
        folded = fold_to_fit(diagram_with, WIDEST - chart_width(beside))
    return Drawing([folded, beside], classes if drawn.classifies or y is not None else ())


def _booleans(X: Any, row: Array | None) -> list[int]:
    """The boolean columns of X, except any in which the marked row has some other number."""
    columns = boolean_columns(X)
    if row is None:
        return columns
    return [column for column in columns if row[column] in (0, 1) or np.isnan(row[column])]


def _class_names(member: Member, names: Any) -> list[str]:
    if names is None:
        return [str(label) for label in member.classes or ()]
    if member.classes is None:
        raise ValueError("class_names was given, but this model predicts numbers, not classes.")
    return checked_names("class_names", names, len(member.classes))


def _diagrams(
    member: Member, features: list[str], classes: list[str], row: Array | None, note: str
) -> Callable[[int], Diagram]:
    """A function that gives the tree's diagram with at most so many splits, and a last `note`."""
    tree = member.tree
    title = f"Tree {member.position}, one of {member.trees:,}" if member.trees > 1 else "The tree"
    captions = []
    if member.rate is not None:
        times = "" if member.rate == 1 else f", each multiplied by {number(member.rate)},"
        total = "the prediction"
        if member.scored_class is not None:
            name = without_middle(classes[member.scored_class], LONGEST_NAME)
            total = f"the score of class {name}"
        start = f"starts from {number(member.start)} and " if member.start else ""
        captions.append(f"Boosting {start}adds up its trees' numbers{times} to make {total}.")
    leaf = None
    questions: dict[int, str] = {}
    if row is not None:
        leaf = int(tree.apply_encoded(row[None])[0])
        questions, values = _path_in_words(tree, features, row, leaf)
        captions.append(f"The marked row: {', '.join(values)}." if values else "")

    def question(node: int) -> str:
        return questions.get(node) or tree.condition(node).describe(features[tree.feature[node]])

    return cache(
        lambda splits: diagram(
            tree,
            features,
            classes if tree.classifies else None,
            focus=leaf,
            title=title,
            caption=" ".join(filter(None, [*captions, note])),
            most_splits=splits,
            question=question,
        )
    )


def _path_in_words(
    tree: Tree, features: list[str], row: Array, leaf: int
) -> tuple[dict[int, str], list[str]]:
    """The question of each node above `leaf`, and the row's values that they ask about.

    Thresholds and values are rounded, but never so far that the row seems to go the wrong way.
    """
    rounded = np.array([rounded_value(value, DIGITS) for value in row])
    digits = DIGITS
    if tree.apply_encoded(rounded[None])[0] != leaf:
        rounded, digits = row, ALL_DIGITS
    questions, values = {}, {}
    for node in dict.fromkeys(tree.ancestors(np.array([leaf]), tree.depth[leaf])[:-1, 0].tolist()):
        column = int(tree.feature[node])
        condition = tree.condition(node).true_of(np.array([row[column], rounded[column]]))
        questions[node] = condition.describe(features[column])
        texts = features[column], value_text(tree.schema, column, row[column], digits)
        values[column] = " is ".join(without_middle(text, LONGEST_NAME) for text in texts)
    return questions, list(values.values())
