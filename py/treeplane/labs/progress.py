"""Lets a long view say how far it has got, without a page having to be passed to it."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

listener: ContextVar[Callable[[Any], None]] = ContextVar("listener")


def report(fraction: float, message: str) -> None:
    if emit := listener.get(None):
        emit({"fraction": fraction, "message": message})
