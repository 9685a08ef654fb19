"""A tree as a Python function that needs nothing installed."""

from collections.abc import Sequence
from keyword import iskeyword
from math import inf, isfinite
from typing import Any

from treeplane.engine.conditions import Condition
from treeplane.engine.export.names import class_names_of, feature_names_of
from treeplane.engine.foreign import one_tree
from treeplane.engine.inputs.dates import iso
from treeplane.engine.tree import Tree

DEEPEST_NESTING = 40  # Python refuses code that is indented 100 times
# The names that the exported code uses. A function with one of these names would hide it.
NAMES_IN_USE = {
    *("COLUMNS", "UTC", "datetime", "days", "missing", "nan", "timedelta"),
    *("dict", "float", "int", "isinstance", "repr", "str", "zip"),
}

DAYS = '''from datetime import UTC, datetime, timedelta
from math import nan


def days(date):
    """Since 1970, which is how the tree holds a date."""
    date = datetime.fromisoformat(str(date))
    date = date.replace(tzinfo=date.tzinfo or UTC)
    return (date - datetime(1970, 1, 1, tzinfo=UTC)) / timedelta(days=1)

'''

START = '''
# Each column's name, and what turns one of its values into the kind that the tree compares.
COLUMNS = {{
{columns}
}}


def missing(value):
    return value is None or repr(value) == "<NA>" or value != value


def {function}(row):
    """`row` holds a value for each of COLUMNS: in that order, or by name in a dict."""
    values = [row[name] for name in COLUMNS] if isinstance(row, dict) else row
    x = {{
        name: nan if missing(value) else read(value)
        for (name, read), value in zip(COLUMNS.items(), values, strict=True)
    }}'''

LARGEST_IN_FLOAT32 = 2**24  # a float32 holds every whole number up to this
AS_FLOAT32 = '''from fractions import Fraction
from math import nan
from numbers import Integral


def as_float32(integer):
    """LightGBM casts an array of integers to float32, which keeps only 24 binary digits."""
    step = 2 ** max(int(integer).bit_length() - 24, 0)
    return round(Fraction(int(integer), step)) * step

'''
ROUNDING = """\
    if not isinstance(row, dict) and all(isinstance(value, Integral) for value in row):
        x = dict(zip(COLUMNS, map(as_float32, row)))"""
NAMES_FOR_ROUNDING = {"Fraction", "Integral", "all", "as_float32", "map", "max", "round"}


def export_python(
    decision_tree: Any,
    feature_names: Sequence[str] | None = None,
    *,
    class_names: Sequence[Any] | None = None,
    function_name: str = "predict",
    tree: int | None = None,
) -> str:
    """A fitted decision tree as the source of a Python function, `predict(row)`.

    The function needs only the standard library, and predicts just as the tree does. `row` is a
    list of values, or a dict from column names to values. `feature_names` and `class_names` replace
    the names seen at fit, and `function_name` renames the function.

    The model may be from scikit-learn, LightGBM or XGBoost. `tree` picks one tree of an ensemble.
    """
    model = one_tree(decision_tree, tree)
    nodes = model.tree_.as_edited()
    names = feature_names_of(nodes, feature_names, "feature_{}")
    if len(set(names)) < len(names):
        raise ValueError("feature_names must all differ.")
    if not function_name.isidentifier() or iskeyword(function_name):
        raise ValueError(f"function_name must be a Python name, got {function_name!r}.")
    is_rounding = _depends_on_rounding(nodes)
    if function_name in NAMES_IN_USE or (is_rounding and function_name in NAMES_FOR_ROUNDING):
        raise ValueError(f"function_name cannot be {function_name!r}, which the code itself uses.")
    classes = class_names_of(model, class_names)
    readers = [
        str if column in nodes.schema.blank else _reader(categories)
        for column, categories in enumerate(nodes.schema.categories)
    ]
    columns = [
        f"    {name!r}: {'days' if column in nodes.schema.dates else read.__name__},"
        for column, (name, read) in enumerate(zip(names, readers, strict=True))
    ]
    imports = DAYS if nodes.schema.dates else "from math import nan\n"
    lines = [START.format(columns="\n".join(columns), function=function_name)]
    if is_rounding:
        imports = AS_FLOAT32
        lines.append(ROUNDING)

    # Each branch ends in a return, so only one side of a question needs indenting. In a very deep
    # tree that is the smaller side, which keeps the nesting shallow.
    ends, very_deep = nodes.ends(), nodes.max_depth > DEEPEST_NESTING
    is_leaf, to_write = nodes.is_leaf, [(0, "    ")]
    while to_write:
        node, indent = to_write.pop()
        if is_leaf[node]:
            answer = nodes.predictions_at(node).tolist()
            if classes is not None:
                answer = classes[answer]
                answer = answer if type(answer) in (bool, int, float, bytes) else str(answer)
            lines.append(f"{indent}return {answer!r}")
            continue
        condition = nodes.condition(node)
        test = _test(condition, f"x[{names[condition.feature]!r}]", readers[condition.feature])
        inner, outer = node + 1, int(nodes.children_right[node])
        if very_deep and outer - inner > ends[node] - outer:
            inner, outer, test = outer, inner, f"not ({test})"
        lines.append(f"{indent}if {test}:")
        if condition.is_date and condition.threshold is not None:
            lines[-1] += f"  # {iso(condition.threshold)}"
        to_write += [(outer, indent), (inner, indent + "    ")]
    return imports + "\n".join(lines) + "\n"


def _depends_on_rounding(tree: Tree) -> bool:
    """Whether LightGBM's cast of integers to float32 can move one across a threshold."""
    sizes = abs(tree.threshold)
    return tree.schema.casts_arrays() and any((sizes >= LARGEST_IN_FLOAT32) & (sizes < inf))


def _reader(categories: list[Any] | None) -> type:
    """A type whose values Python can write down, and that keeps the column's values apart."""
    if categories is None or all(isinstance(each, float) for each in categories):
        return float
    return int if all(isinstance(each, int) for each in categories) else str


def _test(condition: Condition, value: str, read: type) -> str:
    """The condition as a Python expression. `value` is the expression for the row's value."""
    tests = []
    if condition.categories:
        tests.append(
            f"{value} in {{{', '.join(repr(read(each)) for each in condition.categories)}}}"
        )
    elif condition.threshold is not None:
        cut = condition.threshold  # an edit can make it infinite, which has no literal
        tests.append(f"{value} <= {cut!r}" if isfinite(cut) else f"{value} <= float('{cut}')")
    if condition.missing:
        tests.append(f"missing({value})")
    return " or ".join(tests)
