"""From opening a page to the first Run's output, beside stock Pyodide with the NumPy wheel."""

import json
import re
import shutil
import time
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock

from playwright.sync_api import sync_playwright

from tools import assets, wheels
from tools.browser import on_path
from tools.preview import Handler, served_course

ROUNDS = 3
SLOW_LINK = 10e6 / 8  # bytes a second
LISTING = re.search(
    r"(?s)```python run.*?\n(.*?)```", (assets.ROOT / "docs/labs/grow-a-tree.md").read_text()
)[1]
NUMPY = next(iter(wheels.LIBRARIES))
STOCK_WORKER = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const packages = [new URL("{NUMPY}", location).href];
const pyodide = await loadPyodide({{ packages, stdout() {{}} }});
pyodide.runPython({json.dumps(LISTING)});
postMessage(0);
"""
STOCK_PAGE = """<script>
window.output = new Promise(done => new Worker("worker.js", {type: "module"}).onmessage = done);
</script>"""
STOCK_RUN = "output.then(() => performance.now())"
OUR_RUN = """async () => {
    const block = document.querySelector("tp-code");
    await block.updateComplete;
    block.querySelector(".tp-primary").click();
    await new Promise(done => new MutationObserver(() => block.ariaBusy == "false" && done())
        .observe(block, {attributeFilter: ["aria-busy"]}));
    return performance.now();
}"""


class SlowHandler(Handler):
    """All responses share one link."""

    link, free_at = Lock(), 0.0

    def write(self, content):
        for start in range(0, len(content), 16_000):
            chunk = content[start : start + 16_000]
            with self.link:
                # A late wake-up must not slow the link further.
                begin = max(SlowHandler.free_at, time.perf_counter() - 0.005)
                SlowHandler.free_at = arrives = begin + len(chunk) / SLOW_LINK
            time.sleep(max(0, arrives - time.perf_counter()))
            self.wfile.write(chunk)


def add_stock_page(folder):
    shutil.copytree(assets.JS / "node_modules/pyodide", folder)
    shutil.copy(assets.CACHE / NUMPY, folder)
    (folder / "worker.js").write_text(STOCK_WORKER)
    (folder / "index.html").write_text(STOCK_PAGE)


def visit_twice(url, script, server):
    """Cold seconds, bytes fetched, and warm seconds, in a new browser."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        # A profile on disk, since one in memory caches no large file.
        profile = playwright.chromium.launch_persistent_context(
            folder, executable_path=on_path(), service_workers="block"
        )
        results = []
        for _ in range(2):
            server.sent.clear()
            page = profile.new_page()
            page.goto(url, wait_until="domcontentloaded")
            results += [page.evaluate(script) / 1000, sum(size for _, size in server.sent)]
            page.close()
        profile.close()
    return results[:3]


def main():
    with served_course() as (url, server):
        add_stock_page(server.folder / "stock")
        pages = {
            "Stock Pyodide": (f"{server.origin}/stock/", STOCK_RUN),
            "Scratchpad": (url + "labs/scratchpad/", OUR_RUN),
            "First lab's listing": (url + "labs/grow-a-tree/", OUR_RUN),
        }
        runs = {(name, link): [] for name in pages for link in (Handler, SlowHandler)}
        for _ in range(ROUNDS):
            for name, link in runs:
                server.RequestHandlerClass = link
                runs[name, link].append(visit_twice(*pages[name], server))

    print("| Page | Fetched | Cold | Warm | Cold at 10 Mbit/s |\n|---|--:|--:|--:|--:|")
    stock = None
    for name in pages:
        cold, size, warm = map(median, zip(*runs[name, Handler], strict=True))
        times = cold, warm, median(run[0] for run in runs[name, SlowHandler])
        ratios = (
            [f" ({a / b:.1f}×)" for a, b in zip(stock, times, strict=True)] if stock else [""] * 3
        )
        cells = (f"{seconds:.2f} s{ratio}" for seconds, ratio in zip(times, ratios, strict=True))
        print(f"| {name} | {size / 1e6:.1f} MB | {' | '.join(cells)} |")
        stock = stock or times
