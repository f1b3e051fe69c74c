"""A course, from the instructor's editor to the student's page."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import SAVED, wait_until
from tests.support.reader import Figure
from tests.support.work import POINTS, give

FLIPPER, MASS = np.array([181, 186, 195, 210, 221, 230]), np.array([3750, 3800, 3250, 4500, 5100, 5700])
TABLE = "student,mass,flipper\n" + "".join(f"Ada{f},{m},{f}\n" for m, f in zip(MASS, FLIPPER, strict=True))
SLOPE = np.polyfit(FLIPPER, MASS, 1)[0]
TITLE = "Week </script><b>3</b>"
WEEK = {
    "version": 1,
    "title": TITLE,
    "items": [
        "surface?data=class&level=4200&slope=0",
        "dashboard?rate=0.055&hide=answer",
        "questions-1",
        "surface?level=61&slope=0.6",
        "lab",
    ],
    "data": {"file": "birds.csv", "x": "flipper", "y": "mass"},
}
FLAT_LOSS = pytest.approx(np.mean((MASS - 4200) ** 2))


def shown(page):
    return page.locator("main section:visible").evaluate_all("all => all.map(section => section.id)")


def open_course(reader, link, title=TITLE):
    reader.page.goto("about:blank")
    reader.page.goto(reader.address + link)
    expect(reader.page.locator(".reading > h2")).to_contain_text(title)


def test_a_course_beside_the_page_is_a_reading_with_the_classes_data_even_offline(new_reader, host, beside):
    beside("week3.json", WEEK)
    beside("birds.csv", TABLE)
    reader = new_reader(host.address, service_workers="allow")
    page = reader.page
    open_course(reader, "#surface?course=week3.json")
    surface = reader.figure("surface")
    assert shown(page) == ["surface", "dashboard", "questions-1", "lab"]
    assert surface.value("loss") == FLAT_LOSS
    assert not re.search(r"people|\bkg|\bcm", page.locator("#surface").inner_text().replace("Three people", ""))
    expect(page.locator("#surface .key")).to_be_hidden()
    surface.button("QR and embed").click()
    expect(page.locator("#share [name=link]")).to_have_value(re.compile(r"#surface\?.{0,80}&course=week3\.json$"))
    page.keyboard.press("Escape")
    assert reader.figure("dashboard").twin("rate").input_value() == "0.055"
    page.locator("#dashboard > p a[href^='#dashboard?']").first.click()
    page.wait_for_url("**hide=answer&course=week3.json")

    lab = reader.figure("lab")
    assert lab.value("best-slope") == pytest.approx(SLOPE)
    assert give(lab, POINTS).value("best-slope") == pytest.approx(0.6)
    assert lab.choose("data", "class").choose("x", "1").value("best-slope") == pytest.approx(
        np.polyfit(MASS, FLIPPER, 1)[0]
    )
    assert lab.choose("data", "mine").value("best-slope") == pytest.approx(0.6)
    page.locator(".again a").click()
    assert surface.live().twin("level").input_value() == "61"
    expect(page.locator("#surface .key")).to_be_visible()

    wait_until(reader, SAVED)
    host.stop()
    open_course(reader, "#surface?course=week3.json")
    assert reader.figure("surface").value("loss") == FLAT_LOSS
    assert reader.figure("lab").choose("data", "mine").value("best-slope") == pytest.approx(0.6)
    reader.errors[:] = [error for error in reader.errors if "ERR_CONNECTION_REFUSED" not in error]


def test_a_course_that_cannot_be_opened_says_why(reader, beside):
    beside("cut.json", json.dumps(WEEK)[:-9])
    beside("huge.json", WEEK | {"notes": "x" * 5_000_000})
    beside("later.json", WEEK | {"version": 2})
    beside("tableless.json", WEEK | {"data": {"file": "gone.csv"}})
    beside("column.json", WEEK | {"data": {"text": TABLE, "x": "<i>beak</i>", "y": "mass"}})
    beside("lacking.json", {"version": 1, "items": ["questions-1", "<i>nowhere"]})
    causes = {
        "cut.json": "not valid JSON",
        "huge.json": "too large",
        "later.json": "later version",
        "absent.json": "not found",
        "//127.0.0.1/week3.json": "never one on another site",
        "tableless.json&view=lecture": "“gone.csv” could not be opened",
        "column.json": "no column “<i>beak</i>”",
        "lacking.json": "“<i>nowhere”, which this lesson lacks",
    }
    for name, cause in causes.items():
        reader.page.goto(f"{reader.address}#surface?course={name}")
        alert = reader.page.locator(".reading > [role=alert]")
        expect(alert).to_contain_text(cause)
        expect(alert).to_be_visible()
    reader.errors[:] = [error for error in reader.errors if "404" not in error]


def test_an_instructor_makes_a_course_saves_it_and_bakes_it(reader, new_reader, tmp_path):
    page = reader.page
    editor = page.locator("#course-editor")

    def press(name, within=editor):
        within.get_by_role("button", name=name, exact=True).click()

    def collect(figure):
        figure.button("Add to course").click()
        expect(editor.locator("> [role=status]")).to_contain_text("Added")

    def saved(button):
        with page.expect_download() as download:
            press(button)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    lab = give(reader.open("lab"), TABLE, "birds.csv").choose("y", "1")
    collect(lab)
    press("Close")
    collect(reader.figure("surface").choose("data", "mine").type("level", 4200).type("slope", 0))
    press("Close")
    collect(reader.figure("surface").choose("data", "people").type("level", 61))
    editor.get_by_label("Section to add").select_option("questions-1")
    press("Add")
    press("Move down", editor.locator("li").first)
    editor.get_by_label("Title").fill(TITLE)
    file = saved("Save course file")
    course = json.loads(file.read_text(encoding="utf-8"))
    assert [item.partition("?")[0] for item in course["items"]] == ["surface", "lab", "surface", "questions-1"]
    assert "Ada" not in file.read_text(encoding="utf-8")

    page.reload()
    page.get_by_role("link", name="Contents", exact=True).click()
    page.get_by_role("button", name="Make a course").click()
    expect(editor.locator("li")).to_have_count(4)
    press("Start again")
    expect(editor.locator("li")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        press("Open a course file")
    chooser.value.set_files(file)
    expect(editor.get_by_label("Title")).to_have_value(TITLE)
    copy = saved("Save offline copy")
    press("Present")
    expect(page.locator("#lectern span")).to_have_text("1 of 4")
    assert Figure(page, "surface").live().value("loss") == FLAT_LOSS

    student = new_reader(copy.as_uri(), offline=True)
    open_course(student, "")
    assert student.figure("surface").value("loss") == FLAT_LOSS
    assert student.figure("lab").value("best-slope") == pytest.approx(SLOPE)
    student.page.evaluate("location.hash = '?course=lecture.json&view=lecture'")
    expect(student.page.locator("#lectern span")).to_have_text("1 of 11")

    # A copy on a disk may not read itself, so it bakes a course into the file that it is shown.
    page, editor = student.page, student.page.locator("#course-editor")
    open_course(student, "")
    page.get_by_role("link", name="Contents", exact=True).click()
    page.get_by_role("button", name="Make a course").click()
    press("Copy this page’s course", editor)
    editor.get_by_label("Title").fill("Week 4")

    def bake_into(chosen):
        with page.expect_file_chooser() as chooser:
            press("Save offline copy", editor)
        chooser.value.set_files(chosen)

    (older := tmp_path / "older.html").write_bytes(copy.read_bytes().replace(b'data-version="', b'data-version="0'))
    bake_into(older)
    expect(editor.locator("> [role=alert]")).to_contain_text("not an offline copy of this version")
    with page.expect_download() as download:
        bake_into(copy)
    download.value.save_as(second := tmp_path / download.value.suggested_filename)
    assert second.stat().st_size < copy.stat().st_size + 100  # the first course is gone
    student = new_reader(second.as_uri(), offline=True)
    open_course(student, "", "Week 4")
    assert student.figure("surface").value("loss") == FLAT_LOSS
