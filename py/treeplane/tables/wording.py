"""Phrases that notes and errors share."""

from collections.abc import Iterable


def shortened(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str, longest: int = 40) -> str:
    return f"“{shortened(text, longest)}”"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 5) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def on_lines(lines: Iterable[object]) -> str:
    numbers = list(lines)
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
