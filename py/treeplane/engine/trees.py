"""One tree, as a model."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from treeplane.engine import options
from treeplane.engine.estimator import Classifier, Estimator, Regressor, Training
from treeplane.engine.export_svg import export_svg
from treeplane.engine.growth import grow
from treeplane.engine.machine import Array
from treeplane.engine.pruning import PruningPath, prune, pruning_path
from treeplane.engine.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTree(Estimator):
    criterion: str = ""
    splitter: str = "best"

    def _holding(self, tree: Tree, classes: Array | None, seed: int) -> Self:
        """A fitted model with these options, round a tree that an ensemble grew."""
        model = object.__new__(type(self))
        vars(model).update(vars(self), tree_=tree, random_state=seed)
        model._adopt(tree.schema)
        if classes is not None:
            model.classes_, model.n_classes_ = classes, len(classes)
        return model

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows."""
        return export_svg(self.tree_, vars(self).get("classes_")) if "tree_" in vars(self) else None

    def _rules(self, training: Training) -> options.Rules:
        options.one_of("splitter", self.splitter, ("best",))
        criteria = options.CLASS_CRITERIA if training.classes else options.NUMBER_CRITERIA
        criterion = options.one_of("criterion", self.criterion, criteria)
        return options.read_rules(self, criterion, *training.columns.X.shape)

    def _grow(self, training: Training, weights: Array | None) -> list[Tree]:
        """An unpruned tree for each row of `weights`, (trees, rows); one tree for None."""
        rules, trees = self._rules(training), 1 if weights is None else len(weights)
        seeds = None
        if rules.columns_per_node < training.columns.n_columns:
            seeds = np.full(trees, options.seed(self.random_state), np.uint64)
        y = training.y[None].repeat(trees, axis=0)
        return grow(training.columns, y, weights, training.classes, rules, seeds)

    def _learn(self, training: Training) -> None:
        (tree,) = self._grow(training, None if training.weights is None else training.weights[None])
        self.tree_ = prune(tree, self.ccp_alpha)

    def _values(self, X: Any) -> Array:
        return self.tree_.value[:, 0].take(self.apply(X), axis=0)

    def apply(self, X: Any) -> Array:
        """(rows,): the leaf that each row reaches."""
        return self.tree_.apply(X)

    def get_depth(self) -> int:
        return self.tree_.max_depth

    def get_n_leaves(self) -> int:
        return self.tree_.n_leaves

    @property
    def feature_importances_(self) -> Array:
        return self.tree_.importances()

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> PruningPath:
        """The values of `ccp_alpha` at which a tree grown on this data loses a branch."""
        unpruned = type(self)(**{**self.get_params(), "ccp_alpha": 0.0})
        return pruning_path(unpruned.fit(X, y, sample_weight).tree_)


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """A tree that predicts a class: the commonest among the training rows in each leaf."""

    criterion: str = "gini"
    class_weight: dict[Any, float] | str | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A tree that predicts a number: the mean of the training rows in each leaf."""

    criterion: str = "squared_error"
