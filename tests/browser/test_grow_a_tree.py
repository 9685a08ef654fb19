import re

import pytest
from playwright.sync_api import expect

from tests.browser.first_lab import (
    PATH,
    depth_slider,
    expect_it_to_work,
    expect_view,
    open_the_program,
)
from tests.browser.plane import button
from tests.labs.learner import Learner
from tests.labs.test_grow_a_tree import solving_depths


def rest(page):
    """Lets the lab notice that nothing is moving, on the page's own clock."""
    expect(page.locator("tp-lab[aria-busy=true]")).to_have_count(0)
    page.clock.run_for(2000)


def test_the_controls_replay_and_link_all_follow_the_engine(visit):
    page = visit(PATH)
    expect_view(page)
    for part in (".tp-first", ".tp-second", ".tp-controls", ".tp-readouts"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    button(page, "Grow split by split").click()
    expect(page.get_by_label("Splits shown")).not_to_have_text("7 of 7")
    button(page, "Pause").click()
    rested = page.locator("tp-lab[aria-busy=false]").get_by_label("Splits shown")
    shown = int(rested.inner_text().split()[0])
    button(page, "Step").click()
    button(page, "Step").click()
    button(page, "Step back").click()
    expect_view(page, splits=shown + 1)

    depth_slider(page).fill("12")
    page.get_by_label("Data", exact=True).select_option("Penguins (real data)")
    page.get_by_role("radio", name="20%").check()
    page.get_by_role("radio", name="Entropy").check()
    page.get_by_role("radio", name="Test").check()
    button(page, "New sample").click()
    settings = {"depth": 12, "data": "penguins", "noise": 20, "criterion": "entropy", "sample": 1}
    expect_view(page, **settings)
    for words in ("beak length (mm)", "predicted wrongly", "label flipped", "Kristen Gorman"):
        expect(page.locator("[data-name=plane]")).to_contain_text(words)
    expect(page).to_have_url(re.compile("sample=1"))
    page.reload()
    expect_view(page, **settings)
    expect(page.get_by_role("radio", name="Test")).to_be_checked()

    page.get_by_role("link", name="At depth 12 with 20% flipped").click()
    expect_view(page, depth=12, noise=20)
    cards = page.locator(".tp-card")
    folded = cards.count()
    page.locator(".tp-dot").first.click(force=True)
    expect(cards).not_to_have_count(folded)


def test_the_plane_and_the_tree_point_at_each_other(visit):
    page = visit(PATH + "?depth=99&data=<b>bold</b>")
    expect(page.get_by_role("alert").first).to_contain_text("“Maximum depth” cannot be “99”")
    expect(page.get_by_role("alert").first).to_contain_text("“Data” cannot be “<b>bold</b>”")
    expect_view(page)

    page.get_by_role("treeitem").nth(1).hover()
    expect(page.locator(".tp-hover-box")).to_have_count(1)
    plane = page.locator("[data-name=plane] .tp-canvas")
    plane.hover()
    expect(page.locator(".tp-node.tp-hover")).to_have_accessible_name(re.compile("A leaf"))
    plane.click()
    expect(page.locator(".tp-story p")).to_have_count(4)
    expect(page.locator(".tp-node.tp-lit")).to_have_count(4)
    expect(page.locator(".tp-focus-box")).to_have_count(1)
    story = page.locator(".tp-story").inner_text()
    plane.press("ArrowUp")
    plane.press("ArrowLeft")
    expect(page.locator(".tp-story")).not_to_have_text(story, use_inner_text=True)

    page.mouse.move(0, 0)
    tree = page.get_by_role("tree")
    tree.focus()
    tree.press("ArrowRight")
    tree.press("Control+ArrowLeft")  # a shortcut belongs to the browser, and moves nothing here
    active = page.locator("#" + tree.get_attribute("aria-activedescendant"))
    expect(active).to_have_accessible_name(re.compile("^Yes: .* gain"))


@pytest.mark.slow
def test_a_challenge_is_solved_by_coming_to_rest_on_it_and_by_keyboard_alone(new_context, site_url):
    page = new_context().new_page()
    page.clock.install()
    page.goto(site_url + PATH + "?depth=12")
    progress, slider = page.locator(".tp-challenges-head"), depth_slider(page)
    expect_view(page, depth=12)
    rest(page)
    expect(progress).to_contain_text("0 of 3 complete")

    # Dragging over every depth, with a pause on each, and letting go at 1.
    box = slider.bounding_box()
    slider.hover(position={"x": box["width"] - 5, "y": 10})
    page.mouse.down()
    for step in range(22, -1, -1):
        page.mouse.move(box["x"] + box["width"] * step / 23, box["y"] + 10)
        rest(page)
    page.mouse.up()
    rest(page)
    expect(progress).to_contain_text("0 of 3 complete")
    chart = page.locator("[data-name=accuracy] [role=img]")
    assert chart.get_attribute("aria-label").count("depth ") == 12

    def key_to(depth):
        slider.press("Home")
        for _ in range(depth - 1):
            slider.press("ArrowRight")
        rest(page)

    page.get_by_text("Hint").first.press("Enter")
    expect(page.get_by_text("the tree can make smaller boxes")).to_be_visible()
    key_to(12)
    key_to(solving_depths("best-depth")[0])
    expect(page.locator("tp-challenges")).to_contain_text("no longer a fair test")
    page.get_by_label("Data", exact=True).press("ArrowDown")
    page.get_by_role("radio", name="10%").press("ArrowLeft")
    key_to(solving_depths("xor", data="xor", noise=0)[0])
    expect(progress).to_contain_text("3 of 3 complete")

    page.reload()
    expect(progress).to_contain_text("3 of 3 complete")
    button(page, "Reset progress").click()
    expect(progress).to_contain_text("0 of 3 complete")


def test_the_home_page_draws_a_tree_with_no_python_and_little_else(new_context, course):
    url, server = course
    page = new_context().new_page()
    page.route("**/worker.*.js", lambda route: None)
    already = len(server.sent)
    page.goto(url)
    expect(page.get_by_role("treeitem").first).to_be_visible()
    # The theme fetches its search index for later, behind the first picture.
    sent = {path: size for path, size in server.sent[already:] if "search" not in path}
    assert sum(sent.values()) < 500_000
    assert not any(name in path for path in sent for name in ("katex", "codemirror", "viz"))


def test_python_starts_once_for_many_pages_and_the_course_needs_no_late_pack(visit, course):
    already = len(course[1].sent)
    page = visit("")
    page.get_by_role("link", name="Start the course").click()
    page.get_by_role("slider", name="Beak length at most").scroll_into_view_if_needed()
    while not any("treeplane/worker" in worker.url for worker in page.workers):
        page.wait_for_event("worker")
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.get_by_role("slider", name="Beak length at most").press("End")
    expect(page.get_by_text(Learner("split-by-eye", length=55).story)).to_be_visible()
    page.locator(".md-nav--primary").get_by_role("link", name="Grow a tree").click()
    expect(page.get_by_role("heading", name="Try this")).to_be_visible()
    expect_it_to_work(page)
    assert not [url for url in workers if "treeplane/worker" in url]

    open_the_program(page)
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("tp-code")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("log", name="Output")).to_contain_text("across <= 0.575?  gain 0.213")
    sent = dict(course[1].sent[already:])
    packs = {re.search(r"(\w+)\.\w+\.pack", path)[1] for path in sent if path.endswith(".pack")}
    assert packs == {"boot", "start", "treeplane", "views"}
    assert sum(sent.values()) < 8_000_000


def test_the_message_for_a_solved_challenge_is_whole_on_a_phone(visit):
    page = visit(PATH, python=False, viewport={"width": 360, "height": 640})
    depth_slider(page).press("End")
    look = "toast => [toast.innerText, toast.scrollWidth <= toast.clientWidth]"
    assert page.locator(".tp-toast").evaluate(look) == ["Challenge solved", True]
