"""What scikit-learn's tools expect of a model, without needing scikit-learn."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np

from treeplane.engine import targets
from treeplane.engine.columns import Columns
from treeplane.engine.machine import Array
from treeplane.engine.schema import Schema


class Training(NamedTuple):
    """Checked data, ready to grow trees on."""

    columns: Columns
    y: Array  # (rows,) numbers, or indices into `classes_`
    weights: Array | None  # (rows,)
    classes: int  # 0 for numbers


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator:
    """A model's options are its dataclass fields. What `fit` learns ends in an underscore."""

    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    max_depth: int | None = None
    max_features: int | float | str | None = None
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    random_state: Any = None

    def __new__(cls, *_: Any, **options: Any) -> Self:
        cls._refuse_unknown(options, TypeError)
        return super().__new__(cls)

    @classmethod
    def _refuse_unknown(cls, options: dict[str, Any], error: type[Exception]) -> None:
        for name in options:
            if name not in cls.__dataclass_fields__:
                raise error(
                    f"Treeplane's {cls.__name__} does not support the option {name!r}. "
                    f"Its options are {', '.join(sorted(cls.__dataclass_fields__))}."
                )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in sorted(self.__dataclass_fields__)}

    def set_params(self, **options: Any) -> Self:
        self._refuse_unknown(options, ValueError)
        vars(self).update(options)
        return self

    def __repr__(self) -> str:
        defaults = {field.name: repr(field.default) for field in fields(self)}
        options = {name: repr(value) for name, value in self.get_params().items()}
        changed = [f"{name}={text}" for name, text in options.items() if text != defaults[name]]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __getattr__(self, name: str) -> Any:
        if name.endswith("_") and not name.startswith("_") and "schema_" not in vars(self):
            raise targets.as_scikit_learns(targets.NotFittedError)(
                f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first."
            )
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.")

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # type: ignore[import-untyped]  # only scikit-learn calls this

        classifies = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            input_tags=utils.InputTags(allow_nan=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
        )

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of X and their targets. If it fails, the model stays as it was."""
        fresh = self._fresh()
        fresh._learn(fresh._read(X, y, sample_weight))
        return self._become(fresh)

    def _fresh(self) -> Self:
        return type(self)(**self.get_params())

    def _become(self, fitted: Self) -> Self:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(vars(fitted))
        return self

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Training:
        schema = vars(self).get("schema_")  # an ensemble that adds trees has one already
        schema, X = Schema.learn(X) if schema is None else (schema, schema.encode(X))
        self._adopt(schema)
        weights = targets.read_weights(sample_weight, len(X))
        if not isinstance(self, Classifier):
            return Training(Columns(X, schema), targets.read_numbers(y, len(X)), weights, 0)
        self.classes_, y = targets.read_labels(y, len(X))
        self.n_classes_ = len(self.classes_)
        if (class_weight := self._class_weight()) is not None:
            weights = targets.weigh_classes(class_weight, self.classes_, y, weights)
        return Training(Columns(X, schema), y, weights, self.n_classes_)

    def _adopt(self, schema: Schema) -> None:
        self.schema_ = schema
        self.n_features_in_, self.n_outputs_ = len(schema.categories), 1
        if schema.names is not None:
            self.feature_names_in_ = np.array(schema.names, object)

    def _class_weight(self) -> Any:
        return vars(self).get("class_weight")

    def _learn(self, training: Training) -> None:
        raise NotImplementedError

    def _values(self, X: Any) -> Array:
        """(rows, classes) shares, or (rows, 1) numbers."""
        raise NotImplementedError


class Classifier(Estimator):
    def predict_proba(self, X: Any) -> Array:
        """(rows, classes): the chance of each of `classes_`."""
        return self._values(X)

    def predict_log_proba(self, X: Any) -> Array:
        with np.errstate(divide="ignore"):
            logarithms: Array = np.log(self.predict_proba(X))
        return logarithms

    def predict(self, X: Any) -> Array:
        """The likeliest class of each row; the first of them, in a tie."""
        labels: Array = self.classes_.take(self._values(X).argmax(axis=1))
        return labels

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy: the share of rows predicted rightly."""
        predicted = self.predict(X)
        right = predicted == targets.read_y(y, len(predicted))
        return float(np.average(right, weights=targets.read_weights(sample_weight, len(right))))


class Regressor(Estimator):
    def predict(self, X: Any) -> Array:
        return self._values(X)[:, 0]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R²: 1 for perfect predictions, and 0 for ones no better than the mean."""
        predicted = self.predict(X)
        y = targets.read_numbers(y, len(predicted))
        return r_squared(y, predicted, targets.read_weights(sample_weight, len(y)))


def r_squared(y: Array, predicted: Array, weights: Array | None = None) -> float:
    span = np.ptp(y)
    if not span:
        return float((y == predicted).all())
    error = np.average(((y - predicted) / span) ** 2, weights=weights)
    variance = np.average(((y - np.average(y, weights=weights)) / span) ** 2, weights=weights)
    return float(1 - error / variance) if variance else float(error == 0)
