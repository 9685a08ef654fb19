"""Finds the site that a command should act on, and builds it."""

from pathlib import Path
from typing import Any

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.utils.yaml import yaml_load

from treeplane.site.pack import ASSETS, PACKAGE
from treeplane.site.runtime import HOME

# A wheel carries the course. A checkout has it at its root.
COURSE = ASSETS / "course" if (ASSETS / "course").exists() else PACKAGE.parents[1]


def config_file() -> Path:
    """The current folder's mkdocs.yml if it uses the plugin, or else the course's."""
    here = Path("mkdocs.yml")
    if here.exists():
        with here.open("rb") as file:
            plugins = yaml_load(file).get("plugins") or ()
        if any("treeplane" in (each if isinstance(each, dict) else [each]) for each in plugins):
            return here.resolve()
    return COURSE / "mkdocs.yml"


def build(out: Path, **overrides: Any) -> None:
    require_ours_or_empty(out)
    config = load_config(str(config_file()), site_dir=str(out.resolve()), **overrides)
    config.plugins.on_startup(command="build", dirty=False)
    try:
        mkdocs_build(config)
    finally:
        config.plugins.on_shutdown()


def require_ours_or_empty(out: Path) -> None:
    """MkDocs empties the folder that it builds into."""
    if out.exists() and not (out / HOME).is_dir() and (out.is_file() or any(out.iterdir())):
        raise Abort(
            f"{out} holds files that Treeplane did not build, and building would erase them. "
            "Choose a new or empty folder."
        )
