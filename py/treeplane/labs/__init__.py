"""The labs. A module here that defines LAB is one: grow_a_tree is the lab "grow-a-tree"."""

from importlib import import_module
from typing import Any

from treeplane.host import Host
from treeplane.labs import progress
from treeplane.labs.lab import Lab


def load(name: str) -> Lab[Any]:
    lab: Lab[Any] = import_module(f"{__name__}.{name.replace('-', '_')}").LAB
    return lab


def render(request: dict[str, Any], host: Host) -> dict[str, Any]:
    """What a page calls on each change of a control."""
    progress.listener.set(host.emit)
    return load(request["lab"]).render(request["settings"])
