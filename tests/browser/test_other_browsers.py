"""A student's way through the lesson in Firefox and WebKit."""

import json
import time

import pytest
from selenium.webdriver import Keys

from tests.browser.test_courses import FLAT_LOSS, TABLE, WEEK
from tests.support import coding
from tests.support.other_browsers import element, eventually, firefox, inspected_webkit, webkit
from tests.support.reader import PAINTED
from tests.support.work import POINTS

pytestmark = pytest.mark.timeout(600)  # a test may have to install its browser

ALL, CUT, PASTE = (Keys.CONTROL + key for key in "axv")
RIGHT = coding.RIGHT["write-it"]
SHEET = "#write-it .cm-content"
CHOICE = '[data-question="questions-4/overshoot"] [value=away]'


def live(browser, name):
    figure = element(f"[data-figure={name}]")
    browser.wait(f"['live', 'failed'].includes({figure}?.dataset.state)")
    assert browser.evaluate(f"{figure}.dataset.state") == "live", browser.evaluate(f"{figure}.innerText")


def visit(browser, name):
    browser.evaluate(f"{element(f'[data-figure={name}]')}.scrollIntoView()")
    live(browser, name)


def assert_reads(browser, name, readout, expected):
    cell = element(f"[data-figure={name}][data-state=live] [data-readout={readout}]")
    read = f"Number({cell}?.dataset.value ?? 0)"
    eventually(lambda: browser.evaluate(read) == expected)
    assert browser.evaluate(read) == expected


def assert_painted(browser, name):
    ink = browser.evaluate(f"({PAINTED})({element(f'[data-figure={name}]')})")
    assert min(ink.values()) > 20


def in_sight(selector):
    return f"(({{top, bottom}}) => top >= 0 && bottom <= innerHeight)({element(selector)}.getBoundingClientRect())"


def follow_a_link_with_settings(browser):
    assert_reads(browser, "dashboard", "loss", pytest.approx(4364))
    assert browser.evaluate(f"{element('#dashboard')}.getBoundingClientRect().top") == pytest.approx(52, abs=5)
    browser.evaluate(f"{element('#dashboard [type=range][data-setting=pass]')}.focus()")
    browser.press(Keys.ARROW_RIGHT)
    assert_reads(browser, "dashboard", "loss", pytest.approx(4017.1563))
    assert_painted(browser, "dashboard")
    browser.wait("location.hash.includes('pass=1')")


def follow_a_link_in_the_prose_and_go_back(browser):
    link = "#first-pass a.sets"
    browser.click(link)
    live(browser, "inspector")
    assert browser.evaluate(f"{in_sight('#inspector .plots')} && !{in_sight(link)}")
    assert_painted(browser, "inspector")
    browser.click("[data-return]")
    assert browser.evaluate(f"{in_sight(link)} && document.activeElement === {element(link)}")
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")


def paste_a_table_and_open_one(browser, folder):
    visit(browser, "lab")
    browser.click("#lab textarea")
    browser.press(*POINTS.replace("\n", Keys.RETURN), ALL, CUT, PASTE)
    assert_reads(browser, "lab", "best-slope", pytest.approx(0.6))
    (file := folder / "größe.csv").write_text("Größe;b\n1,5;3\n2;4\n4;8\n", encoding="cp1252")
    browser.choose_file("#lab [type=file]", file)
    assert_reads(browser, "lab", "best-slope", pytest.approx(2))
    browser.shows("#lab", "Größe")


def insert(browser, text):
    """As a phone's keyboard does. Key by key, the editor would indent it again."""
    browser.evaluate(f"document.execCommand('insertText', false, {json.dumps(text)})")


def write_code(browser, code):
    browser.click(f"{SHEET} .cm-line")
    browser.press(ALL)
    insert(browser, code)


def do_an_exercise(browser):
    visit(browser, "write-it")
    write_code(browser, RIGHT.replace("-2", "-1"))
    browser.click("#write-it [data-run]")
    browser.shows("#write-it [data-fault=missing-two]", "Missing 2")
    write_code(browser, RIGHT)
    browser.press(Keys.CONTROL + Keys.RETURN)
    browser.shows("#write-it .findings[data-marked=right]")


def open_a_course_and_present_it(browser, address):
    browser.open(f"{address}#surface?course=other.json")
    browser.shows(".reading > h2", WEEK["title"])
    assert_reads(browser, "surface", "loss", FLAT_LOSS)
    browser.click(".reading [data-tool=present]")
    browser.press(Keys.PAGE_DOWN)
    browser.shows("#lectern span", "2 of 5")
    live(browser, "dashboard")
    assert browser.evaluate(in_sight("#dashboard .plots"))
    assert_painted(browser, "dashboard")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_journey_from_a_link_to_a_course(launch, address, beside, tmp_path):
    beside("other.json", WEEK | {"data": {"text": TABLE, "x": "flipper", "y": "mass"}})
    with launch(tmp_path, f"{address}#dashboard?pass=0") as browser:
        follow_a_link_with_settings(browser)
        browser.resize(390, 720)
        browser.wait("innerWidth < 450")  # WebKit's toolbar keeps its window a little wider than was asked
        follow_a_link_in_the_prose_and_go_back(browser)
        paste_a_table_and_open_one(browser, tmp_path)
        do_an_exercise(browser)
        browser.resize(1280, 720)
        browser.wait("innerWidth === 1280")
        open_a_course_and_present_it(browser, address)


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_single_file_starts(launch, site, tmp_path):
    with launch(tmp_path, f"{(site / 'descent.html').as_uri()}#dashboard?pass=0") as browser:
        follow_a_link_with_settings(browser)


@pytest.mark.parametrize("launch", [firefox, inspected_webkit])
def test_work_outlives_a_restart_of_the_browser(launch, address, tmp_path):
    with launch(tmp_path, f"{address}#lab") as browser:
        live(browser, "lab")
        browser.evaluate(f"{element(CHOICE)}.click()")
        browser.evaluate(f"{element('#lab textarea')}.value = {json.dumps(POINTS)}")
        browser.evaluate(f"{element('#lab [data-read-text]')}.click()")
        assert_reads(browser, "lab", "best-slope", pytest.approx(0.6))
        visit(browser, "write-it")
        browser.shows(SHEET)
        browser.evaluate(f"{element(SHEET)}.focus()")
        insert(browser, "# mine")
        browser.shows(SHEET, "# mine")
        browser.evaluate(f"{element('#write-it [data-restart]')}.click()")
        browser.shows("#write-it .undo", "Undo Start again")
        time.sleep(0.5)  # nobody quits in the same instant, and a browser that is stopped abandons its writes
    with launch(tmp_path, f"{address}#lab") as browser:
        assert_reads(browser, "lab", "best-slope", pytest.approx(0.6))
        assert browser.evaluate(f"{element(CHOICE)}.checked")
        visit(browser, "write-it")
        browser.shows("#write-it .undo", "Undo Start again")
        browser.evaluate(f"{element('#write-it .undo button')}.click()")
        browser.shows(SHEET, "# mine")
