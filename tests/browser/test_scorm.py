"""The exported package, in a frame, against a run-time that is not ours."""

import json
import random
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from explorable.homework import progress
from explorable.site import development
from explorable.site.serving import serve
from tests.browser.test_exercises import RIGHT
from tests.support.axe import violations
from tests.support.homework import COURSE, check, posed, question

# `kept` is what the platform's server would hold: the data as they were at the last commit that succeeded.
PLATFORM = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.min.js"></script><body><script>
function launch(cmi, page) {
    document.querySelector("iframe")?.remove();
    const runtime = window.API = new Scorm12API({ logLevel: 5 }), commit = runtime.LMSCommit.bind(runtime);
    runtime.loadFromJSON(cmi);
    Object.assign(window, { kept: cmi, down: false });
    runtime.LMSCommit = (none) => {
        if (down) return "false";
        const { suspend_data, core: { lesson_status, score } } = runtime.cmi;
        kept = { suspend_data, core: { ...cmi.core, lesson_status, score: { raw: score.raw } } };
        return commit(none);
    };
    document.body.append(Object.assign(document.createElement("iframe"), { src: page, width: 1200, height: 800 }));
}</script>"""


@pytest.fixture
def platform(tmp_path):
    (tmp_path / "index.html").write_text(PLATFORM, encoding="utf-8")
    runtime = development.script_tools() / "scorm-again" / "dist" / "scorm12.min.js"
    (tmp_path / runtime.name).write_bytes(runtime.read_bytes())
    server = serve(tmp_path, 0)
    yield server.address
    server.shutdown()


def test_a_package_reports_its_score_and_resumes(platform, new_reader, beside, tmp_path):
    beside("packaged.json", COURSE)
    author = new_reader()
    author.page.goto(f"{author.address}#?course=packaged.json")
    author.page.get_by_text("For the instructor").click()
    with author.page.expect_download() as download:
        author.page.get_by_role("button", name="Export SCORM package").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "package")
    author.page.close()
    start = ElementTree.parse(tmp_path / "package" / "imsmanifest.xml").find(".//{*}resource").get("href")

    page = new_reader(at=platform).page
    page.goto(platform)
    frame = page.frame_locator("iframe")
    loss, way, panel = question(frame, "loss"), question(frame, "which-way"), frame.locator("#homework--panel")
    editor = frame.locator("#write-it .editor")

    def launch(cmi, score):
        page.evaluate(f"launch({json.dumps(cmi)}, 'package/{start}')")
        return saved(score)

    def saved(score):
        expect(panel).to_contain_text(f"Your score is {score} of 6. Your learning platform has saved it.")
        return page.evaluate("kept")

    launch({"core": {"student_id": "s1", "student_name": "Lovelace, Ada"}}, 0)
    check(loss, posed("s1", "loss").answer)
    assert saved(1)["core"]["score"]["raw"] == "16.67"
    editor.scroll_into_view_if_needed()
    editor.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.insert_text(f"{RIGHT}# {random.Random(0).randbytes(4000).hex()}")
    editor.get_by_role("button", name="Run").click()
    saved(2)
    expect(editor).to_contain_text("too long for your learning platform")

    page.evaluate("down = true")
    check(way, "against")
    expect(frame.get_by_text("have not reached your learning platform")).to_be_visible()
    assert violations(page.frames[1]) == []
    ada = page.evaluate("kept")
    assert ada["core"]["score"]["raw"] == "33.33"
    assert len(ada["suspend_data"]) <= 4096

    # The next student at this computer sees none of that. Theirs is a state from another computer.
    work = {"way": {"text": "with", "checked": True}}
    tasks = [{"id": "questions-1/which-way", "key": "way", "kind": "choose", "right": "", "options": {}}]
    notes = {"writer": "afar", "passed": {}, "elsewhere": []}
    state = progress.suspend({"title": "", "tasks": tasks}, "s2", work, notes)["values"]["cmi.suspend_data"]
    launch({"core": {"student_id": "s2"}, "suspend_data": state}, 0)
    expect(way.locator("[value=with]")).to_be_checked()
    expect(loss.locator("[data-given=y]")).to_have_text(posed("s2", "loss").texts()["y"])
    expect(loss.get_by_label("Your answer")).to_have_value("")
    assert "db = 0" in editor.evaluate("editor => editor.querySelector('textarea')?.value ?? editor.textContent")
    page.evaluate("down = true")
    check(way, "against")
    expect(panel).to_contain_text("Your score is 1 of 6. It is not saved yet.")
    page.evaluate("down = false")
    frame.get_by_role("button", name="Try again now").click()
    saved(1)

    # What failed to go is sent when the first student comes back.
    assert launch(ada, 3)["core"]["score"]["raw"] == "50"
    expect(loss.locator(".feedback")).to_have_text("Right.")
    page.evaluate("document.querySelector('iframe').remove()")
    assert page.evaluate("[API.isTerminated(), API.cmi.core.toJSON().exit]") == [True, "suspend"]

    # The platform has cleared its state, for a new attempt.
    launch({"core": {"student_id": "s1"}}, 0)
    expect(loss.get_by_label("Your answer")).to_have_value("")
