"""What forests and boosting share: many trees, each with a seed of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from treeplane.engine import options
from treeplane.engine.estimator import Estimator, Training
from treeplane.engine.luck import scramble
from treeplane.engine.machine import Array
from treeplane.engine.tree import Tree
from treeplane.engine.walker import Walker


class Committee:
    """Trees whose values are added up. They are laid out for walking when first needed."""

    def __init__(self) -> None:
        self.trees: list[Tree] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Committee, ()

    def total(self, models: Iterable[Any], X: Array) -> Array:
        """(rows, values): the sum over `models` of the leaf values that the encoded X reaches."""
        trees = [model.tree_ for model in models]
        if trees != self.trees:
            self.walker = Walker(trees)
            self.values = np.concatenate([tree.value[:, 0] for tree in trees])
            self.trees = trees
        return self.walker.total(X, self.values)


@dataclass(eq=False, repr=False, kw_only=True)
class Ensemble(Estimator):
    n_estimators: int = 100
    warm_start: bool = False

    def staged_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[Self]:
        """`fit`, in steps: after each, this model works, with the `estimators_` grown so far."""
        fresh = self._fresh()
        for _ in fresh._steps(fresh._read(X, y, sample_weight)):
            yield self._become(fresh)

    def _learn(self, training: Training) -> None:
        for _ in self._steps(training):
            pass

    def _steps(self, training: Training) -> Iterator[None]:
        raise NotImplementedError

    def _fresh(self) -> Self:
        fresh = super()._fresh()
        if options.one_of("warm_start", self.warm_start, (False, True)) and "schema_" in vars(self):
            vars(fresh).update(vars(self))
        return fresh

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Training:
        options.whole_number("n_estimators", self.n_estimators, 1)
        earlier_classes = vars(self).get("classes_")
        training = super()._read(X, y, sample_weight)
        if earlier_classes is not None and not np.array_equal(earlier_classes, self.classes_):
            raise ValueError("With warm_start, y must hold the same classes as it did before.")
        if self.n_estimators < len(vars(self).get("estimators_", ())):
            raise ValueError(
                f"With warm_start, n_estimators cannot fall below the {len(self.estimators_)} "
                "already grown."
            )
        return training

    def _seeds(self, trees: int) -> Array:
        """(trees,). A tree's seed depends only on `random_state` and on its place in the line."""
        first = options.seed(self.random_state) << 32
        seeds: Array = scramble(np.arange(trees, dtype=np.uint64) + first) >> 32
        return seeds

    def _tree_options(self) -> dict[str, Any]:
        names = [field.name for field in fields(Estimator) if field.name != "random_state"]
        return {name: getattr(self, name) for name in names}

    def _leaves(self, models: Iterable[Any], X: Any) -> Array:
        """(rows, models): the leaf that each row reaches in each."""
        return Walker([model.tree_ for model in models]).leaves(self.schema_.encode(X)).T

    def __len__(self) -> int:
        return len(self.estimators_)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: Any) -> Any:
        return self.estimators_[index]
