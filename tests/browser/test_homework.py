import csv
import io
import json

from playwright.sync_api import expect

from tests.browser.test_exercises import RIGHT, run, shows
from tests.support.axe import violations_in_both_looks
from tests.support.homework import COURSE, IDS, answer, begin, check, posed, question, records, work_file


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def test_a_student_hands_in_a_file_and_the_instructor_marks_the_class(reader, beside):
    beside("marked.json", COURSE)
    page = reader.page
    loss, way = question(page, "loss"), question(page, "which-way")
    page.goto(f"{reader.address}#questions-1")
    check(loss, "123")
    ordinary = loss.locator("[data-given]").all_text_contents()
    assert not [url for url in reader.requests if "homework" in url]

    page.evaluate("location.hash = '?course=marked.json'")
    expect(loss.get_by_role("button", name="Give your name")).to_be_visible()
    assert violations_in_both_looks(page) == []
    begin(page, "Ada Lovelace")
    own = posed("Ada Lovelace", "loss")
    expect(loss.locator("[data-given=y]")).to_have_text(own.texts()["y"])
    expect(loss.get_by_label("Your answer")).to_have_value("")
    assert "Wrong sign" in check(loss, -own.answer)
    assert check(loss, own.answer) == check(way, "against") == "Right."
    assert run(reader.figure("write-it"), RIGHT) == ""
    page.evaluate("document.documentElement.toggleAttribute('data-print-key')")
    for media in ("print", "screen"):
        page.emulate_media(media=media)
        expect(page.locator(":is(.answer-key, .reveal, [data-renew]):visible")).to_have_count(0)
    ada = downloaded(page, "Save file to hand in")
    assert b'"123"' not in ada
    assert violations_in_both_looks(page) == []

    page.get_by_role("button", name="Change student").click()
    expect(page.locator("#write-it .cm-content")).to_be_hidden()  # or what was typed would be nobody's
    begin(page, "Bob")
    expect(loss.locator("[data-given=y]")).to_have_text(posed("Bob", "loss").texts()["y"])
    expect(loss.get_by_label("Your answer")).to_have_value("")
    expect(reader.figure("write-it").element.locator(".cm-content")).to_contain_text("db = 0")
    page.locator("#saved-work input").set_input_files({"name": "ada.json", "mimeType": "", "buffer": ada})
    expect(page.locator("#homework--panel")).to_contain_text("homework of Ada Lovelace")
    expect(loss.locator(".feedback")).to_have_text("Right.")
    shows(reader.figure("write-it"), RIGHT)

    def coded(name, code):
        return work_file(records(name, {"code": code, "answers/questions-1/aim": answer("axis")}, IDS))

    # Each of these, if it shared a Python, would fail whoever came next. There are more than there are runners.
    spoiler = "from explorable.coding import tasks\ntasks.Task.agree = lambda *_: False\n"
    files = {f"spoiler {k}": coded(f"B{k}", f"{spoiler}# {k}") for k in range(4)} | {
        "ada": ada,
        "ada again": ada,
        "cut": ada[:-40],
        "other": work_file(records("Cy", {}, IDS, "Week 4")),
        "deep": work_file(records("Di", {"code": json.loads("[" * 300 + "]" * 300)}, IDS)),
        "endless": coded("=Eve", "while True:\n    pass"),
        "slip": coded("Fay", RIGHT.replace("-2", "-1")),
        "after": coded("Gus", f"import sys\n{RIGHT}"),
    }
    page.get_by_text("For the instructor").click()
    page.get_by_role("button", name="Mark handed-in files").click()
    page.get_by_label("Handed-in files", exact=True).set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )
    expect(page.locator("#homework--marking [role=status]")).to_have_text("Marked 9 students. Not marked: 3 files.")
    expect(page.locator("[data-list=refused] tbody th")).to_have_text(["ada again", "cut", "other"])
    expect(page.locator("[data-list=mistakes]")).to_contain_text("Missing 2")
    assert violations_in_both_looks(page) == []
    book = csv.DictReader(io.StringIO(downloaded(page, "Save gradebook").decode("utf-8-sig")))
    scores = {row["Student"]: int(row["Score"]) for row in book}
    assert scores == {"Ada Lovelace": 3, "Di": 0, "'=Eve": 1, "Fay": 1, "Gus": 2} | {f"B{k}": 1 for k in range(4)}

    page.keyboard.press("Escape")
    page.evaluate("location.hash = 'questions-1'")
    expect(loss.get_by_label("Your answer")).to_have_value("123")
    expect(loss.locator("[data-given]")).to_have_text(ordinary)
    expect(loss.get_by_text("Show the answer")).to_be_visible()
    page.go_back()  # with the editor now upgraded
    expect(loss.locator(".feedback")).to_have_text("Right.")
