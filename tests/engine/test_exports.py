import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import sklearn.tree

from tests.engine.naive import every_task, make_data, tree_model
from treeplane import (
    BaggingRegressor,
    DecisionTreeClassifier,
    RandomForestClassifier,
    export_graphviz,
    export_python,
    export_text,
)

AWKWARD = ['say "hi"', "back\\slash\\", "<b>&amp;</b>", "two\nlines", "'''); 1/0 #", "é\x00{x}"]


def as_function(model, **options):
    exec(export_python(model, **options), names := {})
    return names["predict"]


def with_edge_rows(model, X):
    """X, and copies of its rows that sit on each threshold and just above it."""
    tree, rows = model.tree_, list(X)
    for index, row in enumerate(X):
        for node in tree.path(row)[:-1][index % 2 :: 2]:
            if np.isfinite(cut := tree.threshold[node]):
                for value in (cut, np.nextafter(cut, np.inf)):
                    rows.append(row.copy())
                    rows[-1][tree.feature[node]] = float(value)
    return np.array(rows)


def holds(condition, row):
    name, rule = re.fullmatch(r"\D+(\d+)\]? (.*)", condition).groups()
    value = row[int(name)]
    if value != value:
        return rule.endswith(("is missing", "or missing"))
    rule = rule.removesuffix(" or missing")
    if rule.startswith("in "):
        return value in json.loads(f"[{rule[4:-1]}]")
    return rule.startswith("<=") and value <= float(rule[2:])


@every_task
def test_the_python_function_predicts_exactly_as_the_tree_does(criterion, classes):
    model = tree_model(criterion).fit(*make_data(0, classes, missing=0.1, categories=5))
    X = with_edge_rows(model, make_data(1, classes, missing=0.2, categories=7).X)
    assert list(map(as_function(model), X)) == model.predict(X).tolist()


@every_task
def test_the_text_and_the_dot_lead_each_row_to_the_trees_own_leaf(criterion, classes):
    model = tree_model(criterion).fit(*make_data(0, classes, missing=0.1, categories=5))
    X = with_edge_rows(model, make_data(1, classes, missing=0.2, categories=7).X)
    lines = [line.split("|--- ") for line in export_text(model).splitlines()]
    dot = export_graphviz(model).replace('\\"', '"')
    labels = re.findall(r'^\d+ \[label="(.*?)\\n', dot, re.MULTILINE)
    edges = [tuple(map(int, edge)) for edge in re.findall(r"(\d+) -> (\d+)", dot)]
    for row, leaf, predicted in zip(X, model.apply(X), model.predict(X), strict=True):
        asked = model.tree_.path(row)[:-1]
        if (pd.isna(row[model.tree_.feature[asked]]) & ~model.tree_.saw_missing[asked]).any():
            continue  # a gap where training had none joins the larger side, which goes unsaid
        at = node = 0
        while lines[at][1].startswith("feature"):
            if not holds(lines[at][1], row):
                at = next(i for i in range(at + 1, len(lines)) if lines[i][0] == lines[at][0])
            at += 1
        assert float(lines[at][1].split(": ")[1].strip("[]")) == predicted
        while children := [child for parent, child in edges if parent == node]:
            node = children[not holds(labels[node], row)]
        assert node == leaf


@pytest.mark.parametrize(("criterion", "classes"), [("gini", 3), ("squared_error", 0)])
def test_text_and_dot_read_as_scikit_learns_do(criterion, classes):
    data = make_data(2, classes, 300)
    ours = tree_model(criterion, max_depth=3, min_samples_leaf=20).fit(*data)
    theirs = tree_model(criterion, sklearn.tree, max_depth=3, min_samples_leaf=20).fit(*data)
    named = {"feature_names": list("abcde"), "class_names": list("xyz") if classes else None}
    for options in (
        {"max_depth": 9},
        {"max_depth": 1, "spacing": 2, "show_weights": True, **named},
    ):
        expected = sklearn.tree.export_text(theirs, decimals=3, **options)
        assert export_text(ours, decimals=3, **options) == expected
    for options in (
        {},
        {"max_depth": 1, "rounded": True, "rotate": True, "node_ids": True, **named},
        {"label": "root", "impurity": False, "proportion": True, "fontname": "serif"},
    ):
        expected = sklearn.tree.export_graphviz(theirs, precision=3, **options)
        expected = re.sub(r"\.0(?=[],])", "", expected) if "proportion" not in options else expected
        assert export_graphviz(ours, precision=3, **options) == expected


@pytest.mark.parametrize("options", [{"max_features": 2}, {"bootstrap_features": True}])
def test_a_bagged_tree_is_exported_with_the_columns_of_the_whole_model(options):
    X = np.random.RandomState(0).rand(40, 4)
    model = BaggingRegressor(n_estimators=4, random_state=0, **options).fit(X, X[:, 3])
    for index, member in enumerate(model.estimators_):
        columns = model.estimators_features_[index]
        names = [f"feature_{column}" for column in columns]
        assert export_text(model, tree=index) == export_text(member, names)
        predict = as_function(model, tree=index)
        assert list(map(predict, X)) == member.predict(X[:, columns]).tolist()


def test_dot_goes_to_a_path_or_an_open_file(tmp_path):
    model = DecisionTreeClassifier().fit({"größe": [1, 2]}, [0, 1])
    export_graphviz(model, file := io.StringIO())
    export_graphviz(model, tmp_path / "tree.dot")
    assert file.getvalue() == (tmp_path / "tree.dot").read_text("utf-8") == export_graphviz(model)
    assert "größe <= 1.5" in file.getvalue()


@pytest.mark.parametrize("text", AWKWARD)
def test_names_labels_and_categories_stay_text(text):
    frame = pd.DataFrame({text: [text, "plain", "plain"]})
    model = DecisionTreeClassifier().fit(frame, [text, "other", "other"])
    assert as_function(model)({text: text}) == text
    assert export_text(model).count("\n") == 4
    shown = text.replace("\n", "\\n").replace("\x00", "\\x00")
    assert shown in list(ElementTree.fromstring(model._repr_svg_()).itertext())
    if shutil.which("dot"):
        dot = export_graphviz(model, class_names=True, filled=True, leaves_parallel=True)
        svg = subprocess.check_output(["dot", "-Tsvg"], input=dot.encode())
        assert f"class = {shown}" in list(ElementTree.fromstring(svg).itertext())


def test_the_python_function_takes_dates_gaps_and_float32():
    frame = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-01-03", None, "2024-01-04", "2024-01-04", "2024-01-04"]),
            "size": np.nextafter(np.float32(1), np.float32([1, 1, 1, 2, 2])),
            "zone": pd.Categorical([3, 3, 3, 3, None]),
        }
    )
    predict = as_function(DecisionTreeClassifier().fit(frame, list("abcde")))
    assert [predict(row) for row in frame.to_dict("records")] == list("abcde")
    assert [predict(row) for row in frame.itertuples(index=False)] == list("abcde")


def test_a_notebook_shows_the_best_splits_of_a_fitted_tree():
    model = DecisionTreeClassifier()
    assert model._repr_svg_() is None
    svg = model.fit(*make_data(3, 3, 200))._repr_svg_()
    drawn = svg.count(">gain ")
    assert f"Not drawn: {model.get_n_leaves() - 1 - drawn} more splits." in svg


def test_exports_refuse_what_they_cannot_show():
    X, y = [[0], [1]], [0, 1]
    for export in (export_text, export_graphviz, export_python):
        with pytest.raises(ValueError, match="not fitted"):
            export(DecisionTreeClassifier())
        with pytest.raises(TypeError, match="pick one of its estimators_"):
            export(RandomForestClassifier(1).fit(X, y))
        with pytest.raises(ValueError, match="feature_names must contain 1"):
            export(DecisionTreeClassifier().fit(X, y), feature_names=["a", "b"])


@pytest.mark.parametrize("name", ["class", "missing", "float", "COLUMNS"])
def test_a_function_name_that_would_break_the_exported_code_is_refused(name):
    model = DecisionTreeClassifier().fit([[1], [2]], [0, 1])
    with pytest.raises(ValueError, match="function_name"):
        export_python(model, function_name=name)


def test_dot_refuses_a_negative_depth():
    model = DecisionTreeClassifier().fit([[1], [2]], [0, 1])
    with pytest.raises(ValueError, match="max_depth"):
        export_graphviz(model, max_depth=-2)
