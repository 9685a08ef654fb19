"""A column of cells to categories."""

import unicodedata
from collections import Counter, defaultdict

import numpy as np

from treeplane.tables.cells import MISSING, plain
from treeplane.tables.model import Cells
from treeplane.tables.wording import listed, quoted

MOST_CATEGORIES_TO_MATCH = 1_000


def read_words(cells: list[str]) -> tuple[Cells, list[str]]:
    """Trimmed text, with None for missing, and which spellings were taken as one."""
    counts = Counter(cells)
    tidy = {cell: _tidy(cell) for cell in counts}
    missing = MISSING - {"-", "--"} if "+" in tidy.values() else MISSING
    spellings: Counter[str] = Counter()
    if len(counts) <= MOST_CATEGORIES_TO_MATCH:
        for cell, count in counts.items():
            if tidy[cell] not in missing:
                spellings[tidy[cell]] += count
    usual = _usual_spellings(spellings)
    word_of = {
        cell: None if word in missing else usual.get(word, word) for cell, word in tidy.items()
    }
    merged = listed(f"{quoted(rare)} as {quoted(common)}" for rare, common in usual.items())
    values = np.fromiter(map(word_of.__getitem__, cells), object, len(cells))
    return values, [f"read {merged}"] if merged else []


def _tidy(cell: str) -> str:
    word = unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()
    # Each program has its own case for these two.
    return word.lower() if word in ("TRUE", "True", "FALSE", "False") else word


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Such as "male" -> "Male", where that is commoner. In codes such as aa and Aa, case counts."""
    alike = defaultdict(list)
    for word, _ in counts.most_common():
        alike[" ".join(plain(word).casefold().removesuffix(".").split())].append(word)
    return {
        rare: words[0]
        for key, words in alike.items()
        if (len(key) > 2 or key == "no") and all(map(_has_everyday_case, words))
        for rare in words[1:]
    }


def _has_everyday_case(word: str) -> bool:
    return word in (word.lower(), word.upper(), word.title(), word.capitalize())
