"""A short suite for Firefox and WebKit: what learners do most, and where browsers differ."""

from io import BytesIO
from threading import Event

import pytest
from openpyxl import Workbook
from PIL import Image, ImageChops
from selenium.webdriver.common.keys import Keys

from tests import sites
from tests.browser.first_lab import PATH
from tests.browser.other_browsers import Tab, firefox, webkit
from tests.browser.test_homework import PRYING, RIGHT
from tests.browser.test_homework import server as small_course  # noqa: F401
from tests.browser.test_hosting import RARE_IMPORTS
from tests.homework.downloads import zipped
from tests.homework.handing_in import hand_in
from tests.runner.grading.checking import sections_of
from tools.preview import SUB_PATH, Handler, Pages
from treeplane.labs.grow_a_tree import LAB

pytestmark = pytest.mark.other_browsers

OUTPUT = "tp-code [role=log]"
VERDICT = ".tp-verdict:not([hidden])"
RUN = Keys.CONTROL, Keys.ENTER, Keys.NULL


@pytest.fixture(params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Tab(driver)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return sites.unzipped_bundle(tmp_path_factory.mktemp("bundle"))


@pytest.fixture
def let_python_come(monkeypatch):
    """Until this is called, the host holds back the interpreter."""
    allowed, write = Event(), Handler.write

    def write_when_allowed(handler, content):
        if handler.path.endswith(".wasm"):
            allowed.wait()
        write(handler, content)

    monkeypatch.setattr(Handler, "write", write_when_allowed)
    yield allowed.set
    allowed.set()


def expect_view(tab, **settings):
    for value in LAB.render(settings)["readouts"].values():
        tab.wait_for(".tp-readouts", value)


def use_the_slider(tab):
    tab.find("tp-lab input[type=range]").send_keys(Keys.END)
    expect_view(tab, depth="12")
    tab.wait_for("tp-challenges", "1 of 3 complete")


def use_a_second_control(tab):
    """That is more than the build computes ahead, so Python must answer."""
    tab.find("tp-lab label:has([value=entropy])").click()
    expect_view(tab, depth="12", criterion="entropy")
    tab.wait_for("tp-lab[aria-busy=false]")


def use_the_code_block(tab):
    tab.find("details:has(tp-code) > summary").click()
    tab.clear_the_editor()
    tab.evaluate("document.execCommand('insertText', false, arguments[0])", RARE_IMPORTS)
    tab.find("tp-code .tp-primary").click()
    tab.wait_for(OUTPUT, "det 6 1/2")


def search(tab):
    tab.find(".md-search__input").send_keys("entropy")
    tab.wait_for(".md-search-result__list", "Glossary")


def test_a_slider_answers_before_python_which_then_runs_the_lab_and_a_code_block(
    tab, site_url, let_python_come
):
    tab.driver.get(site_url + PATH)
    use_the_slider(tab)
    let_python_come()
    use_a_second_control(tab)
    use_the_code_block(tab)


def test_they_work_offline(tab, course):
    server = Pages(course[1].folder)
    url = f"{server.origin}/{SUB_PATH}/"
    tab.driver.get(url + "glossary/")
    tab.wait_for(".tp-offline", "Works offline")
    server.stop()
    tab.driver.get(url + PATH)
    use_the_slider(tab)
    use_a_second_control(tab)
    use_the_code_block(tab)
    search(tab)


def test_they_work_from_the_bundle_and_progress_carries_to_other_pages(tab, folder):
    tab.driver.get(f"{folder}/labs/grow-a-tree.html")
    use_the_slider(tab)
    use_a_second_control(tab)
    use_the_code_block(tab)
    search(tab)
    tab.driver.get(f"{folder}/course.html")
    tab.wait_for("tp-course-map", "Left to do: 3 questions")


def test_the_line_is_dragged_by_touch_in_firefox_and_by_mouse_in_webkit(tab, site_url):
    """WebKitGTK's driver turns a finger into a mouse, and no driver's finger scrolls a page."""
    tab.driver.get(site_url + "labs/split-it-yourself/?at=0.4_0.4")
    tab.wait_for("tp-lab[aria-busy=false]")
    tab.evaluate("""window.held = [];
        addEventListener("touchstart", (touch) => held.push(touch.defaultPrevented))""")
    tab.swipe((0.4, 0.5), (0.6, 0.5))
    tab.wait_for("[data-name=plane]", "across ≤ 0.60?")
    tab.swipe((0.9, 0.9), (0.3, 0.9))
    tab.wait_for("[data-name=plane]", "across ≤ 0.30?")

    # Only a finger that lands on the line keeps the page from scrolling.
    assert tab.evaluate("return held") == ([True, False] if tab.driver.name == "firefox" else [])
    plane = tab.find(".tp-first .tp-canvas")
    assert plane.value_of_css_property("touch-action") == "pan-y pinch-zoom"


def test_typed_code_is_indented_run_and_kept_and_input_asks_or_says_why_not(tab, site_url):
    tab.driver.get(site_url + "labs/scratchpad/")
    tab.clear_the_editor()
    # The letters s, f, n and p are also the theme's shortcuts.
    tab.type("for n in [6, 8]:")
    tab.wait_for(".cm-line span", "8")  # coloured, so the editor has parsed the line
    tab.type(Keys.ENTER, "print('n is', n * 9", Keys.BACKSPACE, "7)", *RUN)
    tab.wait_for(OUTPUT, "n is 42\nn is 56")

    tab.clear_the_editor()
    tab.type("print(int(input('Depth? ')) * 7)", *RUN)
    if tab.evaluate("return 'Suspending' in WebAssembly"):
        tab.wait_for("[aria-label^='Depth?']:focus")
        tab.type("3", Keys.ENTER)
        tab.wait_for(OUTPUT, "Depth? 3\n21")
    else:
        tab.wait_for(OUTPUT, "this browser cannot wait for an answer to input()")
        tab.wait_for("tp-code", "Put the value in the code instead")
    tab.driver.refresh()
    tab.wait_for(".cm-content", "print(int(input('Depth? ')) * 7)")


def test_a_question_is_marked_and_its_answer_is_kept(tab, site_url):
    tab.driver.get(site_url + "lessons/splits/")
    gain, boxes = "tp-question[id$=splits-gain]", "tp-question[id$=splits-boxes]"
    tab.find(f"{gain}:defined .tp-typed input").send_keys("2/7", Keys.ENTER)
    tab.wait_for(f"{gain} {VERDICT}", "the impurity after the split")
    tab.find(f"{boxes} label:has([value^='The left half'])").click()
    tab.find(f"{boxes} .tp-primary").click()
    tab.wait_for(f"{boxes} {VERDICT}", "Right.")
    tab.driver.refresh()
    tab.wait_for(f"{boxes} {VERDICT}", "Right.")


def test_a_reload_while_the_first_copy_is_saved_offers_no_update(tab, site_url):
    tab.driver.get(site_url + "glossary/")
    tab.wait_for(".tp-offline", "Saving for offline use")
    tab.driver.refresh()
    tab.wait_for(".tp-offline", "Works offline")
    settled = "return navigator.serviceWorker.controller?.state === 'activated'"
    tab.wait_until(settled)
    assert "A new version" not in tab.find("body").text


def test_your_data_grows_a_tree_from_a_csv_and_from_a_workbook(tab, site_url, tmp_path):
    csv, xlsx = tmp_path / "pets.csv", tmp_path / "plants.xlsx"
    rows = "".join(f"{n},5;{'groß' if n > 20 else 'klein'}\r\n" for n in range(40))
    csv.write_bytes(f"Größe;Art\r\n{rows}".encode("cp1252"))
    book = Workbook()
    for row in [("height", "kind"), *((n / 2, "tree" if n > 14 else "bush") for n in range(30))]:
        book.active.append(row)
    book.save(xlsx)

    tab.driver.get(site_url + "labs/your-data/")
    for file, size, question in [(csv, 40, "Größe ≤"), (xlsx, 30, "height ≤")]:
        tab.find("tp-your-data[aria-busy=false] input[type=file]").send_keys(str(file))
        tab.wait_for("tp-your-data", f"{size} rows, 2 columns")
        tab.wait_for("tp-your-data tp-diagram", question)


def mark(tab, files, folder):
    """Mark these files from a zip, and return each student's total."""
    (folder / "submissions.zip").write_bytes(zipped(files))
    tab.find("tp-marks input:not([webkitdirectory])").send_keys(str(folder / "submissions.zip"))
    tab.wait_for("tp-marks :is(.tp-notice, tp-gradebook)")
    totals = "return [...document.querySelectorAll('tp-marks tbody b')].map(it => it.textContent)"
    return tab.evaluate(totals)


def test_code_is_marked_from_the_bundle(tab, folder, tmp_path):
    code = {"exercise/gini": sections_of("gini").text("solution")}
    file = hand_in("Ada", homework={"title": "Week 1", "tasks": list(code)}, code=code)
    tab.driver.get(f"{folder}/teach/marks.html")
    assert mark(tab, {"ada.json": file}, tmp_path) == ["1"]


def test_a_zip_of_homework_is_marked_and_its_code_reaches_nothing(tab, small_course, tmp_path):  # noqa: F811
    homework = {"title": "Week 1", "tasks": ["question/half", "exercise/double"]}
    sources = {"ada": PRYING.replace("ORIGIN", small_course.origin), "bo": RIGHT}
    files = {
        f"{name}_{id}_9_work.json": hand_in(name, homework=homework, code={"exercise/double": code})
        for id, (name, code) in enumerate(sources.items(), 1)
    }
    tab.driver.get(f"{small_course.origin}/teach/marks/")
    # With one sandbox, Bo's code runs after Ada's has tried to spoil its Python.
    tab.evaluate("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 1})")
    assert mark(tab, files, tmp_path) == ["1", "2"]
    assert "<b>null</b> reached []" in tab.find("tp-marks").text
    assert not [path for path, _ in small_course.sent if "pried" in path]
    tab.driver.refresh()
    tab.wait_for("tp-gradebook", "The file will have 2 students")


def test_two_students_keep_their_own_homework_across_the_bundles_pages(tab, folder):
    homework = f"{folder}/homework.html?title=Week+1&tasks=practice/gain"
    tab.driver.get(homework)
    tab.find(".tp-hand-in input").send_keys("Ada")
    tab.wait_for("tp-students", "work of Ada")
    tab.find("tp-students button").click()
    tab.wait_for("tp-students", "work of Student 2")
    tab.driver.get(f"{folder}/practice.html?kind=gain&seed=1")
    tab.wait_for("tp-practice", "also counts for “Week 1”")
    tab.wait_for("tp-homework-bar", "0 of 1 complete")
    tab.driver.get(homework)
    tab.find("tp-students button:nth-of-type(2)").click()
    tab.wait_for("tp-students", "work of Ada")


def test_a_saved_picture_is_cropped_and_has_a_margin_on_each_side(tab, site_url):
    tab.driver.get(f"{site_url}{PATH}?depth=1")
    expect_view(tab, depth="1")
    pane = tab.find("tp-picture[data-name=tree]").size
    # The drivers have no common way to read a download, so the page keeps the file instead.
    tab.evaluate("""HTMLAnchorElement.prototype.click = async function () {
        window.saved = [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())] }""")
    tab.driver.find_element("xpath", "//button[contains(., 'Save picture')]").click()
    tab.find("dialog [aria-label='The tree'] button:last-of-type").click()
    tab.wait_until("return !!window.saved")

    picture = Image.open(BytesIO(bytes(tab.evaluate("return saved")))).convert("RGB")
    width, height = picture.size
    paper = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    left, top, right, bottom = ImageChops.difference(picture, paper).getbbox()
    scale, margin = 4, 10
    assert 100 < width / scale < pane["width"] / 2
    margins = [side / scale for side in (left, top, width - right, height - bottom)]
    assert margins == pytest.approx([margin] * 4, abs=2)


def test_an_embedded_lab_works_in_another_sites_frame(tab, site_url, host):
    host.folder.mkdir()
    address = f"{site_url}{PATH}?embed=1&depth=5"
    (host.folder / "index.html").write_text(f'<iframe src="{address}" width=900 height=560>')
    # Browsers ignore the port when they decide whether a frame is from another site.
    tab.driver.get(host.origin.replace("127.0.0.1", "localhost"))
    tab.driver.switch_to.frame(tab.find("iframe"))
    expect_view(tab, depth="5")
    assert tab.evaluate("return !!document.elementFromPoint(450, 20).closest('tp-lab, dialog')")

    slider = tab.find(".tp-slide input[type=range]")
    fits = """const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight"""
    assert tab.evaluate(fits, slider)
    slider.click()  # WebKit lets no script move the focus into another site's frame.
    slider.send_keys(Keys.END)
    expect_view(tab, depth="12")
