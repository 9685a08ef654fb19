"""Finds the site that a command should act on, and builds it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.utils import clean_directory
from mkdocs.utils.yaml import yaml_load

from treeplane.site import built_files
from treeplane.site.pack import ASSETS, PACKAGE
from treeplane.site.plugin import TreeplanePlugin
from treeplane.site.runtime import Mode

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
    """Replaces the last site in `out`, and only once the new one is whole."""
    built_files.require_no_others(out)
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        _run_mkdocs(site, "hosted", **overrides)
        clean_directory(str(out))
        shutil.copytree(site, out, dirs_exist_ok=True)


def bundle(out: Path) -> None:
    """Zips a folder that works with no server."""
    if out.suffix != ".zip":
        raise Abort(f"The bundle is a zip file, so its name must end in .zip, unlike {out}.")
    with TemporaryDirectory() as scratch:
        site = Path(scratch, out.stem)
        _run_mkdocs(site, "folder", use_directory_urls=False, site_url="")
        for unused in [*site.rglob("*.map"), *site.glob("sitemap.xml*"), site / "404.html"]:
            unused.unlink(missing_ok=True)
        shutil.make_archive(str(out.resolve().with_suffix("")), "zip", scratch, out.stem)


def _run_mkdocs(site: Path, mode: Mode, **overrides: Any) -> None:
    config = load_config(str(config_file()), site_dir=str(site), **overrides)
    config.plugins.on_startup(command="build", dirty=False)
    cast(TreeplanePlugin, config.plugins["treeplane"]).mode = mode
    try:
        mkdocs_build(config)
    finally:
        config.plugins.on_shutdown()
