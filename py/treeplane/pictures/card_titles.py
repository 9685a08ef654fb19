"""Fits names and numbers on a diagram's cards, without making any two of them look the same."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, log10
from textwrap import wrap

from treeplane.pictures.words import number

LINE_LENGTH = 21  # letters
LONGEST_NAME = 3 * LINE_LENGTH
MOST_LINES_AFTER_NAME = 4
MOST_OUTPUTS = 6
LEAST_DIGITS = 3
MOST_DIGITS = 12  # means that agree in this many digits differ only by rounding error


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...]) -> dict[str, str]:
    """Map each name to the text for a card. A long name loses its middle if it stays unique."""
    short = {name: without_middle(name, LONGEST_NAME) for name in names}
    uses = Counter(short.values())
    return {name: text if uses[text] == 1 else name for name, text in short.items()}


def without_middle(name: str, longest: int) -> str:
    """A name that loses its middle if it has more than `longest` letters."""
    half = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"


def wrap_title(text: str) -> str:
    """Break a text into lines that fit on a card."""
    return text if len(text) <= LINE_LENGTH else "\n".join(wrap(text, LINE_LENGTH))


def question_title(question: str, name: str, short_name: str) -> str:
    """Fit a question about the column `name` on a card.

    A long question has the name on its own lines. A list of categories may lose its end, but a
    threshold is never cut.
    """
    if len(question) <= LINE_LENGTH or not question.startswith(name):
        return wrap_title(question)
    condition = question.removeprefix(name).strip()
    lines = wrap(
        condition,
        LINE_LENGTH,
        max_lines=MOST_LINES_AFTER_NAME,
        placeholder="…",
        break_long_words=not condition.startswith(("≤", "<")),
    )
    return "\n".join([wrap_title(short_name), *lines])


def join_outputs(means: Sequence[str]) -> str:
    """Write a leaf's means as one answer. Several form a list, and a long list loses its end."""
    if len(means) == 1:
        return means[0]
    if len(means) > MOST_OUTPUTS:
        means = [*means[: MOST_OUTPUTS - 1], "…"]
    return f"[{', '.join(means)}]"


def stack_outputs(answer: str) -> str:
    """Put each output of `join_outputs` on its own line, so that more leaves fit side by side."""
    return answer.replace(", ", ",\n")


def format_means(means: Sequence[float]) -> list[str]:
    """Write the leaves' means with enough digits that different means look different."""
    rounded = [float(f"{mean:.{MOST_DIGITS}g}") for mean in means]
    texts: dict[float, str] = {}
    ambiguous = set(rounded)
    for digits in range(_digits_to_show_range(ambiguous), MOST_DIGITS + 1):
        texts |= {mean: number(mean, digits) for mean in ambiguous}
        uses = Counter(texts.values())
        ambiguous = {mean for mean in ambiguous if uses[texts[mean]] > 1}
    return [texts[mean] for mean in rounded]


def _digits_to_show_range(means: set[float]) -> int:
    """The significant digits that show two digits of the gap from the lowest to the highest."""
    if len(means) < 2:
        return LEAST_DIGITS
    largest = max(map(abs, means))
    relative_range = max(means) / largest - min(means) / largest  # divided first, not to overflow
    return min(max(LEAST_DIGITS, 2 + ceil(-log10(relative_range))), MOST_DIGITS)
