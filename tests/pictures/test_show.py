"""`show`, and the chart of `explain`."""

import copy
import operator
import pickle
import re
from xml.etree import ElementTree

import lightgbm
import numpy as np
import pandas as pd
import pytest
import sklearn.ensemble
import sklearn.linear_model
import sklearn.tree
import xgboost

import treeplane
from tests.pictures.svg_reading import NAMESPACE, cards_of
from treeplane import DecisionTreeClassifier, DecisionTreeRegressor, explain, show
from treeplane.pictures.notebook.drawing import WIDEST

X = pd.DataFrame({"length": [1.0, 2, 3, 4, 5, 6], "width": [9.0, 7, 8, 1, 2, 9]})
Y = list("aabbbc")
MODEL = DecisionTreeClassifier().fit(X, Y)
FOREST = treeplane.RandomForestRegressor(3, random_state=0).fit(X, X.length)


def read(drawing):
    return ElementTree.fromstring(drawing._repr_svg_().encode())


def texts(drawing):
    return ["".join(text.itertext()) for text in read(drawing).iterfind(".//text", NAMESPACE)]


def words(drawing):
    return " ".join(texts(drawing))


def marked_path(drawing):
    return {key: card for key, card in cards_of(read(drawing)).items() if card.is_lit}


def card_texts(drawing):
    return {key: (card.title, card.lines) for key, card in cards_of(read(drawing)).items()}


def mark(chart, kind):
    return [each for each in chart["marks"] if each["kind"] == kind]


LIBRARIES = {
    "treeplane": lambda: DecisionTreeRegressor(max_depth=4),
    "scikit-learn": lambda: sklearn.tree.DecisionTreeRegressor(max_depth=4, random_state=0),
    "lightgbm": lambda: lightgbm.LGBMRegressor(
        n_estimators=1, learning_rate=1, max_depth=4, min_child_samples=2, verbose=-1, n_jobs=1
    ),
    "xgboost": lambda: xgboost.XGBRegressor(n_estimators=1, max_depth=4, base_score=0, n_jobs=1),
}


@pytest.mark.parametrize("seeds", [2, pytest.param(40, marks=pytest.mark.long)])
@pytest.mark.parametrize("library", LIBRARIES)
def test_the_marked_path_is_the_models_and_each_question_on_it_reads_true(library, seeds):
    for seed in range(seeds):
        random = np.random.RandomState(seed)
        train = (3 * random.randn(60, 2)).round(1 if seed % 2 else 9)
        y = train.sum(axis=1)
        train[random.rand(60) < 0.2 * (seed % 2), 0] = np.nan
        model = LIBRARIES[library]().fit(train, y)
        # The rows lie at the thresholds as they are printed, and just beside them.
        given = (train, y) if seed % 4 < 2 else ()  # with X, thresholds are rounded more
        printed = words(show(model, *given)).replace("−", "-")
        cuts = re.findall(r"x\[(\d)\] [≤<] (\S+)", printed)
        assert cuts
        rows = [[np.nan, 0], [0, np.nan]]
        for column, cut in cuts[:4]:
            for offset in (0, 1e-9, -1e-9, 1e-4):
                rows.append([*train[random.randint(60)]])
                rows[-1][int(column)] = float(cut) + offset
        for row in rows:
            drawing = show(model, *given, row=row)
            path = marked_path(drawing)
            leaf, caption = max(path, key=len), words(drawing).replace("−", "-")
            answer = float(path.pop(leaf).title.replace("−", "-"))
            assert answer == pytest.approx(model.predict(np.array([row]))[0], rel=0.006)
            for key, card in path.items():
                question = " ".join(card.title.replace("−", "-").split())
                column, said_yes = int(question[2]), leaf[len(key)] == "y"
                if np.isnan(row[column]) or "is missing" in question:
                    assert said_yes == (np.isnan(row[column]) and "missing" in question)
                    continue
                _, sign, cut, *_ = question.split()
                printed = re.search(rf"[:,] x\[{column}\] is (\S+)[,.]( |$)", caption)[1]
                for value in (row[column], float(printed)):
                    holds = {"≤": operator.le, "<": operator.lt}[sign](value, float(cut))
                    assert holds == said_yes, (question, value)


@pytest.mark.parametrize(
    "row",
    [5, -1, np.int64(5), [6, 9], X.values[5], X.iloc[5], X.iloc[[5]], {"width": 9, "length": 6}],
)
def test_a_row_is_a_position_or_values(row):
    assert list(marked_path(show(MODEL, X, Y, row=row)).values())[-1].title == "c"


@pytest.mark.parametrize("kind", [dict, pd.Series, lambda row: pd.DataFrame([row])])
def test_a_rows_labels_are_followed_when_the_model_has_no_names(kind):
    model = DecisionTreeClassifier().fit(X.values, Y)
    row = kind({"width": 9, "length": 1})
    for names in {"X": X}, {"feature_names": list(X)}:
        assert list(marked_path(show(model, row=row, **names)).values())[-1].title == "a"
        with pytest.raises(ValueError, match="row must have the columns"):
            show(model, row=kind({"height": 9, "length": 1}), **names)


@pytest.mark.parametrize(("x", "question"), [([43.2, 43.5], "43.35"), ([1.9, 3], "< 2.45")])
def test_x_does_not_round_another_librarys_short_threshold(x, question):
    rows = np.array(x)[:, None]
    model = sklearn.tree.DecisionTreeClassifier().fit(rows, [0, 1])
    assert card_texts(show(model, rows)) == card_texts(show(model))
    assert question in words(show(model, rows))


@pytest.mark.parametrize(
    ("library", "option"),
    [("lightgbm", {"min_data_per_group": 1}), ("xgboost", {"enable_categorical": True})],
)
def test_a_row_takes_the_types_of_a_frame_with_numbered_categories(library, option):
    frame = pd.DataFrame({"class": pd.Categorical([1, 2, 3] * 9), "age": np.arange(27.0)})
    model = LIBRARIES[library]().set_params(**option)
    model.fit(frame, frame["class"] == 2)
    for at in range(3):
        for row in frame.loc[at], [at + 1, at], {"age": at, "class": at + 1}:
            assert texts(show(model, frame, row=row)) == texts(show(model, frame, row=at))


def test_a_boosted_models_captions_give_its_start_and_the_probability():
    model = sklearn.ensemble.GradientBoostingRegressor(n_estimators=1).fit(X, X.length)
    assert "Boosting starts from 3.5 and adds" in words(show(model))
    for y in Y, list("aabbbb"):
        model = sklearn.ensemble.GradientBoostingClassifier(n_estimators=3).fit(X, y)
        share = model.predict_proba(X[2:3])[0, 1]
        assert f"makes its probability {share:.0%}." in words(explain(model, X[2:3]))
    assert f"probability {model.predict_proba(X)[0, 1]:.0%}." in words(explain(model, X[:1]))


def test_a_large_value_keeps_every_digit_before_the_point():
    model = DecisionTreeRegressor().fit([[0], [2e6]], [0, 1])
    assert "x[0] is 1234567." in words(show(model, row=[1234567]))
    assert "x[0] = 1234567" in texts(explain(model, [[1234567]]))


def test_missing_values_are_noticed_in_a_long_table():
    x = np.tile([[1], [np.nan], [np.nan], [3]], (6000, 1))
    model = sklearn.tree.DecisionTreeRegressor().fit(x, x[:, 0] == 3)
    assert "x[0] ≤ 2 or missing" in words(show(model, x))


def test_without_x_the_picture_says_that_missing_values_may_not_be_marked():
    x = np.array([[1], [np.nan], [np.nan], [3]])
    model = sklearn.tree.DecisionTreeRegressor().fit(x, [0, 0, 0, 1])
    assert "give X to see where they go" in words(show(model))
    assert "give X" not in words(show(model, x)) + words(show(MODEL))


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("kind", ["bool", "boolean"])
def test_a_boolean_column_is_asked_about_by_its_values(library, kind):
    frame = pd.DataFrame({"age": 1.0, "paid": pd.Series([False, True] * 5, dtype=kind)})
    model = LIBRARIES[library]().fit(frame, [0, 9] * 5)
    for row, leaf in (0, "ry"), (1, "rn"), ([1, True], "rn"):
        drawing = show(model, frame, row=row)
        assert {"paid is False", "False", "True"} <= set(texts(drawing))
        assert f"The marked row: paid is {leaf == 'rn'}." in words(drawing)
        assert list(marked_path(drawing)) == ["r", leaf]
    assert "paid is 0.3." in words(show(model, frame, row=[1, 0.3]))
    assert {"age = 1", "paid = True"} <= set(texts(explain(model, frame[1:2])))
    rules = treeplane.export_rules(model, X=frame, tree=0).splitlines()
    assert [rule.partition(":")[0] for rule in rules] == ["paid is True", "paid is False"]
    for export in treeplane.export_text, treeplane.export_graphviz:
        assert "paid in {false}" in export(model, X=frame, tree=0)


def test_missing_values_that_only_the_given_rows_have_are_stated_in_exports_and_pictures():
    model = treeplane.DecisionTreeRegressor().fit([[1], [2], [3]], [0, 0, 9])
    for export in treeplane.export_text, treeplane.export_graphviz, treeplane.export_rules:
        assert "or missing" not in export(model)
        assert "or missing" in export(model, X=[[1], [np.nan]])
    assert "or missing" in words(show(model, [[1], [np.nan]]))


def test_a_printed_picture_says_how_to_see_it():
    assert re.search(r"display\(\).*\.save", str(show(MODEL)))


def test_the_picture_says_why_its_chart_is_left_out():
    names, numbers = [f"n{each}" for each in range(21)], list(range(21))
    for model, table, y, reason in [
        (DecisionTreeRegressor(max_depth=1), {"town": names}, numbers, "town has 21 categories"),
        (DecisionTreeClassifier(max_depth=1), {"age": numbers}, names, "y has 21 categories"),
        (DecisionTreeRegressor(), {"age": [-1e308, 1e308]}, [0, 1], "the range of age is too wide"),
    ]:
        drawing = show(model.fit(table, y), table, y)
        assert len(drawing.parts) == 1
        assert f"The chart is left out, because {reason}" in words(drawing)


def test_the_plane_shades_each_point_by_the_trees_answer_even_with_categories():
    random = np.random.RandomState(0)
    table = {"town": random.choice(list("pqrst"), 80), "age": random.rand(80)}
    y = random.randint(0, 3, 80)
    _, plane = show(DecisionTreeClassifier().fit(table, y), table, y).parts
    leaves = [each for each in mark(plane, "regions")[0]["regions"] if not each["cut"]]
    assert sum(len(points["x"]) for points in mark(plane, "points")) == 80
    for points in mark(plane, "points"):
        for x, up in zip(points["x"], points["y"], strict=True):
            under = [
                leaf["colour"]
                for leaf in leaves
                if leaf["box"][0] < x <= leaf["box"][2] and leaf["box"][1] < up <= leaf["box"][3]
            ]
            assert under == [points["colour"]]


def test_the_staircase_is_the_trees_answer_and_its_ring_is_on_the_line():
    x, y = [[1], [2], [3], [4]], [5, 5, 1, 8]
    _, chart = show(DecisionTreeRegressor().fit(x, y), x, y, row=[9]).parts
    (line,), (_, ring) = mark(chart, "line"), mark(chart, "points")
    assert (line["x"][1:-1], line["y"]) == ([2.5, 2.5, 3.5, 3.5], [5, 5, 1, 1, 8, 8])
    assert (ring["x"], ring["y"]) == ([9], [8])
    assert line["x"][-1] > 9


@pytest.mark.parametrize("columns", [["length"], ["length", "width"]])
@pytest.mark.parametrize(
    "rows", [X[:1], X[:0], X * np.nan, X + 100, X * 1e-320, (X - 5) * 4e307, X * 0]
)
def test_leaves_that_no_given_row_reaches_keep_their_training_counts(rows, columns):
    for model, y in ((DecisionTreeClassifier(), Y), (DecisionTreeRegressor(), X.length)):
        model.fit(X[columns], y)
        drawing = show(model, rows[columns], y[: len(rows)])
        cards, unchanged = card_texts(drawing), card_texts(show(model))
        assert cards.keys() == unchanged.keys()
        for key, (title, lines) in cards.items():
            question = title.replace("\n", " ").removesuffix(" or missing")
            assert (question, lines) == unchanged[key]
        assert not re.search(r"nan|inf", drawing._repr_svg_())


@pytest.mark.parametrize("shape", ["chain", "bush"])
def test_a_large_tree_is_folded_to_fit_a_cell_but_the_marked_path_is_whole(shape):
    if shape == "chain":
        x, y = np.arange(60.0)[:, None], np.arange(60) % 2
    else:
        random = np.random.RandomState(0)
        x, y = random.rand(4000, 2), random.randint(0, 3, 4000)
    model = DecisionTreeClassifier().fit(x, y)
    depths = model.tree_.depth[model.apply(x)]
    drawing = show(model, x, y, row=depths.argmax())
    picture = read(drawing)
    assert len(marked_path(drawing)) == depths.max() + 1 > 20
    assert float(picture.get("width")) <= WIDEST
    assert min(float(part.get("font-size", 12)) for part in picture.iter()) >= 11
    folded = words(show(model, x, y))
    assert re.search(r"Not drawn: [\d,]+ more splits", folded)
    for limit in ("1,000 of 4,000 rows", "Only the 1,000 most important splits"):
        assert (limit in folded) == (shape == "bush")


@pytest.mark.parametrize(
    "model",
    [
        treeplane.RandomForestClassifier(4, random_state=0),
        treeplane.BaggingClassifier(n_estimators=4, max_features=1, random_state=0),
        treeplane.AdaBoostClassifier(n_estimators=4, random_state=0),
        treeplane.GradientBoostingClassifier(n_estimators=2),
        sklearn.ensemble.ExtraTreesClassifier(4, random_state=0),
        sklearn.ensemble.GradientBoostingClassifier(n_estimators=2),
    ],
)
def test_tree_picks_a_member(model):
    members = np.array(model.fit(X, Y).estimators_, object).ravel()
    for index, member in enumerate(members):
        drawing = show(model, X, Y, row=0, tree=index)
        assert f"Tree {index}, one of {len(members)}" in texts(drawing)
        cards = cards_of(read(drawing))
        assert len(cards) == member.tree_.node_count
        columns = vars(model).get("estimators_features_", [[0, 1]] * len(members))[index]
        assert cards["r"].title.startswith(X.columns[columns[member.tree_.feature[0]]])
        if "Gradient" in type(model).__name__:
            assert f"by 0.1, to make the score of class {'abc'[index % 3]}." in words(drawing)


def test_xgboosts_tree_shows_its_cover_as_it_has_no_counts():
    model = LIBRARIES["xgboost"]().fit(X, X.length)
    assert cards_of(read(show(model)))["r"].lines[0] == "cover 6"


def test_names_come_from_the_options_or_else_from_a_frame():
    model = sklearn.tree.DecisionTreeClassifier().fit(X.values, Y)
    assert "x[0] ≤ 2.5" in texts(show(model))
    assert "length ≤ 2.5" in texts(show(model, X))
    assert "length = 1" in texts(explain(model, X[:1]))
    assert treeplane.export_rules(model, X=X).startswith("length is ")
    named = explain(model, X[:1], feature_names=["L", "W"], class_names=["p", "q", "r"])
    assert "L = 1" in texts(named)
    assert "class p" in words(named)
    named = show(model, X, Y, feature_names=["L", "W"], class_names=np.array(["p", "q", "r"]))
    assert {"L ≤ 2.5", "W", "p", "■ r"} <= set(texts(named))


@pytest.mark.parametrize("name", ["<b>&amp;", '"/><a x="', "東京 שלום", "\x00\ud800"])
def test_names_stay_text(name, tmp_path):
    table, y = {name: [name, "b"]}, [name, "c"]
    model = DecisionTreeClassifier().fit(table, y)
    shown = name if name.isprintable() else name.encode("unicode_escape").decode()
    for drawing in (show(model, table, y, row=0), explain(model, [[name]]), explain(model, table)):
        drawing.save(tmp_path / "saved.svg")
        picture = ElementTree.parse(tmp_path / "saved.svg").getroot()
        tags = {part.tag.partition("}")[2] for part in picture.iter()}
        assert tags <= {"svg", "g", "rect", "path", "text", "tspan", "title"}
        assert shown in "".join(picture.itertext())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show(DecisionTreeClassifier()), "not fitted"),
        (lambda: show(sklearn.tree.DecisionTreeClassifier()), "not fitted"),
        (lambda: show(sklearn.linear_model.Ridge().fit(X, X.length)), "Ridge"),
        (lambda: show(MODEL, y=Y), "without X"),
        (lambda: show(MODEL, X.values[:, :1]), "X has 1 features"),
        (lambda: show(MODEL, X, Y[1:]), "6 rows but y has 5"),
        (lambda: show(MODEL, X, range(6)), "y holds 0, which is not one of the model's classes"),
        (lambda: show(FOREST, X, Y), "y must hold numbers"),
        (lambda: show(MODEL, row=1), "Give X too"),
        (lambda: show(MODEL, X, row=6), "from 0 to 5"),
        (lambda: show(MODEL, X, row=1.5), "row must be a position"),
        (lambda: show(MODEL, X, row=True), "row must be a position"),
        (lambda: show(MODEL, row=[1]), "row does not fit the model"),
        (lambda: show(MODEL, row=X), "one row, but it has 6"),
        (lambda: show(MODEL, tree=1), "there is only one"),
        (lambda: show(sklearn.tree.DecisionTreeClassifier), "not its class"),
        (lambda: explain(MODEL, X.iloc[0]), r"iloc\[\[0\]\] for one row"),
        (lambda: explain(MODEL, X, feature_names=["a"]), "must contain 2"),
        (lambda: show(FOREST, tree=3), "from 0 to 2"),
        (lambda: show(FOREST, tree="1"), "whole number"),
        (lambda: show(MODEL, feature_names=["a"]), "feature_names must have 2 names"),
        (lambda: show(MODEL, feature_names="ab"), "list of names"),
        (lambda: show(MODEL, class_names=["a"]), "class_names must have 3 names"),
        (lambda: show(FOREST, class_names=["a"]), "predicts numbers"),
        (lambda: show(MODEL).save("tree.png"), "only as SVG"),
    ],
)
def test_bad_input_is_refused_in_plain_words(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_an_explanation_is_still_a_pair():
    result = explain(FOREST, X)
    for each in (result, pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        baseline, contributions = each
        assert isinstance(each, tuple)
        assert baseline + contributions.sum(axis=1) == pytest.approx(FOREST.predict(X))
        assert texts(each) == texts(result)
    pickle.dumps(explain(sklearn.tree.DecisionTreeClassifier().fit(X, Y), X))


def test_the_chart_has_one_rows_contributions_or_the_average_sizes_of_many():
    houses = {"area": ["town", "town", "farm", "farm"], "rooms": [2, 4, 2, 4]}
    model = DecisionTreeRegressor().fit(houses, [30, 40, 10, 20])
    one = explain(model, [["farm", 4]])
    assert {"area = farm", "−10", "rooms = 4", "+5"} <= set(texts(one))
    assert "The baseline is 25. With these contributions, the prediction is 20." in words(one)
    many = explain(model, houses)._repr_picture_()
    assert "over 4 rows. area: 10; rooms: 5." in many["description"]


def test_the_chart_names_what_it_explains():
    assert "the probability of class c is 1." in words(explain(MODEL, X[5:]))
    assert "each class's probability" in words(explain(MODEL, X))
    boosted = treeplane.GradientBoostingClassifier().fit(X, list("aabbbb"))
    assert "the score of class b is −" in words(explain(boosted, X[:1]))
    assert "output 1" in words(explain(DecisionTreeRegressor().fit(X, X), X))
    assert "0 rows" in words(explain(FOREST, X[:0]))


def test_the_smallest_of_many_columns_share_a_bar():
    x = np.random.RandomState(0).rand(50, 30)
    result = explain(DecisionTreeRegressor().fit(x, x.sum(axis=1)), x[:1])
    assert "sum of 19 other columns" in texts(result)
    ends = [end for bars in mark(result._repr_picture_(), "boxes") for end in bars["x2"]]
    assert sum(ends) == pytest.approx(result[1].sum())
