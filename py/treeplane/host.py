"""The way between a page and Python. Only JSON and files' bytes cross it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Host:
    """Whoever called: a page, the site's build or a test."""

    emit: Callable[[Any], None] = lambda message: None  # tells it something at once
    ask: Callable[[Any], Any] | None = None  # waits for its answer; None where it cannot give one
    files: Mapping[str, bytes] = field(default_factory=dict)


def answer(function: str, request: str, emit: Any, ask: Any, files: Any) -> str:
    """What the worker calls. `function` is a dotted name, and takes a request and a Host."""
    host = Host(
        lambda message: emit(_as_json(message)),
        (lambda question: json.loads(_wait_for(ask(_as_json(question))))) if ask else None,
        {name: content.to_bytes() for name, content in files},
    )
    return _as_json(_function(function)(json.loads(request), host))


def _wait_for(promise: Any) -> Any:
    return resolve_name("pyodide.ffi.run_sync")(promise)


_function = cache(resolve_name)
_as_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
