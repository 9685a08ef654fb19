"""A lab in another site's frame, and its pictures as files."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.first_lab import depth_slider
from tests.browser.plane import button, expect_readouts
from tests.browser.test_before_python import WORKER

LABS = [
    page.stem
    for page in sorted((Path(__file__).parents[2] / "docs/labs").glob("*.md"))
    if "```lab\n" in page.read_text()
]
# Names each control that is off the screen, and each part that would have to be scrolled.
CUT_OFF = """async slide => {
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const outside = [...slide.querySelectorAll("input, select, button, a, output")].filter(part => {
    const { right, bottom } = part.getBoundingClientRect();
    return !part.closest("tp-picture") && (right > innerWidth + 1 || bottom > innerHeight + 1);
  });
  const scrolled = [slide, ...slide.querySelectorAll("[data-kind=working]")]
    .filter(part => part.scrollHeight > part.clientHeight + 1);
  return [...outside, ...scrolled].map(part => part.dataset.name ?? part.textContent.trim());
}"""


def course_page(context, host, html):
    """Open another site's page, which holds `html`. Return the page and its frame."""
    host.folder.mkdir(exist_ok=True)
    (host.folder / "index.html").write_text(f"<!doctype html><link rel=icon href=data:,>{html}")
    context.route(WORKER, lambda route: None)
    page = context.new_page()
    page.goto(host.origin)
    return page, page.frame_locator("iframe")


def test_the_copied_html_shows_the_lab_alone_as_it_stood_and_saves_nothing(
    visit, new_context, host
):
    teacher = visit("labs/grow-a-tree/?depth=5", python=False)
    teacher.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(teacher, "Embed").click()
    teacher.get_by_label("Address").click()  # This is the way to copy if the button is refused.
    expect(teacher.get_by_label("Address")).to_be_focused()
    button(teacher, "Copy HTML").click()
    expect(teacher.get_by_text("The HTML was copied.")).to_be_visible()

    html = teacher.evaluate("navigator.clipboard.readText()")
    phone = new_context(viewport={"width": 376, "height": 640}, color_scheme="dark")
    page, frame = course_page(phone, host, html)
    expect_readouts(frame, "grow-a-tree", depth=5)
    expect(frame.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    expect(frame.get_by_role("banner")).to_have_count(0)
    expect(frame.get_by_role("heading")).to_have_count(0)
    assert frame.locator(".tp-slide").evaluate(CUT_OFF) == []
    depth_slider(frame).press("ArrowLeft")
    expect_readouts(frame, "grow-a-tree", depth=4)
    depth_slider(frame).press("End")  # On the lab's own page, this solves a challenge.
    expect(frame.locator("tp-lab > [role=status]")).to_contain_text("Training accuracy: 100%")
    assert "progress" not in page.frames[1].evaluate("Object.keys(localStorage).join()")

    with page.expect_popup() as opening:
        frame.get_by_role("link", name="New tab").click()
    expect(opening.value.get_by_role("heading", level=1)).to_be_visible()
    expect(depth_slider(opening.value)).to_have_value("12")
    expect(frame.locator(".tp-offline")).to_have_count(0)


def test_a_page_in_a_frame_does_not_claim_that_work_or_a_file_is_saved(new_context, host, site_url):
    sandbox = "allow-scripts allow-same-origin"
    html = f"<iframe src={site_url}labs/wobble/ sandbox='{sandbox}' width=900 height=700></iframe>"
    page, frame = course_page(new_context(), host, html)
    expect(frame.get_by_text("your work may not be saved")).to_be_visible()
    expect(frame.get_by_role("link", name="Open in its own tab")).to_be_visible()
    expect(frame.locator(".tp-offline")).to_have_count(0)
    button(frame, "Save picture").first.click()
    button(frame, "SVG").first.click()
    expect(frame.get_by_role("dialog", name="Save picture")).to_contain_text("may block downloads")

    page.frames[1].goto(f"{site_url}write/gini/")
    expect(frame.get_by_text("Any right answer passes")).to_be_visible()
    expect(frame.get_by_text("Your work is saved in this browser")).to_be_hidden()


@pytest.mark.slow
def test_a_figures_address_keeps_working_and_a_missing_figure_is_reported(visit, site_url):
    lesson = f"{site_url}lessons/categories/"
    page = visit("lessons/categories/?picture2=ask%3DOutlook", python=False)  # as 04067e3 wrote it
    figure = page.locator("tp-lab").nth(1)
    expect(figure.get_by_label("Ask about")).to_have_value("Outlook")
    button(figure, "Embed").click()
    page.goto(page.get_by_label("Address").input_value())
    expect(page.get_by_label("Ask about")).to_have_value("Outlook")
    expect(page.locator("tp-lab")).to_have_count(1)
    expect(page.locator(".tp-offline")).to_have_count(0)
    own_tab = page.get_by_role("link", name="Open in its own tab")
    expect(own_tab).to_have_attribute("href", page.url.replace("embed=1&", ""))

    page.goto(f"{lesson}?embed=1&picture-000000=")
    expect(page.get_by_text("has been changed or removed")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_be_visible()


@pytest.mark.slow
def test_your_data_does_not_offer_to_keep_a_table_in_a_frame(new_context, host, site_url):
    html = f"<iframe src={site_url}labs/your-data/ width=900 height=700></iframe>"
    context = new_context()
    page, frame = course_page(context, host, html)
    context.unroute(WORKER)
    page.reload()
    rows = "size,kind\n" + "1,a\n2,b\n" * 20
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    frame.locator("tp-your-data[aria-busy=false] input[type=file]").first.set_input_files(file)
    expect(button(frame, "Close mine.csv")).to_be_visible()
    expect(button(frame, "Keep a copy in this browser")).to_have_count(0)


def test_each_picture_is_saved_alone_with_its_font(visit):
    page = visit("labs/grow-a-tree/", python=False)
    button(page, "Save picture").click()
    box = page.get_by_role("dialog", name="Save picture").bounding_box()
    assert 2 * box["y"] + box["height"] == pytest.approx(page.viewport_size["height"], abs=2)
    with page.expect_download() as saving:
        button(page.get_by_role("dialog").get_by_role("group", name="The tree"), "SVG").click()
    assert saving.value.suggested_filename == "grow-a-tree-tree.svg"
    text = "".join(ElementTree.parse(saving.value.path()).getroot().itertext())
    assert "The tree" in text
    assert "The plane" not in text
    assert "font-family:Figtree;font-weight:300 900;src:url(data:" in text

    with page.expect_download() as saving:
        button(page.get_by_role("dialog").get_by_role("group", name="The plane"), "SVG").click()
    legend = ElementTree.parse(saving.value.path()).findall(".//{*}linearGradient/{*}stop")
    assert [stop.get("stop-opacity") for stop in legend] == ["1", "0", "0", "1"]


def test_a_saved_picture_has_no_empty_space_and_no_prompt(visit):
    page = visit("labs/grow-a-tree/?depth=1", python=False)
    expect_readouts(page, "grow-a-tree", depth=1)
    expect(page.get_by_text("Try more depths")).to_be_visible()
    pane = page.locator("tp-picture[data-name=tree]").bounding_box()
    button(page, "Save picture").click()

    def save(name):
        with page.expect_download() as saving:
            button(page.get_by_role("dialog").get_by_role("group", name=name), "SVG").click()
        return ElementTree.parse(saving.value.path()).getroot()

    tree = save("The tree")
    assert 100 < float(tree.get("width")) < pane["width"] / 2
    assert 100 < float(tree.get("height")) < pane["height"] - 100
    words = "".join(save("Accuracy").itertext())
    assert "depth" in words
    assert "Try more" not in words


@pytest.mark.slow
def test_a_slide_shows_the_whole_sum_and_the_slider_that_the_clicker_moves(visit, site_url):
    page = visit("labs/categories/?embed=1", python=False, viewport={"width": 1024, "height": 768})
    assert page.locator(".tp-slide").evaluate(CUT_OFF) == []
    for lab, slider, value in [("wobble", "Maximum depth", "4"), ("explain", "Copies", "1")]:
        page.goto(f"{site_url}labs/{lab}/?embed=1")
        expect(page.locator(".tp-slide")).to_be_visible()
        page.keyboard.press("PageDown")
        expect(page.get_by_role("slider", name=slider)).to_have_value(value)


@pytest.mark.slow
def test_the_tools_leave_each_readout_one_line_on_a_projector(visit):
    size = {"width": 1024, "height": 768}
    page = visit("labs/cross-validation/?size=10001", python=False, viewport=size)
    expect_readouts(page, "cross-validation", size=10001)
    boxes = [each.bounding_box() for each in page.locator(".tp-readouts output").all()]
    assert len({(round(box["y"]), round(box["height"])) for box in boxes}) == 1


@pytest.mark.long
@pytest.mark.parametrize("lab", LABS)
def test_nothing_is_cut_off_in_a_frame_of_any_usual_size(visit, lab):
    page = visit(f"labs/{lab}/?embed=1", python=False)
    slide = page.locator(".tp-slide")
    for width, height in [(360, 600), (700, 400), (800, 450), (1024, 768), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert slide.evaluate(CUT_OFF) == [], (width, height)
        for tab in page.locator(".tp-tabs input").all():
            tab.check()
            assert slide.evaluate(CUT_OFF) == [], (width, height)
