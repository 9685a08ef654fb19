"""The chart of `explain`'s result: one row's contributions, or their average sizes in many rows."""

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.explanation import Explanation, Subject
from treeplane.engine.export.numbers import short_percent
from treeplane.pictures import Axis, Chart, chart, count, marks, number
from treeplane.pictures.card_titles import format_means, without_middle
from treeplane.pictures.notebook.drawing import Drawing

MOST_BARS = 12
MOST_OUTPUTS = 6
BAR_HEIGHT = 24  # pixels, with the gap
LONGEST_NAME, LONGEST_VALUE = 28, 19  # letters
ROUNDING_ERROR = 1e-12  # as a share of the largest contribution


def contributions_drawing(explanation: Explanation) -> Drawing:
    """One chart for a classifier, and one for each output of a regressor."""
    subject, baseline = explanation.subject, np.atleast_1d(explanation[0])
    contributions = np.atleast_3d(explanation[1])  # (rows, columns, outputs)
    rows, _, outputs = contributions.shape
    names, ending = _output_names(subject, outputs), ""
    if subject.classes is None:
        chosen = list(range(min(outputs, MOST_OUTPUTS)))
    elif rows == 1:
        totals = baseline + contributions[0].sum(axis=0)
        chosen = [int(totals.argmax())]
        if subject.is_score:
            ending = f" That makes its probability {short_percent(_probability(totals))}."
    elif outputs > 2:
        what = f"each class's {'score' if subject.is_score else 'probability'}"
        return Drawing([_many_rows(subject, abs(contributions).mean(axis=2), what)])
    else:
        chosen = [outputs - 1]
    return Drawing(
        [
            _one_row(subject, baseline[output], contributions[0, :, output], names[output], ending)
            if rows == 1
            else _many_rows(subject, contributions[:, :, output], names[output])
            for output in chosen
        ]
    )


def _probability(scores: Array) -> float:
    """That of the class with the highest score, or of the second class if there is one score."""
    chosen = scores.max()
    if len(scores) == 1:  # the first class then has a score of 0
        scores = np.append(0, scores)
    return float(np.exp(chosen - np.logaddexp.reduce(scores)))


def _output_names(subject: Subject, outputs: int) -> list[str]:
    if subject.classes is None:
        return ["the prediction"] if outputs == 1 else [f"output {n}" for n in range(outputs)]
    noun = "score" if subject.is_score else "probability"
    # Boosting has one score for two classes, which is that of the second.
    labels = subject.classes[-outputs:]
    return [f"the {noun} of class {without_middle(str(label), LONGEST_NAME)}" for label in labels]


def _one_row(
    subject: Subject, baseline: float, contributions: Array, what: str, ending: str
) -> Chart:
    labels = [
        f"{without_middle(name, LONGEST_NAME)} = {without_middle(value, LONGEST_VALUE)}"
        for name, value in zip(subject.features, subject.values, strict=True)
    ]
    total = baseline + contributions.sum()
    start, end = format_means(
        [baseline, 0 if abs(total) < ROUNDING_ERROR * abs(baseline) else total]
    )
    caption = f"The baseline is {start}. With these contributions, {what} is {end}.{ending}"
    return _bars("Why this row got its answer", "contribution", labels, contributions, caption)


def _many_rows(subject: Subject, contributions: Array, what: str) -> Chart:
    rows = len(contributions)
    sizes = abs(contributions).sum(axis=0) / max(rows, 1)
    labels = [without_middle(name, LONGEST_NAME) for name in subject.features]
    caption = f"How far each column moves {what}, up or down, on average over {count(rows, 'row')}."
    title, label = "Which columns matter most", "average size of the contribution"
    return _bars(title, label, labels, sizes, caption, signed=False)


def _bars(
    title: str, label: str, names: list[str], values: Array, caption: str, *, signed: bool = True
) -> Chart:
    """A bar for each column, with the longest at the top. The shortest share the last bar."""
    order = np.argsort(-abs(values), kind="stable")
    names, values = [names[column] for column in order], values[order]
    if len(values) > MOST_BARS:
        others = values[MOST_BARS - 1 :]
        names[MOST_BARS - 1 :] = [f"sum of {count(len(others), 'other column')}"]
        values = np.append(values[: MOST_BARS - 1], others.sum())
    values = np.where(abs(values) > ROUNDING_ERROR * abs(values).max(), values, 0)
    texts = [f"+{number(each)}" if signed and each > 0 else number(each) for each in values]
    low, high, up = min(values.min(), 0), max(values.max(), 0), -np.arange(len(values))
    span = (high - low) or 1

    # Each number stands to the right of its bar, so the axis is longer on that side.
    share_for_text = 0.03 + 0.026 * max(map(len, texts))
    x = Axis(label, low - 0.03 * span, high + span / (1 / share_for_text - 1))
    y = Axis("", up[-1] - 0.6, 0.6, list(zip(up.tolist(), names, strict=True)), named=True)
    layers = [
        *(
            marks.boxes(0, up[which] - 0.33, values[which], up[which] + 0.33, colour=colour)
            for which, colour in ((values > 0, "accent"), (values < 0, "class-3"))
        ),
        marks.line([0, 0], [y.low, y.high], colour="muted", width=1),
        marks.labels(values.clip(0) + 0.02 * span, up, texts, anchor="start", align="middle"),
    ]
    bars = "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True))
    height = BAR_HEIGHT * len(values)
    return chart(
        title,
        f"{title}. {caption} {bars}.",
        x,
        y,
        layers,
        aspect=20,  # so that the number of bars alone decides the height
        least_height=height + 40,
        grid=False,
        caption=caption,
    )
