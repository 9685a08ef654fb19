"""The options of other libraries that change a prediction are either followed or refused."""

import pickle
import re
import subprocess
import sys

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy import sparse
from sklearn import ensemble, linear_model, model_selection, pipeline, tree

from tests.engine.other_libraries import (
    CODES,
    ORDERED,
    PANDAS,
    answers,
    light_gbm,
    scikit_learn,
    table,
    xg_boost,
)
from treeplane import explain, export_graphviz, export_python, export_rules, export_text
from treeplane.engine import as_treeplane, describe
from treeplane.engine.export.given_rows import with_margins
from treeplane.engine.foreign import one_tree


def expect_same(model, X):
    np.testing.assert_allclose(
        answers(as_treeplane(model, X), X), answers(model, X), atol=1e-5, equal_nan=False
    )


def squared_error(y, predictions):
    return predictions - y, np.ones(len(y))


# What the error must name, a model, and its number of classes.
REFUSED = [
    ("init=", scikit_learn("GradientBoosting", init=linear_model.Ridge(), n_estimators=1), 0),
    ("exponential", scikit_learn("GradientBoosting", loss="exponential", n_estimators=1), 2),
    ("poisson", scikit_learn("HistGradientBoosting", loss="poisson", max_iter=1), 0),
    ("linear_tree", light_gbm(linear_tree=True), 0),
    ("zero_as_missing", light_gbm(zero_as_missing=True), 0),
    ("pred_early_stop", light_gbm(pred_early_stop=True), 2),
    ("tweedie", light_gbm(objective="tweedie"), 0),
    ("regression sqrt", light_gbm(reg_sqrt=True), 0),
    ("sigmoid:2", light_gbm(sigmoid=2), 2),
    ("multiclassova", light_gbm(objective="multiclassova"), 3),
    ("'regression'", light_gbm(objective="regression"), 2),
    ("custom", light_gbm(objective=squared_error), 0),
    ("gblinear", xg_boost(booster="gblinear", max_depth=None), 0),
    ("missing=0", xg_boost(missing=0), 0),
    ("count:poisson", xg_boost(objective="count:poisson"), 0),
    ("binary:hinge", xg_boost(objective="binary:hinge"), 2),
    ("binary:logitraw", xg_boost(objective="binary:logitraw"), 2),
    ("custom", xg_boost(objective=squared_error), 2),
    ("several outputs", xg_boost(objective="reg:quantileerror", quantile_alpha=[0.1, 0.9]), 0),
    ("multi_output_tree", xg_boost(multi_strategy="multi_output_tree"), 3),
]


@pytest.mark.parametrize(("reason", "fit", "classes"), REFUSED, ids=[each[0] for each in REFUSED])
def test_a_model_with_no_exact_equal_is_refused_by_name(reason, fit, classes):
    X, y = table(0, classes, rows=60)
    model = fit(X, abs(y), classes, 0)
    with pytest.raises(ValueError, match=f"convert this {type(model).__name__} exactly.*{reason}"):
        explain(model, X)


FOLLOWED = [
    (scikit_learn("DecisionTree", criterion="absolute_error"), 0),
    (scikit_learn("DecisionTree", criterion="poisson"), 0),
    (scikit_learn("DecisionTree", class_weight={"a": 0, "b": 1, "c": 5}, max_depth=2), 3),
    (scikit_learn("RandomForest", n_estimators=2, class_weight="balanced_subsample"), 3),
    (scikit_learn("GradientBoosting", loss="huber", n_estimators=2), 0),
    (scikit_learn("GradientBoosting", loss="quantile", n_estimators=2), 0),
    (scikit_learn("GradientBoosting", n_iter_no_change=1, learning_rate=1), 2),
    (scikit_learn("HistGradientBoosting", loss="absolute_error", max_iter=2), 0),
    (scikit_learn("HistGradientBoosting", class_weight="balanced", max_iter=2), 3),
    *((light_gbm(objective=each), 0) for each in ("l1", "huber", "fair", "quantile", "mape")),
    (light_gbm(class_weight="balanced"), 3),
    (light_gbm(is_unbalance=True), 2),
    (xg_boost(objective="reg:absoluteerror"), 0),
    (xg_boost(objective="reg:pseudohubererror"), 0),
    (xg_boost(objective="reg:squaredlogerror"), 0),
    (xg_boost(objective="reg:quantileerror", quantile_alpha=0.8), 0),
    (xg_boost(objective=squared_error), 0),
    (xg_boost(objective="multi:softmax"), 3),
    (xg_boost(scale_pos_weight=4), 2),
]


@pytest.mark.parametrize(("fit", "classes"), FOLLOWED)
def test_other_losses_and_class_weights_are_followed(fit, classes):
    X, y = table(0, classes, rows=60)
    expect_same(fit(X, abs(y), classes, 0), X)


def test_rankers_and_several_outputs_of_numbers_are_followed():
    X, y = table(0, 3, rows=60)
    expect_same(lightgbm.LGBMRanker(n_estimators=2, verbose=-1).fit(X, y, group=[30, 30]), X)
    expect_same(xgboost.XGBRanker(n_estimators=2).fit(X, y, group=[30, 30]), X)
    expect_same(xgboost.XGBRFClassifier(n_estimators=2).fit(X, y), X)
    expect_same(ensemble.RandomForestRegressor(2).fit(X, np.c_[y, y % 2]), X)
    with pytest.raises(ValueError, match="several outputs"):
        as_treeplane(tree.DecisionTreeClassifier().fit(X, np.c_[y, y % 2]))


def test_early_stopping_keeps_the_rounds_that_the_library_predicts_with():
    (X, y), held_out = table(0, 3), table(1, 3)
    model = xgboost.XGBClassifier(learning_rate=1, early_stopping_rounds=3, num_parallel_tree=2)
    model.fit(X, y, eval_set=[held_out], verbose=False)
    assert model.best_iteration + 1 < model.get_booster().num_boosted_rounds()
    expect_same(model, X)
    expect_same(model.get_booster(), X)

    booster = lightgbm.train(
        {"objective": "multiclass", "num_class": 3, "learning_rate": 1, "verbose": -1},
        lightgbm.Dataset(X, y),
        valid_sets=[lightgbm.Dataset(*held_out)],
        callbacks=[lightgbm.early_stopping(3, verbose=False)],
        keep_training_booster=True,
    )
    assert booster.best_iteration < booster.current_iteration()
    expect_same(booster, X)


def test_a_tie_between_two_classes_is_settled_as_the_library_does():
    X, y = [[0], [0]], [0, 1]
    for kind in ensemble.GradientBoostingClassifier, ensemble.HistGradientBoostingClassifier:
        model = kind().fit(X, y)
        assert as_treeplane(model).predict(X).tolist() == model.predict(X).tolist()


def test_what_is_not_a_fitted_tree_model_is_refused_with_advice():
    class Doubled(tree.DecisionTreeRegressor):
        def predict(self, X):
            return 2 * super().predict(X)

    X, y = table(0, 0, rows=20)
    small = tree.DecisionTreeRegressor(max_depth=1)
    for model, words in [
        (pipeline.make_pipeline(small), r"Pipeline.*model\[-1\]"),
        (model_selection.GridSearchCV(small, {}, cv=2), "GridSearchCV.*best_estimator_"),
        (ensemble.AdaBoostRegressor(n_estimators=1), "AdaBoostRegressor"),
        (ensemble.IsolationForest(n_estimators=1), "IsolationForest"),
        (Doubled(), "Doubled"),
    ]:
        with pytest.raises(TypeError, match=words):
            export_text(model.fit(X, y))
    for kind in tree.ExtraTreeClassifier, lightgbm.LGBMRegressor, xgboost.XGBClassifier:
        with pytest.raises(ValueError, match=f"{kind.__name__} is not fitted"):
            explain(kind(), X)
    with pytest.raises(TypeError, match="Keep the original model"):
        pickle.dumps(as_treeplane(small))


def test_an_ensemble_is_exported_one_tree_at_a_time():
    X, y = table(0, 3, rows=60)
    model = ensemble.GradientBoostingClassifier(n_estimators=2).fit(X, y)
    assert export_text(model, tree=5) == export_text(model.estimators_[1, 2], list(X))
    with pytest.raises(TypeError, match="tree=, a number from 0 to 5"):
        export_rules(model)
    for wrong in -1, 6, 0.0, "0":
        with pytest.raises(ValueError, match="tree must be a whole number"):
            export_rules(model, tree=wrong)


@pytest.mark.parametrize("fit", [light_gbm(), xg_boost()], ids=["LightGBM", "XGBoost"])
def test_a_table_that_the_library_would_read_differently_is_refused(fit):
    X, y = table(0, 0, [PANDAS])
    model = fit(X, y, 0, 0)
    with pytest.raises(ValueError, match="'category' in column 'floor'"):
        as_treeplane(model, X).predict(X.astype({"floor": int}))
    with pytest.raises(ValueError, match="'category' in column 'count'"):
        as_treeplane(model, X).predict(X.astype({"count": "category"}))
    with pytest.raises(ValueError, match="feature names should match"):
        explain(model, X[["tenths", *X.columns[1:3], "any number", *X.columns[4:]]])
    # Both libraries find a category by its name, and not by its place in this frame's list.
    expect_same(model, X.assign(floor=X["floor"].cat.reorder_categories([-1, 0, 2, 3, 7])))


def test_the_categorical_trees_of_later_scikit_learn_releases_are_refused():
    model = tree.DecisionTreeRegressor().fit([[0], [1]], [0, 1])
    model.is_categorical_ = np.array([True])
    with pytest.raises(ValueError, match="categorical_features"):
        export_text(model)


def test_an_xgboost_format_that_is_misread_is_noticed(monkeypatch):
    X, y = table(0, 0)
    booster = xg_boost(as_booster=True, booster="dart", rate_drop=0.9)(X, y, 0, 0)
    changed = booster.save_raw("json").replace(b"weight_drop", b"a_later_name")
    monkeypatch.setattr(booster, "save_raw", lambda _: changed)
    with pytest.raises(ValueError, match="do not add up"):
        explain(booster, X)


def test_xgboost_may_not_read_pandas_categories_as_numbers():
    X, y = table(0, 0, [PANDAS])
    with pytest.raises(ValueError, match="feature_types"):
        explain(xg_boost(feature_types=["q"] * 6)(X, y, 0, 0), X)


def test_xgboost_starts_from_a_finite_score_when_one_class_is_absent():
    X, y = table(0, 0, rows=20)
    for label in 0, 1:
        rows = xgboost.DMatrix(X, np.full(len(y), label))
        expect_same(xgboost.train({"objective": "binary:logistic"}, rows, 1), X)


def test_what_a_sparse_matrix_leaves_out_is_missing_for_xgboost():
    X = sparse.csr_matrix(([1, 0, 2.0] * 5, (range(15), [0] * 15)), shape=(20, 1))
    model = xgboost.XGBRegressor(n_estimators=2).fit(X, np.arange(20) // 15)
    assert (model.predict(X) != model.predict(X.toarray())).any()
    for rows in X, X.tocsc():
        expect_same(model, rows)
        baseline, parts = explain(model, rows)
        assert baseline + parts.sum(axis=1) == pytest.approx(model.predict(X), abs=1e-6)


def test_a_fraction_is_not_a_code():
    X, y = table(0, 0, [CODES])
    with pytest.raises(ValueError, match=r"0\.5 in column 'code'"):
        explain(xg_boost()(X, y, 0, 0), X.assign(code=0.5))


@pytest.mark.parametrize("seed", range(2))
def test_an_unseen_category_goes_where_the_library_sends_it(seed):
    X, y = table(seed, 0, [PANDAS, ORDERED])
    unseen = {name: X[name].cat.rename_categories(str.upper) for name in ("text", "size")}
    for fit in light_gbm(), scikit_learn("HistGradientBoosting", max_iter=3):
        expect_same(fit(X, y, 0, seed), X.assign(**unseen))


def test_lightgbm_needs_a_frame_to_place_ordered_categories():
    X, y = table(0, 0, [PANDAS, ORDERED])
    model = light_gbm()(X, y, 0, 0)
    with pytest.raises(ValueError, match=r"as_treeplane\(model, X\)"):
        export_text(model, tree=0)
    assert as_treeplane(model, X).feature_names_in_.tolist() == list(X)


def test_lightgbms_category_names_are_never_given_to_another_column():
    codes = np.arange(60) % 3
    X = pd.DataFrame({"code": codes, "town": pd.Categorical.from_codes(codes // 2, list("abc"))})
    model = light_gbm(categorical_feature=["code"])(X, codes == 1, 0, 0)
    with pytest.raises(ValueError, match="which of its columns had pandas categories"):
        export_rules(model, tree=0)
    assert as_treeplane(model, X).schema_.categories == [[0, 1, 2], ["a", "b", "c"]]
    # No frame is needed if only one column can hold the codes.
    model = light_gbm(categorical_feature=["code"])(X.assign(code=codes + 1), codes == 1, 0, 0)
    assert as_treeplane(model).schema_.categories == [[0, 1, 2, 3], ["a", "b", "c"]]


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize(("first", "step"), [(2**25, 1), (-(2**25), 1), (2**60 + 1, 2**35)])
def test_large_integers_are_rounded_just_when_lightgbm_rounds_them(first, step):
    X = first + step * np.arange(-20, 20)[:, None]
    model = light_gbm(learning_rate=1)(X.astype(float), np.arange(40), 0, 0)
    assert (model.predict(X) != model.predict(X.astype(float))).any()
    for rows in X, X.tolist(), [*X.tolist(), [None]], X.astype(object), pd.DataFrame(X):
        expect_same(model, rows)
        expect_same(model.booster_, rows)

    namespace = {}
    exec(export_python(model, ["x"], tree=0), namespace)
    for rows, whole in (X, X), (X.tolist(), X), ([{"x": x} for x in X.flat], pd.DataFrame(X)):
        assert [*map(namespace["predict"], rows)] == [*model.predict(whole, num_iteration=1)]


def test_a_rule_names_the_codes_when_xgboost_does_not_record_the_others():
    X = np.arange(60.0)[:, None] % 3
    model = xg_boost(feature_types=["c"], enable_categorical=True)(X, X[:, 0] == 0, 0, 0)
    assert export_rules(model, tree=0).startswith("feature_0 is 0: ")


def test_a_leaf_for_missing_categories_is_described_even_if_x_has_none():
    X = pd.DataFrame({"town": pd.Categorical(["a", "b", None] * 20)})
    model = xg_boost(enable_categorical=True, max_cat_to_onehot=1)(X, X.town.isna(), 0, 0)
    for rows in None, X.dropna():
        assert export_rules(model, tree=0, X=rows).startswith("town is missing: ")


def test_a_release_of_scikit_learn_that_stores_counts_is_refused(monkeypatch):
    model = tree.DecisionTreeClassifier().fit([[0], [1]], [0, 1])
    monkeypatch.setattr("sklearn.__version__", "1.3.2")
    with pytest.raises(ValueError, match=r"1\.4 or later"):
        export_text(model)


def test_categories_in_other_scripts_are_never_read_from_xgboosts_cut_names():
    X = pd.DataFrame({"town": pd.Categorical(["b", "éa"] * 10)})
    model = xg_boost(enable_categorical=True)(X, np.arange(20) % 2, 0, 0)
    try:
        assert as_treeplane(model).schema_.categories == [["b", "éa"]]
    except ValueError as error:  # releases before 3.4.1 save "éa" as "é"
        assert "not ASCII" in str(error)
    expect_same(model, X)
    assert "town is éa" in export_rules(model, tree=0, X=X)


def test_a_threshold_is_written_short_and_with_the_sign_that_is_true_of_it():
    X, y = pd.DataFrame({"x": [1.9, 3.0] * 10}), [0, 1] * 10
    for model, question, words in [
        (tree.DecisionTreeRegressor(), "x < 2.45", "x is at least 2.45: "),
        (lightgbm.LGBMRegressor(min_child_samples=1, verbose=-1), "x ≤ 2.45", "x is over 2.45: "),
        (xgboost.XGBRegressor(n_estimators=1), "x < 3", "x is at least 3: "),
    ]:
        assert describe(one_tree(model.fit(X, y), 0).tree_, 0) == question
        assert export_rules(model, tree=0, X=X).startswith(words)
        for export in export_text, export_graphviz:
            text = " ".join(export(model, tree=0, X=X).replace("<=", "≤").split())
            assert re.search(rf"{question}\b", text)
    assert "x >= 3.00" in export_text(model, decimals=2, tree=0)
    # XGBoost counts no rows, so none are claimed.
    assert "(cover 10)" in export_rules(model, tree=0)
    assert "samples" not in export_graphviz(model, tree=0)


def test_given_rows_let_a_picture_round_a_threshold():
    X = np.array([[0.1234567], [0.3456789]])
    nodes = as_treeplane(tree.DecisionTreeRegressor().fit(X, [0, 1])).tree_
    assert describe(nodes, 0).endswith("0.2345678")
    assert describe(with_margins(nodes, X), 0) == "x[0] ≤ 0.234568"
    assert describe(with_margins(nodes, np.array([[0.2345679]])), 0).endswith("0.2345678")


def test_given_rows_show_a_picture_that_a_column_has_missing_values():
    X = np.array([[1], [np.nan], [np.nan], [3]])
    nodes = as_treeplane(tree.DecisionTreeRegressor().fit(X, [0, 0, 0, 1])).tree_
    assert describe(with_margins(nodes, X), 0) == "x[0] ≤ 2 or missing"


@pytest.mark.parametrize("export", [export_text, export_graphviz, export_rules])
def test_an_export_says_where_missing_values_go_unless_x_has_none(export):
    # The missing values join the larger side, so the model shows no sign of them.
    X = np.array([[1], [np.nan], [np.nan], [3]])
    model = tree.DecisionTreeRegressor().fit(X, [0, 0, 0, 1])
    for given in {}, {"X": X}:
        assert re.search(r"(<= 2.0|at most 2|is 1) \(?or missing", export(model, **given))
    assert "missing" not in export(model, X=X[[0, 3]])


def test_no_other_library_is_imported_and_the_converters_load_only_when_needed():
    code = """
import sys, treeplane
treeplane.explain(treeplane.DecisionTreeRegressor().fit([[0]], [0]), [[0]])
assert "treeplane.engine.convert" not in sys.modules
import treeplane.engine.convert
assert not {"sklearn", "lightgbm", "xgboost", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
