"""A homework inside a learning platform. js/tests/scorm.test.mjs covers the details."""

import csv
import json
from hashlib import shake_256
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.code_block import Block
from tests.browser.lms import LONGEST_STATE, Lms
from tests.browser.test_questions import check
from treeplane.practice import problem

TITLE = "Week 1: <b>木 & ñ"
QUESTION, PRACTICE = "question/boosting-step", "practice/adaboost"
CHALLENGE, EXERCISE = "grow-a-tree/memorise", "exercise/gini"
HOMEWORK = urlencode({"title": TITLE, "tasks": f"{QUESTION},{PRACTICE},{CHALLENGE},{EXERCISE}"})
GINI = (
    "def gini(y):\n    return sum(1 - list(y).count(each) / len(y) for each in y) / max(len(y), 1)"
)
SAVED = "Saved in your learning platform."
CAN_STORE = "() => { try { localStorage.setItem('a', ''); return true } catch { return false } }"


@pytest.fixture(scope="module")
def package(module_context, site_url, tmp_path_factory):
    page = module_context.new_page()
    page.goto(f"{site_url}teach/homework/?{HOMEWORK}")
    expect(page.locator("tp-save-scorm")).to_contain_text("on your own computer")
    with page.expect_download() as offered:
        page.get_by_role("button", name="Save as SCORM").click()
    offered.value.save_as(file := tmp_path_factory.mktemp("package") / "package.zip")
    page.close()
    return file


@pytest.fixture
def lms(package, tmp_path, faults):
    lms = Lms(tmp_path)
    lms.upload(package)
    yield lms
    lms.server.stop()
    faults[:] = [fault for fault in faults if not fault.startswith(f"request to {lms.origin}/")]
    for commits in lms.commits.values():
        assert max(len(each["suspend_data"]) for each in commits) <= LONGEST_STATE
        scores = [float(each["core"]["score"]["raw"] or 0) for each in commits]
        assert scores == sorted(scores)


def without_python(context):
    context.route("**/treeplane/worker.*.js", lambda route: None)
    return context


def open_task(visit, index):
    """Go to a task by way of the list, which the player loads as a new page."""
    visit.site.locator("tp-homework li a").first.or_(
        visit.site.locator("tp-homework-bar")
    ).wait_for()
    if visit.site.locator("tp-homework-bar").count():
        visit.player.get_by_role("button", name="All tasks").click()
    visit.site.locator("tp-homework li a").nth(index).click()
    visit.site.locator("tp-homework-bar summary").wait_for()


def question_in(visit):
    return visit.site.locator(f"[id='{QUESTION}']")


def answer_first_part(visit):
    """Answer one part of the student's practice problem. Return the number of its parts."""
    open_task(visit, 1)
    part = visit.site.locator("tp-question").first
    _, kind, seed, _ = part.get_attribute("id").split("/")
    parts = problem(kind, int(seed)).questions
    check(part, parts[0].answer.label)
    return len(parts)


def expect_saved(visit, score, status=SAVED):
    expect(visit.player.get_by_label("Score")).to_have_text(f"{score}%")
    expect(visit.player.locator(".tp-player-status")).to_have_text(status)


@pytest.mark.slow
@pytest.mark.parametrize("blocked", [True, False])
def test_a_student_works_leaves_and_returns_in_a_clean_profile(lms, new_context, blocked):
    computer, requests = new_context(), []
    computer.on("request", lambda request: requests.append(request))
    visit = lms.open(computer, "ada", block_storage=blocked)
    expect(visit.site.get_by_role("heading", name=TITLE)).to_be_visible()
    expect(visit.site.get_by_label("Your name")).to_have_count(0)
    assert visit.frame("/homework/").evaluate(CAN_STORE) is not blocked
    open_task(visit, 0)
    check(question_in(visit), "5")
    score = f"{round(25 + 25 / answer_first_part(visit), 2):g}"
    part = visit.site.locator("tp-question").first.get_attribute("id")
    expect_saved(visit, score)
    assert lms.records["ada"]["core"] == {
        "score": {"raw": score, "min": "0", "max": "100"},
        "lesson_status": "incomplete",
        "exit": "suspend",
    }
    assert "student_" not in json.dumps(visit.page.evaluate("calls"))
    to_site = [each for each in requests if each.url.startswith("http://127.0.0.1")]
    assert "-of-ada" not in str([(each.url, each.headers) for each in to_site])
    visit.page.close()

    visit = lms.open(without_python(computer), "bo", block_storage=blocked)
    expect(visit.site.locator("tp-homework li")).to_have_count(4)
    expect(visit.site.locator("tp-homework li[data-standing=new]")).to_have_count(4)
    expect(visit.player.get_by_label("Score")).to_have_text("0%")
    visit.page.close()

    visit = lms.open(without_python(new_context()), "ada", block_storage=blocked)
    expect(visit.player.get_by_label("Score")).to_have_text(f"{score}%")
    practice = visit.site.locator("tp-homework li").nth(1)
    expect(practice).to_have_attribute("data-standing", "begun")
    query = parse_qs(urlsplit(practice.get_by_role("link").get_attribute("href")).query)
    assert query["seed"] == [part.split("/")[2]]
    open_task(visit, 0)
    expect(question_in(visit).get_by_label("Your answer")).to_have_value("5")
    assert (lms.score("ada"), lms.score("bo")) == (score, "")


def test_a_failing_lms_is_reported_and_loses_nothing(lms, new_context):
    context = without_python(new_context())
    lms.records["ada"] = before = {"suspend_data": "1:cut short", "core": {"score": {"raw": "75"}}}
    for failing in ("API", "Initialize", "GetValue"):
        visit = lms.open(context, "bo", failing=[failing])
        expect(visit.package.get_by_role("alert")).to_contain_text("could not connect")
        assert len(visit.page.frames) == 2
        visit.page.close()

    visit = lms.open(context, "ada", failing=["Commit"], credit="no-credit")
    visit.player.get_by_role("button", name="Start again").click()
    expect(visit.player.get_by_text("This is a preview")).to_be_visible()
    open_task(visit, 0)
    check(question_in(visit), "1")
    expect(visit.player.get_by_text("did not save your latest work")).to_be_visible()
    assert lms.records["ada"] == before
    visit.page.evaluate("failing = []")
    visit.player.get_by_role("button", name="Try again").click()
    visit.page.wait_for_function("api.cmi.suspend_data.length > 20")
    expect(visit.player.get_by_label("Score")).to_have_text("75%")

    # The package hears only its own frame, and takes neither a lower score nor an empty state.
    send = """([target, ...saves]) => {
      for (const [score, state] of saves) eval(target).postMessage(
        { format: "treeplane-scorm", type: "save", id: 0, score, state }, "*");
    }"""
    visit.page.evaluate("calls = []")
    visit.page.evaluate(send, ["frames[0]", [90, "from the LMS's page"]])
    visit.frame("/lessons/").evaluate(send, ["parent.parent", [90, "from another window"]])
    saves = [[10, ""], [101, "x" * (LONGEST_STATE + 1)], [80, "last"]]
    visit.frame("scorm.html").evaluate(send, ["parent", *saves])
    visit.page.wait_for_function("api.cmi.suspend_data === 'last'")
    written = [call[1:] for call in visit.page.evaluate("calls") if call[0] == "SetValue"]
    assert [value for name, value in written if name.endswith("raw")] == ["75", "80"]
    assert [value for name, value in written if name == "cmi.suspend_data"] == ["last"]

    # The same window, once it shows another origin, is not heard either.
    visit.frame("scorm.html").goto(f"{lms.origin}/api.js")
    visit.frame("api.js").evaluate(send, ["parent", [95, "from another origin"]])
    visit.frame("/package/").evaluate(
        "new Promise((done) => { onmessage = ({ data }) => data === 0 && done(); postMessage(0) })"
    )
    assert visit.page.evaluate("[api.cmi.suspend_data, api.cmi.core.score.raw]") == ["last", "80"]


def test_a_student_sees_light_pages_without_the_sites_menus(lms, new_context):
    visit = lms.open(without_python(new_context(color_scheme="dark")), "ada")
    open_task(visit, 2)
    expect(visit.site.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    outside_the_text = ":is(a, input, label):not(article *, .md-skip):visible"
    expect(visit.site.locator(outside_the_text)).to_have_count(0)
    expect(visit.site.get_by_role("navigation")).to_have_count(0)

    # The theme listens on the window for "p", which would open the site's previous page.
    body = visit.site.locator("body")
    body.evaluate("() => { window.heard = []; onkeydown = ({ key }) => { heard.push(key) } }")
    for key in "px":
        body.dispatch_event("keydown", {"key": key})
    assert body.evaluate("heard") == ["x"]


def test_a_second_window_takes_over_so_that_the_first_cannot_replace_its_work(lms, new_context):
    context = without_python(new_context())
    first = lms.open(context, "ada", block_storage=True)
    open_task(first, 0)
    check(question_in(first), "4")
    first.page.wait_for_function("calls.some(([name]) => name === 'Commit')")

    second = lms.open(context, "ada", block_storage=True)
    expect(first.package.get_by_role("alert")).to_contain_text("open in another window")
    assert len(first.page.frames) == 2
    open_task(second, 0)
    expect(question_in(second).get_by_label("Your answer")).to_have_value("4")

    # Leaving the first window must not commit its older state.
    calls = first.page.evaluate("calls")
    assert calls[-1] == ["Finish", ""]
    first.frame("/package/").goto("about:blank")
    assert first.page.evaluate("calls") == calls


@pytest.mark.slow
@pytest.mark.parametrize("blocked", [False, True])
def test_every_kind_of_task_scores_as_on_the_marks_page_even_if_it_does_not_fit(
    lms, new_context, site_url, tmp_path, blocked
):
    def work(visit, code):
        open_task(visit, 0)
        check(question_in(visit), "4")
        parts = answer_first_part(visit)
        open_task(visit, 2)
        visit.site.get_by_role("slider", name="Maximum depth").press("End")
        expect(visit.site.locator("tp-homework-bar")).to_contain_text("1 of 4 complete")
        open_task(visit, 3)
        block = Block(visit.site)
        block.page = visit.page
        block.write(code)
        block.button("Check").click()
        return 2 + 1 / parts

    code = f"{GINI}\n# {shake_256().hexdigest(4000)}"
    computer = new_context()
    visit = lms.open(computer, "ada", block_storage=blocked)
    total = work(visit, code)
    score = f"{round(25 * total, 2):g}"
    expect_saved(visit, score, "Your score is saved.")
    visit.player.get_by_text("Your work on 1 task is too large to save").click()
    where = "gone when you close" if blocked else "only in this browser"
    expect(visit.player.get_by_text(where)).to_be_visible()
    items = visit.frame("scorm.html").evaluate(
        "[...treeplaneLms.backing.keys()].map((key) => [key, treeplaneLms.backing.get(key)])"
    )
    visit.page.close()

    if not blocked:
        visit = lms.open(computer, "ada")
        open_task(visit, 3)
        Block(visit.site).expect_text(code)
        visit.page.close()

    visit = lms.open(new_context(), "ada", block_storage=blocked)
    missing = visit.player.get_by_text("Your latest work on 1 task may be in another browser")
    expect(missing).to_be_visible()
    visit.player.get_by_role("button", name="Close").click()
    expect(missing).to_be_hidden()
    expect(visit.site.locator("tp-homework li[data-standing=done]")).to_have_count(2)
    expect_saved(visit, score)
    open_task(visit, 0)
    check(question_in(visit), "5")
    expect_saved(visit, f"{round(25 * total + 25, 2):g}")
    expect(missing).to_be_hidden()
    visit.page.close()

    # The first visit's work is now handed in as a file, and marked by a teacher.
    page = new_context().new_page()
    page.goto(f"{site_url}teach/marks/")
    page.evaluate(
        "items => items.map(([k, v]) => localStorage[`treeplane:/course/:${k}`] = v)", items
    )
    page.goto(f"{site_url}homework/?{HOMEWORK}")
    page.get_by_label("Your name").fill("Ada")
    with page.expect_download() as offered:
        page.get_by_role("button", name="Hand in").click()
    offered.value.save_as(file := tmp_path / "ada.json")
    page.goto(f"{site_url}teach/marks/")
    page.get_by_label("Choose files").set_input_files(file)
    with page.expect_download() as offered:
        page.get_by_role("button", name="Save CSV").click()
    [row] = csv.DictReader(offered.value.path().read_text("utf-8-sig").splitlines())
    assert (row["Total"], row["Out of"]) == (f"{round(total, 2):g}", "4")
