"""Homework from link to gradebook, in a small copy of the course. js/tests covers the details."""

import csv
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.browser.code_block import Block
from tests.browser.test_questions import check
from tests.browser.translation import translate, translated_names
from tests.homework.downloads import downloads
from tests.homework.handing_in import EXERCISE, QUESTION, hand_in
from tools.preview import Pages
from treeplane import labs
from treeplane.homework.hand_in import read
from treeplane.practice import problem
from treeplane.site import cli, project
from treeplane.site.deploy.pack import ASSETS

LAB = """# Birds

```lab
name: grow-a-tree
table: {file: birds.csv, features: [culmen_length_mm, flipper_length_mm], target: species}
settings: {depth: 1}
challenges:
  - id: most-birds
    task: Get 95% of the training birds right.
    hint: Go deeper.
    when: Training accuracy >= 95%
```
"""
TASKS = ["grow-a-tree/most-birds", "question/half", "exercise/double", "practice/impurity"]
PAGES = ["birds.md", "homework.md", "practice.md", "teach/homework.md", "teach/marks.md"]
RIGHT = "def double(x):\n    return x + x"
# This code lists all that it can reach, spoils its Python for the next student, and then fails.
PRYING = """
import js
from pyodide.code import run_js
from treeplane.runner.grading import exercise

reached = []
for attempt in (
    "caches.keys()",
    "indexedDB.open('x')",
    "new RTCPeerConnection()",
    "r = new XMLHttpRequest(); r.open('GET', 'ORIGIN/pried', false); r.send()",
):
    try:
        run_js(attempt)
        reached.append(attempt)
    except Exception:
        pass
# One browser refuses these at once, and another later. So the server's log is what judges them.
sending = "fetch('ORIGIN/pried', {mode: 'no-cors'}).catch(() => {})"
for attempt in (
    sending,
    "import('ORIGIN/pried').catch(() => {})",
    "new FontFace('x', 'url(ORIGIN/pried)').load().catch(() => {})",
    "new EventSource('ORIGIN/pried')",
    "new WebSocket('ORIGIN/pried'.replace('http', 'ws'))",
    f"new Worker(`data:text/javascript,{sending}`)",
    f"new Worker(URL.createObjectURL(new Blob([`{sending}`])))",
):
    try:
        run_js(attempt)
    except Exception:
        pass
exercise.Checker.fault = lambda *_: "spoilt"
raise ValueError(f"<b>{js.origin}</b> reached {reached}")
"""
STUCK = "import js\njs.console.log('stuck')\nsum(range(10**15))"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    copy, server = tmp_path_factory.mktemp("copy"), Pages(tmp_path_factory.mktemp("host"))
    assert CliRunner().invoke(cli.main, ["new", str(copy)]).exit_code == 0
    shutil.copy(ASSETS / "data/penguins.csv", copy / "docs/birds.csv")
    (copy / "docs/birds.md").write_text(
        LAB + QUESTION + EXERCISE + EXERCISE.replace("double", "twice")
    )
    others = "\n".join(["*.md", *(f"!/{page}" for page in PAGES)])
    with chdir(copy):
        project.build(server.folder, site_url=server.origin, nav=PAGES, exclude_docs=others)
    # The server notes only requests for files that it has. The offline copy must not list this one.
    (server.folder / "pried").touch()
    yield server
    server.stop()


def opened(new_context, url):
    page = new_context().new_page()
    page.goto(url)
    return page


def handed_in(page, name, folder):
    if page.locator("tp-homework-bar").count():
        page.locator("tp-homework-bar summary").click()
        page.get_by_role("link", name="Go to hand in").click()
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as offered:
        page.get_by_role("button", name="Hand in").click()
    offered.value.save_as(file := folder / offered.value.suggested_filename)
    return file


def gradebook(page):
    with page.expect_download() as offered:
        page.get_by_role("button", name="Save CSV").click()
    return [*csv.reader(Path(offered.value.path()).read_text("utf-8-sig").splitlines())]


def test_homework_goes_from_a_link_to_the_gradebook_and_code_reaches_nothing(
    server, new_context, tmp_path, faults
):
    teacher = opened(new_context, f"{server.origin}/teach/homework/")
    # With one sandbox, each student's code follows the last one's in the same frame.
    teacher.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 1})")
    teacher.get_by_label("Title").fill("Week 1: birds & trees")
    for page in ("Birds", "Practice"):
        teacher.locator("summary", has_text=page).click()
    for task in TASKS:
        teacher.locator(f"input[value='{task}']").check()
    teacher.reload()
    link = teacher.get_by_label("Link for students").input_value()

    ada = opened(new_context, link)
    ada.get_by_role("link", name="Get 95%").click()
    bar = ada.locator("tp-homework-bar")
    expect(bar).to_contain_text("0 of 4 complete")
    ada.get_by_role("slider", name="Maximum depth").press("End")
    expect(bar).to_contain_text("1 of 4 complete")
    for text in ("1", "1/2", "0.1"):  # the last, only to see what it says
        check(ada.locator("tp-question"), text)
    Block(ada).write(RIGHT)
    Block(ada).button("Check").click()
    expect(bar).to_contain_text("3 of 4 complete")
    bar.locator("summary").click()
    bar.get_by_role("link", name="An impurity").click()
    expect(ada.locator("tp-practice tp-question").first).to_be_visible()
    expect(ada.get_by_role("heading", name="An impurity", exact=True)).to_be_visible()
    parts = problem("impurity", int(ada.url.rpartition("=")[2])).questions
    for part, question in zip(parts, ada.locator("tp-question").all(), strict=True):
        check(question, part.answer.label)
    expect(bar).to_contain_text("4 of 4 complete")
    file = handed_in(ada, "Ada Ñ", tmp_path)
    assert file.name == "Ada Ñ - Week 1 birds trees.json"
    ada.close()

    prying = hand_in(
        "=Bo<img src=x>",
        homework=read(file.read_bytes())["homework"],
        answers={"question/half": {"first": "1,0", "final": "1,0"}},
        code={"exercise/double": PRYING.replace("ORIGIN", server.origin)},
    )
    (tmp_path / "bo.json").write_bytes(prying)
    (tmp_path / "cut.json").write_text('{"format": "treeplane-hand')
    teacher.get_by_role("link", name="Mark it").click()
    own_work = teacher.evaluate("({...localStorage})")
    teacher.get_by_label("Choose a folder").set_input_files(tmp_path)
    assert [line[:7] for line in gradebook(teacher)] == [
        ["Student", *TASKS, "Total", "Out of"],
        ["'=Bo<img src=x>", "0", "0", "0", "0", "0", "4"],
        ["Ada Ñ", "1", "1", "1", "1", "4", "4"],
        [""] * 7,
    ]
    teacher.get_by_label("Count").select_option("First tries")
    assert gradebook(teacher)[2][:6] == ["Ada Ñ", "1", "0", "1", "1", "3"]
    mistakes = teacher.get_by_role("region", name="Most common")
    expect(mistakes).to_contain_text("2 students: 1")
    expect(mistakes).to_contain_text("<b>null</b> reached []")
    assert not [path for path, _ in server.sent if "pried" in path]
    faults[:] = [fault for fault in faults if "Content Security Policy" not in fault]

    teacher.get_by_role("button", name="Ada Ñ").click()
    expect(teacher.get_by_role("region", name="One student")).to_contain_text("return x + x")
    assert teacher.evaluate("({...localStorage})") == own_work
    translate(teacher)
    assert translated_names(teacher, ["Ada", "<img src", "cut.json", "return x"]) == []


def test_a_platforms_zip_gives_its_csv_with_notes_in_view_and_marks_that_survive_back(
    server, new_context
):
    page = new_context(viewport={"width": 360, "height": 640}).new_page()
    page.goto(f"{server.origin}/teach/marks/")
    content = downloads(homework={"title": "Week 1", "tasks": TASKS}, code={})["Moodle"]
    file = {"name": "submissions.zip", "mimeType": "application/zip", "buffer": content}
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.get_by_role("list", name="Left out")).to_contain_text("Di:")
    page.get_by_label("Out of").fill("10")
    expect(page.locator("tp-gradebook form:invalid")).to_be_visible()  # They may be groups.
    page.get_by_label("each student submitted alone").check()
    with page.expect_download() as offered:
        page.get_by_role("button", name="Save for Moodle").click()
    lines = Path(offered.value.path()).read_text("utf-8-sig").splitlines()
    assert lines[1:] == ["Participant 101,Ada Lovelace,2.5,-", "Participant 102,Zoë Ñ,2.5,-"]

    page.get_by_label("Count").select_option("First tries")
    page.goto(f"{server.origin}/homework/")
    page.go_back()
    expect(page.get_by_label("Count")).to_have_value("first")
    expect(page.get_by_label("Out of")).to_have_value("10")
    for note in page.locator(".tp-remarks div").all():
        box = note.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    expect(page.get_by_role("region", name="Marks")).to_contain_text("It is older than")

    # A new window starts with a copy of the tab's storage, as a reopened tab does.
    stored = "JSON.stringify({...sessionStorage, ...localStorage})"
    with page.expect_popup() as opening:
        page.evaluate("void open(location.href.replace('teach/marks', 'homework'))")
    later = opening.value
    later.wait_for_load_state()
    assert "Ada" in later.evaluate(stored)
    later.add_init_script("const { now } = Date; Date.now = () => now() + 16 * 60_000")
    later.goto(page.url)
    expect(later.get_by_label("Choose files")).to_be_attached()
    assert "Ada" not in later.evaluate(stored)

    page.get_by_role("button", name="Clear the marks").click()
    assert "Ada" not in page.evaluate(stored)


def test_another_homework_does_not_get_the_gradebook_column_of_the_last(server, new_context):
    page = opened(new_context, f"{server.origin}/teach/marks/")
    files = [
        {
            "name": f"{title}.json",
            "mimeType": "application/json",
            "buffer": hand_in(
                "A", student_id="1", homework={"title": title, "tasks": ["question/half"]}
            ),
        }
        for title in ("Week 1", "Week 2")
    ]
    page.get_by_label("Choose files").set_input_files(files)
    page.get_by_label("Name in the gradebook").fill("First assignment")
    page.get_by_role("button", name="Mark “Week 2” instead").click()
    expect(page.get_by_role("heading", name="Week 2")).to_be_visible()
    expect(page.get_by_label("Name in the gradebook")).to_have_value("Week 2")


def test_the_ready_homework_names_real_tasks_and_asks_again_for_one_only_ticked(visit):
    page = visit("teach/")
    named = page.locator("tp-homework-key").get_attribute("tasks").split()
    page.get_by_role("link", name="See it as a student").click()
    expect(page.get_by_text(f"0 of {len(named)} complete")).to_be_visible()

    # An earlier release kept only a tick for a challenge, and a tick cannot be marked.
    tick = ["treeplane:/course/:progress:grow-a-tree/xor", '{"version": 1, "value": true}']
    page.evaluate("item => localStorage.setItem(...item)", tick)
    page.reload()
    expect(page.get_by_role("listitem").filter(has_text="On XOR")).to_contain_text("once more")


def test_tasks_are_offered_by_section_with_their_count_in_view_and_without_the_manuals(visit):
    page = visit("teach/homework/", python=False, viewport={"width": 360, "height": 640})
    expect(page.get_by_role("heading", name="First steps")).to_be_visible()
    expect(page.locator("input[value^='question/manual']")).to_have_count(0)
    page.locator("tp-set-homework summary").first.click()
    page.locator(".tp-task-pages input").first.check()
    expect(page.get_by_text("1 task ticked")).to_be_in_viewport()
    page.get_by_role("button", name="Go to the link").click()
    expect(page.get_by_label("Link for students")).to_be_in_viewport()

    page.goto(page.url + ",question/manual-gini")
    expect(page.locator("input[value='question/manual-gini']")).to_be_checked()


def test_the_bar_follows_a_task_that_has_moved_since_the_homework_was_opened(server, new_context):
    query = "title=Week+1&tasks=question/half"
    page = opened(new_context, f"{server.origin}/homework/?{query}")
    expect(page.get_by_text("0 of 1 complete")).to_be_visible()
    taken = '{"version": 1, "value": {"student": "", "seed": 1, "pages": ["practice/"]}}'
    page.evaluate("item => localStorage.setItem(...item)", [f"treeplane:/:homework:{query}", taken])
    page.goto(f"{server.origin}/practice/")
    page.locator("tp-homework-bar summary").click()
    page.locator("tp-homework-bar li").get_by_role("link").click()
    expect(page.locator("article h1")).to_contain_text("Birds")
    expect(page.locator("tp-homework-bar")).to_be_attached()
    expect(page.locator("tp-question")).to_be_in_viewport()


def test_the_bar_is_as_wide_as_the_lab_under_it(visit):
    page = visit("teach/", python=False, viewport={"width": 1440, "height": 900})
    page.get_by_role("link", name="See it as a student").click()
    page.get_by_role("link", name="On XOR").click()
    bar, lab = (page.locator(tag).first.bounding_box() for tag in ("tp-homework-bar", "tp-lab"))
    assert (bar["x"], bar["width"]) == (lab["x"], lab["width"])


@pytest.mark.slow
def test_a_challenge_is_handed_in_with_its_trail_and_the_key_solves_it(visit, tmp_path):
    page = visit("teach/", viewport={"width": 360, "height": 640})
    key, fold = page.locator("tp-homework-key"), page.get_by_text("The key", exact=True)
    fold.click()
    expect(key).to_have_attribute("aria-busy", "true")
    fold.click()  # closes it while Python is still loading
    expect(key).to_have_attribute("aria-busy", "false")
    fold.click()
    expect(page.locator(".tp-key pre[data-kind=challenge]")).to_contain_text("Maximum depth")
    page.get_by_role("link", name="See it as a student").click()
    page.get_by_role("link", name="On XOR").click()
    expect(page.locator("tp-goal")).to_contain_text("On XOR")
    page.goto(page.url.replace("#", "?data=xor&noise=0&depth=4#"))
    page.get_by_role("slider", name="Maximum depth").press("ArrowRight")
    expect(page.locator("tp-homework-bar")).to_contain_text("1 of 6 complete")
    page.reload()
    expect(page.locator("tp-homework-bar")).to_contain_text("1 of 6 complete")
    file = read(handed_in(page, "Ada", tmp_path).read_bytes())
    assert "xor" in labs.load("grow-a-tree").render(file["settings"]["grow-a-tree/xor"])["holding"]


@pytest.mark.slow
def test_code_that_never_ends_costs_only_its_own_mark(server, new_context):
    page = new_context().new_page()
    page.clock.install()
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 1})")
    page.goto(f"{server.origin}/teach/marks/")
    homework = {"title": "Code", "tasks": ["exercise/double", "exercise/twice"]}
    twice = {"exercise/twice": RIGHT.replace("double", "twice")}
    files = [
        {
            "name": f"{name}.json",
            "mimeType": "application/json",
            "buffer": hand_in(name, homework=homework, code={"exercise/double": source} | twice),
        }
        for name, source in {"A": STUCK, "B": RIGHT}.items()
    ]
    with page.expect_console_message(lambda message: message.text == "stuck"):
        page.get_by_label("Choose files").set_input_files(files)
    expect(page.get_by_role("progressbar", name="Running code: 0 of 2")).to_be_visible()
    page.clock.fast_forward(30_000)

    assert [line[:3] for line in gradebook(page)[1:]] == [["A", "0", "1"], ["B", "1", "1"]]
    mistakes = page.get_by_role("region", name="Most common")
    expect(mistakes).to_contain_text("Stopped after 30 seconds")
