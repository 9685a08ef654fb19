"""The end of the core: the way to it, its review and its card."""

import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.saved_picture import KEEP_SVG

PHONE = {"width": 360, "height": 640}
# Solves every question and one challenge in the first steps on the card.
SOLVE = """count => {
    const tasks = JSON.parse(document.querySelector("meta[name=treeplane-tasks]").content);
    const steps = JSON.parse(document.querySelector("tp-course-card").dataset.steps);
    for (const path of steps.slice(0, count).flatMap((step) => step.paths)) {
        const { question = [], challenge = [] } = tasks[path];
        for (const id of challenge.length ? challenge.slice(-1) : question) {
            localStorage[`treeplane:/course/:progress:${id}`] = '{"version":1,"value":true}';
        }
    }
}"""


def finish_steps(page, count):
    page.evaluate(SOLVE, count)
    page.reload()


def answer(question, choice):
    if question.get_by_role("radio").count():
        question.get_by_role("radio").nth(choice).check()
    else:
        question.get_by_label("Your answer").fill(str(choice))
    question.get_by_role("button", name="Check answer").click()


def test_the_card_says_what_is_done_and_the_core_leads_to_it(visit, site_url):
    page = visit("finish/")
    card = page.locator(".tp-card")
    expect(card).to_contain_text("has finished 0 of the 8 steps")
    finish_steps(page, 7)
    expect(card).to_contain_text("has finished 7 of the 8 steps")
    expect(card.get_by_role("listitem").filter(has=page.get_by_label("Not done"))).to_have_text(
        "Boosting"
    )
    finish_steps(page, 8)

    page.goto(site_url + "course/")
    expect(page.get_by_text("8 of 8 core steps done")).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    expect(card).to_contain_text("has finished every step")
    expect(card).not_to_contain_text("Final review")
    expect(page.locator(".tp-review-result")).to_have_text(
        "You have answered 0 of the 10 questions."
    )
    expect(page.locator(".md-footer__link--prev")).to_have_attribute(
        "href", re.compile("labs/boosting/$")
    )


def test_the_card_of_a_course_with_no_core_counts_no_steps(visit):
    page = visit("finish/", python=False)
    page.locator("tp-course-card").evaluate("card => card.dataset.steps = '[]'")
    page.get_by_label("Your name").fill("Zoë")
    expect(page.locator(".tp-card")).to_contain_text("has taken part in this course")


def test_the_review_counts_first_tries_and_leads_back_to_the_lessons(visit):
    page = visit("finish/")
    questions, result = page.locator("tp-question").all(), page.locator(".tp-review-result")
    for question, choice in zip(questions, [1, 2, 0, 13, 0, 2, 4200, 1, 1, 2], strict=True):
        answer(question, choice)
    answer(questions[2], 1)  # right, but at the second try
    expect(result).to_contain_text("You got 7 of 10 right on the first try.")
    expect(page.locator(".tp-card")).to_contain_text("7 of 10 right on the first try")
    page.reload()
    expect(result.get_by_role("link")).to_have_text(["Splits", "Regression trees"])
    result.get_by_role("link", name="Splits").click()
    expect(page.locator("#big-sides-count-for-more")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("address", "heading"), [("", "h1"), ("#big-sides-count-for-more", "#big-sides-count-for-more")]
)
def test_a_page_does_not_open_at_the_scroll_position_of_the_page_before(
    visit, site_url, address, heading
):
    page, held = visit("finish/", python=False), []

    def scroll_while_waiting(path, leave, y, is_saved):
        """Hold back the next page until the theme has saved a scroll of the old one."""
        page.route(f"**/{path}", lambda route: held.append(route))
        with page.expect_request(f"**/{path}"):
            leave()
        page.evaluate(f"scrollTo(0, {y})")
        page.wait_for_function(is_saved)
        held.pop().continue_()

    # Until it has the sitemap, the theme leaves links to the browser.
    page.wait_for_function(
        "url => performance.getEntriesByName(url)[0]", arg=f"{site_url}sitemap.xml"
    )
    link = page.locator(".md-footer__link--prev")
    link.evaluate("(link, href) => link.href = href", f"{site_url}lessons/splits/{address}")
    scroll_while_waiting(
        "lessons/splits/", lambda: link.dispatch_event("click"), 3500, "history.state?.y === 3500"
    )
    expect(page).to_have_title(re.compile("Splits"))
    expect(page.locator(heading)).to_be_in_viewport()

    # Back also waits for its page, and must open it where the reader left it.
    scroll_while_waiting(
        "finish/", lambda: page.evaluate("history.back()"), 1500, "history.state?.y > 1000"
    )
    expect(page).not_to_have_title(re.compile("Splits"))
    expect(page.locator("h1")).to_be_in_viewport()


@pytest.mark.parametrize(
    "name",
    [
        "<b>山田</b>&" + "花子" * 45,
        pytest.param("W" * 100, marks=pytest.mark.long),
        pytest.param("عبد الرحمن بن محمد بن خلدون الحضرمي الإشبيلي", marks=pytest.mark.long),
    ],
    ids=["markup and Japanese", "one long word", "Arabic"],
)
def test_a_long_name_stays_text_and_fits_the_card_and_its_picture(visit, name):
    page = visit("finish/", viewport=PHONE)
    page.get_by_label("Your name").fill(name)
    expect(page.locator(".tp-card-name")).to_have_text(name)
    assert page.locator(".tp-card").evaluate("card => card.scrollWidth <= card.clientWidth")

    page.evaluate(KEEP_SVG)
    with page.expect_download() as download:
        page.locator("tp-course-card").get_by_role("button", name="Save picture").click()
    png = download.value.path().read_bytes()
    assert int.from_bytes(png[16:20]) >= 1600  # its width
    texts = ElementTree.fromstring(page.evaluate("savedSvg")).findall(".//{*}text")
    lines = [text.text for text in texts if text.text in name]
    assert len(lines) > 1
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")


def test_the_name_is_typed_above_the_card_which_is_saved_light_and_with_its_fonts(visit):
    page = visit("finish/", python=False, viewport=PHONE, color_scheme="dark")
    field = page.get_by_label("Your name")
    field.fill("Zoë")
    assert field.bounding_box()["y"] < page.locator(".tp-card").bounding_box()["y"]
    page.evaluate(KEEP_SVG)
    with page.expect_download():
        page.locator("tp-course-card").get_by_role("button", name="Save picture").click()
    picture = ElementTree.fromstring(page.evaluate("savedSvg"))
    assert picture.find("{*}rect").get("fill") == "#fffdf8"
    assert "Fraunces" in picture.find("{*}style").text
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_the_sidebar_says_which_steps_are_optional(visit):
    sidebar = visit("finish/", python=False).locator(".md-nav--primary")
    labelled = sidebar.get_by_role("link", name="Optional")
    expect(labelled).to_contain_text(["Pruning", "Prune a tree"])
    expect(labelled).to_have_count(2)
    expect(sidebar).to_contain_text("Trees at work (optional)")
    expect(sidebar).not_to_contain_text("Better trees (optional)")


def test_the_card_takes_the_name_from_a_homework_and_prints_alone(visit):
    page = visit("finish/")
    taken = {"version": 1, "value": {"student": "Zoë", "seed": 1, "pages": []}}
    page.evaluate(
        "item => localStorage['treeplane:/course/:homework:title=One'] = item", json.dumps(taken)
    )
    page.reload()
    page.evaluate("() => { window.print = () => window.printed = true }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("printed")
    page.emulate_media(media="print")
    assert page.locator("article").inner_text() == page.locator(".tp-card").inner_text()
    expect(page.locator(".tp-card-name")).to_have_text("Zoë")

    page.keyboard.press("Control")  # as before printing the whole page
    expect(page.get_by_role("heading", name="Ten questions")).to_be_visible()
