"""Lets the exports and `explain` take a model that another library fitted."""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from treeplane.engine.models import params
from treeplane.engine.models.base import Estimator
from treeplane.engine.models.decision_tree import DecisionTree
from treeplane.engine.models.ensemble import Ensemble


def as_treeplane(model: Any, X: Any = None) -> Any:
    """A Treeplane model that predicts as a fitted scikit-learn, LightGBM or XGBoost model does.

    The result is a decision tree, a forest or gradient boosting. It can predict, and be exported
    and explained. A model that cannot be converted exactly gives an error that says why. One of
    Treeplane's own models is returned as it is.

    LightGBM does not record which columns of a frame held categories. If more than one choice
    is possible, the error asks for `X`, a frame with the columns that the model was fitted on.
    """
    if isinstance(model, Estimator):
        return model
    # Imported here, so that a page downloads the converters only if it needs them.
    from treeplane.engine.convert import convert

    return convert(model, X)


def one_tree(model: Any, tree: int | None = None, X: Any = None) -> DecisionTree:
    """A decision tree, or member number `tree` of an ensemble, as a Treeplane model.

    Boosting's trees are counted round after round, and class after class within a round. The
    tree takes the columns of the whole model, even if bagging fitted it on only some of them.
    """
    model = as_treeplane(model, X)
    is_ensemble = isinstance(model, Ensemble)
    members = model.estimators_ if is_ensemble else [model]
    members = members.ravel() if isinstance(members, np.ndarray) else members
    if tree is None and is_ensemble:
        raise TypeError(
            "Expected a fitted decision tree. For a forest or for boosting, pick one of its "
            f"estimators_ with tree=, a number from 0 to {len(members) - 1}."
        )
    if tree is not None and params.whole_number("tree", tree, 0) >= len(members):
        allowed = f"a whole number from 0 to {len(members) - 1}"
        raise params.refuse("tree", tree, allowed if is_ensemble else "0, as there is only one")
    member = members[tree or 0]
    if not isinstance(member, DecisionTree):
        raise TypeError(f"Expected a fitted decision tree, not a {type(member).__name__}.")
    if member.schema_ is not model.schema_ and "estimators_features_" in vars(model):
        nodes, member = member.tree_.as_edited(), copy(member)
        columns = model.estimators_features_[tree]
        feature = np.where(nodes.is_leaf, nodes.feature, columns[nodes.feature.clip(0)])
        member.schema_ = model.schema_
        member.tree_ = replace(nodes, feature=feature, schema=model.schema_)
    return member
