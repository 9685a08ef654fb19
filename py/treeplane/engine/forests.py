"""Random forests: the average of many trees, each grown on its own random sample of the rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from treeplane.engine import options, targets
from treeplane.engine.ensemble import Committee, Ensemble
from treeplane.engine.estimator import Classifier, Regressor, Training, r_squared
from treeplane.engine.growth import grow, trees_at_once
from treeplane.engine.luck import uniform
from treeplane.engine.machine import Array
from treeplane.engine.pruning import prune
from treeplane.engine.trees import DecisionTreeClassifier, DecisionTreeRegressor


class Sampler(NamedTuple):
    """Draws rows with replacement, in proportion to their weights."""

    rows: int
    draws: int | None  # None takes every row once
    weights: Array | None

    def samples(self, seeds: Array) -> Array:
        """(trees, draws) row numbers."""
        if self.draws is None:
            return np.tile(np.arange(self.rows), (len(seeds), 1))
        luck = uniform(~seeds, self.draws)  # flipped, to differ from the tree's own draws
        if self.weights is None:
            return (luck * self.rows).astype(np.intp)
        bounds = (self.weights / self.weights.max()).cumsum()
        samples: Array = (bounds / bounds[-1]).searchsorted(luck, side="right")
        return samples

    def tree_weights(self, seeds: Array) -> Array:
        """(trees, rows): how much each row counts in each tree."""
        if self.draws is None and self.weights is not None:
            return np.tile(self.weights, (len(seeds), 1))
        size = len(seeds) * self.rows
        cells = self.samples(seeds) + np.arange(0, size, self.rows)[:, None]
        return np.bincount(cells.ravel(), None, size).reshape(len(seeds), -1).astype(float)


@dataclass(eq=False, repr=False, kw_only=True)
class RandomForest(Ensemble):
    n_estimators: int = field(default=100, kw_only=False)
    criterion: str = ""
    bootstrap: bool = True
    max_samples: int | float | None = None
    oob_score: bool = False

    def _sampler(self, training: Training) -> Sampler:
        rows, draws = len(training.y), self.max_samples
        options.one_of("oob_score", self.oob_score, (False, True))
        if not options.one_of("bootstrap", self.bootstrap, (False, True)):
            if self.oob_score or draws is not None:
                raise ValueError("oob_score and max_samples need bootstrap=True.")
        elif draws is None or options.is_share(draws):
            draws = max(int((draws or 1) * rows), 1)
        else:
            draws = options.whole_number("max_samples", draws, 1, ", a share up to 1.0, or None")
        return Sampler(rows, None if draws is None else int(draws), training.weights)

    def _steps(self, training: Training) -> Iterator[None]:
        columns, y, _, classes = training
        kind = DecisionTreeClassifier if classes else DecisionTreeRegressor
        template = kind(criterion=self.criterion, **self._tree_options())
        rules, sampler = template._rules(training), self._sampler(training)
        all_seeds, step = self._seeds(self.n_estimators), trees_at_once(columns)
        self.estimators_: list[Any] = list(vars(self).get("estimators_", []))
        self._samplers: list[Sampler] = list(vars(self).get("_samplers", []))
        self._committee = Committee()
        for name in [name for name in vars(self) if name.startswith("oob_") and name.endswith("_")]:
            delattr(self, name)

        for start in range(len(self.estimators_), self.n_estimators, step):
            if start > 0:
                yield
            seeds = all_seeds[start : start + step]
            weights = sampler.tree_weights(seeds)
            if vars(self).get("class_weight") == "balanced_subsample":
                weights = np.array(
                    [targets.weigh_classes("balanced", self.classes_, y, row) for row in weights]
                )
            trees = grow(columns, np.tile(y, (len(seeds), 1)), weights, classes, rules, seeds)
            self._samplers += [sampler] * len(trees)
            self.estimators_ += [
                template._holding(prune(tree, self.ccp_alpha), vars(self).get("classes_"), seed)
                for tree, seed in zip(trees, seeds.tolist(), strict=True)
            ]
        if self.oob_score:
            self._score_out_of_bag(training)
        yield

    def _score_out_of_bag(self, training: Training) -> None:
        """Predict each row with only the trees that never saw it."""
        X, y = training.columns.X, training.y
        if any(sampler.rows != len(y) for sampler in self._samplers):
            raise ValueError("With warm_start and oob_score, X must keep the same rows.")
        total, votes = np.zeros((len(y), training.classes or 1)), np.zeros(len(y))
        for index, model in enumerate(self.estimators_):
            rows = (np.bincount(self._sample(index), None, len(y)) == 0).nonzero()[0]
            leaves = model.tree_.apply_encoded(X.take(rows, axis=0))
            total[rows] += model.tree_.value[:, 0].take(leaves, axis=0)
            votes[rows] += 1
        values = total / np.where(votes, votes, np.nan)[:, None]
        judged = votes > 0 if training.weights is None else (votes > 0) & (training.weights > 0)
        if training.classes:
            self.oob_decision_function_ = values
        else:
            self.oob_prediction_ = values[:, 0]
        if not judged.any():
            self.oob_score_ = np.nan
        elif training.classes:
            self.oob_score_ = float((values[judged].argmax(axis=1) == y[judged]).mean())
        else:
            self.oob_score_ = r_squared(y[judged], values[judged, 0])

    def _sample(self, index: int) -> Array:
        seed = np.array([self.estimators_[index].random_state], np.uint64)
        sample: Array = self._samplers[index].samples(seed)[0]
        return sample

    @property
    def estimators_samples_(self) -> list[Array]:
        """For each tree, the row numbers that were drawn for it."""
        return [self._sample(index) for index in range(len(self.estimators_))]

    @property
    def feature_importances_(self) -> Array:
        total: Array = np.sum([model.feature_importances_ for model in self.estimators_], axis=0)
        return total / (total.sum() or 1)

    def apply(self, X: Any) -> Array:
        """(rows, trees): the leaf that each row reaches in each tree."""
        return self._leaves(self.estimators_, X)

    def _values(self, X: Any) -> Array:
        X = self.schema_.encode(X)
        return self._committee.total(self.estimators_, X) / len(self.estimators_)


@dataclass(eq=False, repr=False, kw_only=True)
class RandomForestClassifier(RandomForest, Classifier):
    """Predicts the class with the largest share, averaged over the trees."""

    criterion: str = "gini"
    max_features: int | float | str | None = "sqrt"
    class_weight: dict[Any, float] | str | None = None

    def _class_weight(self) -> Any:
        return None if self.class_weight == "balanced_subsample" else self.class_weight


@dataclass(eq=False, repr=False, kw_only=True)
class RandomForestRegressor(RandomForest, Regressor):
    """Predicts the mean of the trees' predictions."""

    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0
