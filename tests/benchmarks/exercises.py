"""From pressing Check to the verdict, and to the picture, once Python has started."""

from playwright.sync_api import expect

from tests.browser.test_exercises import Exercise
from tests.runner.grading.checking import COURSE, mistakes_of, sections_of
from tools.browser import chromium
from tools.preview import served_course
from tools.screenshot import LAPTOP, open_settled

TIME_CHECK = """(button) => new Promise((done) => {
  const block = button.closest("tp-code");
  const start = performance.now();
  const earlier = block.querySelector(".tp-verdict");
  let verdict;
  new MutationObserver((_, observer) => {
    const shown = block.querySelector(".tp-verdict");
    if (shown && shown !== earlier) verdict ??= performance.now() - start;
    if (block.ariaBusy === "true" || !verdict) return;
    observer.disconnect();
    done([verdict, performance.now() - start]);
  }).observe(block, { attributes: true, childList: true, subtree: true });
  button.click();
})"""


def main():
    expect.set_options(timeout=60_000)
    print("| Exercise | Verdict, ms | With its picture, ms | Verdict on a mistake, ms |")
    print("|---|---|---|---|")
    with served_course() as (url, _), chromium() as browser:
        for name, written in COURSE.items():
            page = open_settled(browser, url + written.path.replace(".md", "/"), **LAPTOP)
            names = page.locator("tp-code").evaluate_all(
                "all => all.map(it => it.getAttribute('name'))"
            )
            exercise, sections = Exercise(page, names.index(f"exercise/{name}")), sections_of(name)
            exercise.check()
            times = []
            for source in (sections.text("solution"), next(iter(mistakes_of(name).values()))):
                exercise.write(source)
                times += exercise.button("Check").evaluate(TIME_CHECK)
            print(f"| {name} | " + " | ".join(f"{each:.0f}" for each in times[:3]) + " |")
            page.close()
