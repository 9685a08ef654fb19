"""A short suite for Firefox and WebKit. Selenium can drive the ones that a system has."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests import sites
from tests.browser.first_lab import PATH
from tests.browser.test_hosting import RARE_IMPORTS
from tools.preview import SUB_PATH, Pages
from treeplane.labs.grow_a_tree import LAB

pytestmark = pytest.mark.other_browsers


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"These tests need {names[0]} on PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    # As users have it. The driver would let all files share one origin.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        self.wait_for(selector)
        element = self.driver.find_element("css selector", selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def wait_for(self, selector, text=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        WebDriverWait(self.driver, 90, 0.1).until(
            lambda driver: driver.execute_script(script, selector, text), f"{text!r} in {selector}"
        )

    def use_the_lab(self):
        self.find("tp-lab input[type=range]").send_keys(Keys.END)
        self.wait_for(".tp-readouts", LAB.render({"depth": "12"})["readouts"]["Splits shown"])
        self.wait_for("tp-challenges", "1 of 3 complete")

    def use_the_code_block(self):
        self.driver.execute_script("arguments[0].focus()", self.find("tp-code textarea"))
        self.find(".cm-content").send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE)
        self.driver.execute_script(
            "document.execCommand('insertText', false, arguments[0])", RARE_IMPORTS
        )
        self.find("tp-code .tp-primary").click()
        self.wait_for("tp-code [role=log]", "det 6 1/2")

    def search(self):
        self.find(".md-search__input").send_keys("entropy")
        self.wait_for(".md-search-result__list", "Glossary")


@pytest.fixture(params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Tab(driver)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return sites.unzipped_bundle(tmp_path_factory.mktemp("bundle"))


def test_the_lab_and_a_code_block_work(tab, site_url):
    tab.driver.get(site_url + PATH)
    tab.use_the_lab()
    tab.use_the_code_block()


def test_they_work_offline(tab, course):
    server = Pages(course[1].folder)
    url = f"{server.origin}/{SUB_PATH}/"
    tab.driver.get(url + "glossary/")
    tab.wait_for(".tp-offline", "Works offline")
    server.stop()
    tab.driver.get(url + PATH)
    tab.use_the_lab()
    tab.use_the_code_block()
    tab.search()


def test_they_work_from_the_bundle_and_progress_carries_to_other_pages(tab, folder):
    tab.driver.get(f"{folder}/labs/grow-a-tree.html")
    tab.use_the_lab()
    tab.use_the_code_block()
    tab.search()
    tab.driver.get(f"{folder}/course.html")
    tab.wait_for("tp-course-map", "1 of 3 complete")
