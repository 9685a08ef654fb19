"""The Markdown extension: turns Treeplane's fences into HTML, and leaves all others alone."""

import re
import shlex
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.exceptions import PluginError

from treeplane.site import code_fence, lab_fence, your_data_fence
from treeplane.site.authoring import AuthorError, Page
from treeplane.site.glossary import Glossary

# The words that open a fence -> render(source, options, page), which returns HTML.
FENCES: dict[str, Callable[[str, dict[str, str], Page], str]] = {
    "lab": lab_fence.render,
    "your-data": your_data_fence.render,
    "python run": code_fence.render,
}

OPENING = re.compile(r"(?P<indent>[ >]*)(?P<marks>`{3,}|~{3,}) *(?P<header>[^`]*)")
BEFORE_OTHER_FENCES = 27
AFTER_INLINE_MARKUP = 7


class TreeplaneExtension(Extension):
    page = Page()
    lines_above = 0
    glossary = Glossary()

    def begin(self, page: Page, lines_above: int) -> None:
        """Call before each page, with the number of lines of front matter cut from its file."""
        self.page, self.lines_above = page, lines_above

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Fences(md, self), "treeplane", BEFORE_OTHER_FENCES)
        md.treeprocessors.register(_Terms(self), "treeplane", AFTER_INLINE_MARKUP)
        md.block_level_elements += ["tp-course-map", "tp-progress-file"]


class _Terms(Treeprocessor):
    def __init__(self, extension: TreeplaneExtension) -> None:
        super().__init__()
        self.extension = extension

    def run(self, root: Element) -> None:
        self.extension.glossary.mark(root, self.extension.page.path)


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, extension: TreeplaneExtension) -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, lines: list[str]) -> list[str]:
        kept: list[str] = []
        done = 0
        for first, last, opening in _fences(lines):
            indent = opening["indent"]
            body = "\n".join(line[len(indent) :] for line in lines[first + 1 : last])
            try:
                html = self.render(opening["header"], body, closed=last < len(lines))
            except AuthorError as error:
                line = self.extension.lines_above + first + 1 + error.line
                raise PluginError(f"{self.extension.page.path}:{line}: {error}") from None
            if html is not None:
                kept += [*lines[done:first], indent, indent + self.stash(html), indent]
                done = last + 1
        return kept + lines[done:]

    def render(self, header: str, body: str, closed: bool) -> str | None:
        name = next((name for name in FENCES if f"{header} ".startswith(f"{name} ")), None)
        if name is None:
            return None
        if not closed:
            raise AuthorError("This fence is never closed. End it with a line of three backticks.")
        return FENCES[name](body, _options(header.removeprefix(name)), self.extension.page)

    def stash(self, html: str) -> str:
        # Markdown would otherwise wrap an element that it does not know in a paragraph.
        self.md.block_level_elements += re.findall(r"^<([\w-]+)", html)
        return self.md.htmlStash.store(html)


def _fences(lines: list[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
    """The first and last line of each fence. One shown inside another does not count."""
    first = 0
    while first < len(lines):
        if opening := OPENING.fullmatch(lines[first]):
            closing = re.compile(rf"{opening['indent']}{opening['marks']}+\s*")
            later = range(first + 1, len(lines))
            last = next((i for i in later if closing.fullmatch(lines[i])), len(lines))
            yield first, last, opening
            first = last
        first += 1


def _options(text: str) -> dict[str, str]:
    try:
        words = shlex.split(text)
    except ValueError:
        raise AuthorError("An option of this fence lacks its closing quote.") from None
    return {name: value for name, _, value in (word.partition("=") for word in words)}
