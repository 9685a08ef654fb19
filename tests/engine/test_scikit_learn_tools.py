import pickle
import subprocess
import sys

import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from tests.engine.naive import MODELS, make_data
from treeplane import DecisionTreeClassifier

# A random sample of weighted rows equals one of repeated rows only on average.
NOT_FOR_FORESTS = {"check_sample_weight_equivalence_on_dense_data": "the bootstrap is random"}


def small(kind):
    return kind(n_estimators=5, random_state=0) if hasattr(kind, "n_estimators") else kind()


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
@pytest.mark.parametrize("kind", MODELS)
def test_check_estimator_passes(kind):
    excused = NOT_FOR_FORESTS if hasattr(kind, "bootstrap") else None
    estimator_checks.check_estimator(small(kind), expected_failed_checks=excused, on_skip=None)
    estimator_checks.check_dataframe_column_names_consistency(kind.__name__, small(kind))


@pytest.mark.parametrize("kind", MODELS)
def test_a_model_clones_pickles_and_joins_a_search(kind):
    X, y, _ = make_data(0, 2, categories=4)
    model = small(kind).fit(X, y)
    predicted = model.predict(X)
    assert (pickle.loads(pickle.dumps(model)).predict(X) == predicted).all()
    assert (clone(model).fit(X, y).predict(X) == predicted).all()

    depth = f"{kind.__name__.lower()}__max_depth"
    search = GridSearchCV(make_pipeline(StandardScaler(), small(kind)), {depth: [1, 3]}, cv=2)
    corners = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (20, 1))
    assert search.fit(corners, corners[:, 0] ^ corners[:, 1]).best_params_ == {depth: 3}


@pytest.mark.parametrize("backend", ["threading", pytest.param("loky", marks=pytest.mark.long)])
def test_a_search_gives_the_same_scores_on_joblibs_back_ends(backend):
    X, y, _ = make_data(1, 3)
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 2, 4]}, cv=2)
    expected = search.fit(X, y).cv_results_["mean_test_score"]
    with joblib.parallel_config(backend, n_jobs=2):
        assert np.array_equal(search.fit(X, y).cv_results_["mean_test_score"], expected)


def test_the_engine_loads_nothing_heavy():
    script = """
import sys, treeplane
X, y = [[0, "a"], [1, None], [None, "b"], [3, "a"]], [0, 1, 2, 1]
for name in "DecisionTree", "RandomForest", "GradientBoosting":
    getattr(treeplane, name + "Classifier")(max_depth=2, random_state=0).fit(X, y).score(X, y)
print(*{"sklearn", "scipy", "pandas", "numpy.ma", "numpy.random"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
