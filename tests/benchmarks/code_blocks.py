"""From pressing Run to the finished output, in the scratchpad, once Python has loaded."""

from statistics import median

from tests.browser.code_block import TUTORIAL, Block
from tools.browser import chromium
from tools.preview import served_course

PROGRAMS = {
    "One line": "print(1)",
    "5,000 lines of output": "for n in range(5000): print('row', n, n * n)",
    "A million prints, cut at the limit": "for n in range(10**6): print(n)",
    "A 20 MB file": "open('big.bin', 'wb').write(bytes(20_000_000))",
    "A tutorial: 73 fits, 5 charts, 3 files": TUTORIAL,
}
TIMED_RUN = """async (block) => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  block.querySelector(".tp-toolbar button").click();
  do await frame(); while (block.ariaBusy === "true");
  return performance.now() - start;
}"""


def main():
    with served_course() as (url, _), chromium() as browser:
        block = Block(browser.new_page(service_workers="block"))
        block.page.goto(url + "labs/scratchpad/")
        block.element.evaluate(TIMED_RUN)
        print("| Program | Run to output, ms |\n|---|---|")
        for name, source in PROGRAMS.items():
            block.write(source)
            print(f"| {name} | {median(block.element.evaluate(TIMED_RUN) for _ in range(3)):.0f} |")
