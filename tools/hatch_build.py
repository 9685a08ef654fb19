"""Puts the built assets and the course into the wheel, so that it needs only Python."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # `make assets` keeps a checkout's assets up to date
        sys.path.insert(0, self.root)
        from tools import assets

        assets.build()
        build_data["artifacts"].append("/py/treeplane/assets/[!.]*")
        for name in ("docs", "mkdocs.yml"):
            build_data["force_include"][name] = f"treeplane/assets/course/{name}"
