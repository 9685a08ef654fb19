"""The MkDocs plugin. It only connects MkDocs' events to the modules beside it."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from platformdirs import user_cache_path

from treeplane.site import authoring
from treeplane.site.markdown import TreeplaneExtension
from treeplane.site.pack import ASSETS
from treeplane.site.runtime import Mode, Runtime


class TreeplanePlugin(BasePlugin[Config]):  # type: ignore[no-untyped-call]
    mode: Mode = "hosted"

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.mode = "live" if command == "serve" else "hosted"

    def on_config(self, config: MkDocsConfig) -> None:
        if not (ASSETS / "scripts.json").exists():
            raise PluginError("Treeplane's assets are not built. Run `make assets` first.")
        self.runtime = Runtime(self.mode)
        self.cache = user_cache_path("treeplane") / "pages"
        self.cache.mkdir(parents=True, exist_ok=True)
        self.extension = TreeplaneExtension()
        extensions: list[Any] = config.markdown_extensions
        extensions.append(self.extension)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        front_matter = page.file.content_string.count("\n") - markdown.count("\n")
        self.extension.begin(authoring.Page(page.file.src_uri, self.cache), front_matter)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self.runtime.add_to(output, get_relative_url(".", page.url).rstrip("/") + "/")

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        # The "not found" page is shown at any depth, so its links start from the host.
        root = urlsplit(config.site_url or "/").path
        return self.runtime.add_to(output, root) if template_name == "404.html" else output

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.runtime.copy_to(Path(config.site_dir))
