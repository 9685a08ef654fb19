"""The result of `explain`."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.export.names import class_names_of, column_names
from treeplane.engine.export.svg import draw_explanation
from treeplane.engine.inputs import dates
from treeplane.engine.inputs.features import Schema
from treeplane.engine.inputs.tables import boolean_columns
from treeplane.engine.models.boosting import GradientBoosting


class Subject(NamedTuple):
    """What was explained, as far as the chart needs to know."""

    features: list[str]
    values: list[str]  # of each column, if there is only one row
    classes: list[Any] | None  # None for a model that predicts numbers
    is_score: bool  # whether it explains the classes' scores, and not their probabilities


class Explanation(tuple[Any, Array]):
    """The pair `(baseline, contributions)`. In a notebook or a code block it shows as a chart."""

    subject: Subject

    @classmethod
    def of(
        cls,
        model: Any,
        X: Any,
        pair: tuple[Any, Array],
        feature_names: Sequence[str] | None,
        class_names: Sequence[Any] | None,
    ) -> Self:
        """The pair that was computed for these rows and this model, which is one of Treeplane's."""
        result, schema = cls(pair), model.schema_
        row = schema.encode(X)[0].tolist() if len(pair[1]) == 1 else []
        values = [value_text(schema, column, value, 4) for column, value in enumerate(row)]
        for column in boolean_columns(X) if row else ():
            values[column] = {"0": "False", "1": "True"}.get(values[column], values[column])
        classes = class_names_of(model, class_names)
        result.subject = Subject(
            features=column_names(schema, X, feature_names),
            values=values,
            classes=classes,
            is_score=classes is not None and isinstance(model, GradientBoosting),
        )
        return result

    def save(self, path: Any) -> None:
        """Write the chart to a file whose name ends in .svg."""
        draw_explanation(self).save(path)

    def _repr_svg_(self) -> str:
        return draw_explanation(self)._repr_svg_()

    def _repr_picture_(self) -> Any:
        return draw_explanation(self)._repr_picture_()


def value_text(schema: Schema, column: int, value: float, digits: int) -> str:
    """An encoded value as a reader knows it."""
    if np.isnan(value):
        return "missing"
    if (categories := schema.categories[column]) is not None:
        return str(categories[int(value)]) if value >= 0 else "a new category"
    if column in schema.dates:
        return dates.iso(value)
    return repr(rounded_value(value, digits)).removesuffix(".0").replace("-", "−")


def rounded_value(value: float, digits: int) -> float:
    """A value with so many significant digits, or with more if they come before the point."""
    if 10**digits <= abs(value) < 1e15:
        return float(round(value))
    return float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0
