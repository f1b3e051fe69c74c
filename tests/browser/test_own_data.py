"""The reader's table and saved work, through the real page."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from explorable.site.tools import PACKAGE

WEB = PACKAGE / "web"
POINTS = "height,weight\n165,62\n170,68\n175,68\n"
SHELF = """([version, records]) => new Promise(done => {
    const opening = indexedDB.open("descent", version);
    opening.onupgradeneeded = ({oldVersion}) => oldVersion || opening.result.createObjectStore("work");
    opening.onsuccess = () => {
        const work = opening.result.transaction("work", "readwrite"), shelf = work.objectStore("work");
        for (const [key, value] of Object.entries(records)) shelf.put(value, key);
        const keys = shelf.getAllKeys();
        work.oncomplete = () => { opening.result.close(); done(keys.result) };
    };
})"""


def give(lab, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    lab.element.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    return lab.live()


def test_a_file_reaches_other_figures_survives_a_reload_and_is_cleared(reader):
    reader.open("dashboard")
    lab = give(reader.figure("lab"), "<img src=x onerror=alert(1)>,$$y$$\n1,10\n2,30\n4,70\n")
    assert lab.value("best-slope") == pytest.approx(20)
    assert lab.element.locator("img").count() == 0
    assert reader.figure("dashboard").choose("data", "mine").value("slope") == pytest.approx(20)
    give(reader.figure("lab"), POINTS)
    assert reader.figure("dashboard").value("slope") == pytest.approx(0.6)

    give(reader.figure("lab"), POINTS).choose("x", "1")
    dashboard = reader.open("dashboard?data=mine")
    assert (dashboard.alert, dashboard.value("slope")) == ("", pytest.approx(1.25))
    assert reader.figure("lab").value("best-slope") == pytest.approx(1.25)

    reader.page.get_by_role("button", name="Clear saved work").click()
    reader.page.get_by_role("button", name="Clear them").click()
    expect(lab.element.locator("[data-readout=rows]")).to_have_text("11")
    assert reader.figure("dashboard").value("slope") == pytest.approx(0.6)
    assert "you have none" in reader.open("dashboard?data=mine").alert


def test_workbooks_and_windows_encodings_fetch_their_readers(reader):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("a", "b"), (1, 2), (2, 5)]:
        book.active.append(row)
    book.save(saved)
    lab = give(reader.open("lab"), POINTS)
    assert not any("workbooks" in url for url in reader.requests)
    assert give(lab, saved.getvalue(), "book.xlsx").value("best-slope") == pytest.approx(3)
    for name, encoding in (("Größe", "cp1252"), ("身高", "utf-8"), ("Рост", "utf-16")):
        give(lab, f"{name};b\n1;2\n2;6".encode(encoding))
        expect(lab.element.locator("[data-setting=x] option:checked")).to_have_text(name)


def test_typed_points_can_be_moved_and_outlive_the_worker_without_storage(reader):
    reader.context.add_init_script("Object.defineProperty(window, 'indexedDB', {get() { throw new Error('no') }})")
    reader.context.add_init_script(
        "Worker = class extends Worker { constructor(...a) { window.worker = super(...a) } }"
    )
    lab = reader.open("lab")
    expect(lab.element.locator("[data-saving]")).to_contain_text("Not saving")
    lab.element.locator("textarea").fill("1 2\n2 4\n3 6")
    lab.click("Fit these").element.get_by_role("button", name="Point 3").press("Shift+ArrowDown")
    slope = lab.live().value("best-slope")
    assert slope < 2
    assert lab.element.locator("textarea").input_value().splitlines()[1:3] == ["1, 2", "2, 4"]
    reader.page.evaluate("worker.onmessage({data: {died: 'stopped by a test'}})")
    assert (lab.type("rate", 0.2).value("best-slope"), lab.alert) == (slope, "")


@pytest.mark.parametrize(("version", "why"), [(2, "later version"), (1, "cannot be read")])
def test_work_that_cannot_be_used_is_left_alone(reader, version, why):
    reader.open("lab").page.evaluate(SHELF, [version, {"lab": 7}])
    lab = give(reader.open("lab"), POINTS)
    assert lab.value("best-slope") == pytest.approx(0.6)
    expect(lab.element.locator("[data-saving]")).to_contain_text(why)
    assert reader.open("lab").value("rows") == 11
    assert reader.page.evaluate(SHELF, [version, {}]) == ["lab"]


def test_full_storage_is_reported(reader):
    reader.context.add_init_script(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError') }"
    )
    lab = give(reader.open("lab"), POINTS)
    expect(lab.element.locator("[data-saving]")).to_contain_text("storage is full")
    assert lab.value("rows") == 3


def test_two_tabs_keep_each_others_answers(reader):
    def serve(route):
        name = route.request.url.partition("/bare/")[2]
        route.fulfill(path=WEB / name)

    reader.context.route("**/bare/**", serve)
    reader.context.route("**/favicon.ico", lambda route: route.fulfill(body=""))
    tabs = [reader.page, reader.context.new_page()]
    for tab in tabs:
        tab.goto(f"{reader.address}bare/html/saved-work.html")
        tab.evaluate("async () => { window.saved = await import('../student/saved.mjs'); await saved.load('answers') }")
    tabs[0].evaluate("saved.store('answers', {a: 1, b: 1})")
    tabs[1].evaluate("saved.store('answers', {b: 2, c: 2})")
    tabs[0].evaluate("saved.store('answers', {a: 3, b: 1})")
    assert tabs[1].evaluate("saved.load('answers')") == {"a": 3, "b": 2, "c": 2}
