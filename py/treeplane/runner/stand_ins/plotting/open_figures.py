"""The figures that have been started and not yet shown, the current one last."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treeplane.runner.stand_ins.plotting.figure import Figure

figures: list["Figure"] = []
_viewers: list[Callable[[Any], None]] = []


def show(*chosen: "Figure") -> None:
    for figure in chosen:
        if figure in figures:
            figures.remove(figure)
        if figure.axes:
            _viewers[-1](figure.picture())


def show_all() -> None:
    show(*sorted(figures, key=lambda figure: figure.age))


@contextmanager
def shown_by(viewer: Callable[[Any], None]) -> Iterator[None]:
    _viewers.append(viewer)
    try:
        yield
        show_all()
    finally:
        figures.clear()
        _viewers.pop()
