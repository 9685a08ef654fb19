"""Finds the fenced blocks in a page of Markdown."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from treeplane.site.authoring import AuthorError

OPENING = re.compile(r"(?P<indent>[ >]*)(?P<marks>`{3,}|~{3,}) *(?P<header>[^`]*)")


class Fence(NamedTuple):
    first: int  # the index of its opening line
    last: int  # and of its closing one, which is past the end if it has none
    indent: str
    header: str
    body: str

    def is_a(self, name: str) -> bool:
        return f"{self.header} ".startswith(f"{name} ")

    def options(self, name: str) -> dict[str, str]:
        try:
            words = shlex.split(self.header.removeprefix(name))
        except ValueError:
            raise AuthorError("An option of this fence lacks its closing quote.") from None
        return {option: value for option, _, value in (word.partition("=") for word in words)}


def fences(lines: list[str]) -> Iterator[Fence]:
    """One that is shown inside another does not count."""
    first = 0
    while first < len(lines):
        if opening := OPENING.fullmatch(lines[first]):
            indent = opening["indent"]
            closing = re.compile(rf"{indent}{opening['marks']}+\s*")
            later = range(first + 1, len(lines))
            last = next((i for i in later if closing.fullmatch(lines[i])), len(lines))
            body = "\n".join(line[len(indent) :] for line in lines[first + 1 : last])
            yield Fence(first, last, indent, opening["header"], body)
            first = last
        first += 1
