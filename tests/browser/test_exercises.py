import re

import pytest
from playwright.sync_api import expect

from explorable.site import development
from explorable.site.building import build
from explorable.site.publishing import publish
from explorable.site.serving import serve
from explorable.site.tools import ROOT
from tests.support import coding
from tests.support.project import write
from tests.support.reader import Figure

RIGHT = coding.RIGHT["write-it"]


def sheet(figure):
    """CodeMirror, once it has taken over."""
    found = figure.element.locator(".cm-content")
    expect(found).to_have_accessible_name("Your Python code")
    return found


def shows(figure, code):
    expect(sheet(figure).locator(".cm-line")).to_have_text(code.split("\n"))


def run(figure, code):
    sheet(figure).press("ControlOrMeta+a")
    figure.page.keyboard.insert_text(code)
    figure.button("Run").click()
    expect(figure.button("Run")).to_have_attribute("aria-disabled", "false")
    return figure.element.locator(".editor > [role=alert]").text_content()


def test_no_code_harms_the_figure_the_text_or_the_next_run(reader):
    figure = reader.open("write-it")
    findings, status = figure.element.locator(".findings"), figure.element.locator(".actions [role=status]")
    assert run(figure, "print('<b>hi</b>')\n" + RIGHT.replace("-2", "-1")) == ""
    expect(findings.locator("[data-fault=missing-two]")).to_contain_text("Missing 2")
    expect(figure.element.locator(".output")).to_have_text("<b>hi</b>")
    workers = reader.page.workers
    assert run(figure, RIGHT) == ""
    expect(findings).to_contain_text("Both functions are right")
    sheet(figure).press("#")
    expect(findings).to_contain_text("You have changed the code")

    assert run(figure, "x = 1\nwhile True: print('x' * 999)").startswith("Line 2 This loop was stopped")
    expect(figure.element.locator(".blamed")).to_contain_text("while True")
    expect(findings).to_have_text("Your code stopped before it was fully checked.")
    assert run(figure, "np.mean = None\n" + RIGHT).startswith("Line 4 TypeError")
    draws = set()
    for _ in range(2):
        assert run(figure, "import random, statistics\nprint(random.random())\n" + RIGHT) == ""
        draws.add(figure.element.locator(".output").text_content())
    assert reader.page.workers == workers, "so far no run has had to wait for a new Python"

    assert "memory" in run(figure, "kept = []\nwhile True: kept.append(np.ones(10**7)); print(len(kept))")
    assert int(figure.element.locator(".output").text_content().split()[-1]) <= 6
    assert run(figure, "9**9**9**9").startswith("Stopped after")
    sheet(figure).fill("sum(range(10**15))")
    figure.button("Run").click()
    expect(status).to_have_text("Running…")
    figure.button("Stop").click()
    expect(status).to_have_text("Stopped.")
    shows(figure, "sum(range(10**15))")

    assert run(figure, "import random\nprint(random.random())\n" + RIGHT) == ""
    assert len(draws | {figure.element.locator(".output").text_content()}) == 3
    assert figure.type("pass", 1).text("yours-line") == "0.8, 1.87"


def test_every_exercise_can_be_done_and_is_saved_on_its_own(reader):
    reader.open()
    assert not [url for url in reader.requests if "/editor." in url]
    for name, code in coding.RIGHT.items():
        figure = reader.go(name)
        assert run(figure, code) == "", name
        expect(figure.element.locator(".findings")).to_have_attribute("data-marked", "right")
    reader.open()
    for name, code in coding.RIGHT.items():
        figure = reader.go(name)
        shows(figure, code)
        expect(figure.element.locator(".findings")).to_have_attribute("data-marked", "waiting")


def test_code_from_the_first_release_opens_follows_other_tabs_and_comes_back_after_a_reload(reader):
    blank = f"{reader.address}blank"
    reader.page.route(blank, lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=data:,>"))
    reader.page.goto(blank)
    reader.page.evaluate(
        """code => new Promise(done => Object.assign(indexedDB.open("descent", 1), {
            onupgradeneeded: ({ target }) => target.result.createObjectStore("work").put(code, "code"),
            onsuccess: ({ target }) => done(target.result.close()),
        }))""",
        RIGHT,
    )
    figure = reader.open("write-it")
    shows(figure, RIGHT)
    worker = reader.page.workers[0]
    sheet(figure).press("ControlOrMeta+Enter")
    expect(figure.element.locator(".findings")).to_contain_text("Both functions are right")
    with reader.page.expect_worker():
        worker.evaluate("postMessage({ died: 'for a test' })")
    assert figure.type("pass", 1).text("yours-line") == "0.8, 1.87"

    other = type(reader)(reader.context, reader.address).open("write-it")
    sheet(other).press("ControlOrMeta+End")
    sheet(other).press("#")
    shows(figure, RIGHT + "#")
    expect(figure.element.locator(".findings")).to_have_text("Press Run to check your code.")
    figure.button("Start again").click()
    expect(sheet(other)).to_contain_text("Take one step downhill")
    reader.open("write-it").button("Undo Start again").click()
    shows(figure, RIGHT + "#")


def test_the_editor_indents_undoes_and_lets_go_on_a_phone_in_the_single_file(new_reader, site):
    reader = new_reader((site / "descent.html").as_uri(), viewport={"width": 360, "height": 740}, has_touch=True)
    figure = reader.open("write-loss")
    sheet(figure).fill("")
    reader.page.keyboard.type("def f():\nreturn 1")
    lines = sheet(figure).locator(".cm-line")
    assert lines.all_text_contents() == ["def f():", "    return 1"]
    expect(lines.locator(".tok-keyword")).to_have_text(["def", "return"])
    for button, line in (("Unindent", "return 1"), ("Undo typing", "    return 1"), ("Indent", "        return 1")):
        figure.button(button).tap()
        assert lines.last.text_content() == line
        expect(sheet(figure)).to_be_focused()
    sheet(figure).press("Tab")
    expect(figure.button("Run")).to_be_focused()
    assert run(figure, coding.RIGHT["write-loss"] + "# " + "long " * 30) == ""
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360

    assert run(figure, "print('a', True)  # b\ndef loss(x, y, b, w): return 'c' and x ^ 2  # d").startswith("Line 2")
    reader.page.evaluate((development.script_tools() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme in ("light", "dark"):
        reader.page.emulate_media(color_scheme=scheme)
        found = figure.element.evaluate("figure => axe.run(figure, { runOnly: ['wcag2a', 'wcag2aa'], preload: false })")
        assert [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]] == []


@pytest.mark.timeout(300)
def test_the_manuals_exercise_builds_from_its_two_files_and_names_its_slip(new_reader, tmp_path):
    manual = (ROOT / "docs" / "sections.md").read_text(encoding="utf-8").partition("## Coding exercises")[2]
    files = {
        "lesson.toml": "title = 'Errors'",
        "p1_errors/part.md": "# Errors",
        "p1_errors/80-write-rmse.md": re.search(r"````markdown\n(.*?)````", manual, re.S)[1],
        "p1_errors/write_rmse.py": re.search(r"```python\n(.*?)```", manual, re.S)[1],
    }
    publish(build(write(tmp_path, files)), tmp_path / "site")
    server = serve(tmp_path / "site", 0)
    try:
        figure = new_reader(server.address).open("write-rmse")
        assert run(figure, "def rmse(e):\n    return e @ e / len(e)") == ""
        expect(figure.element.locator("[data-fault=no-root]")).to_be_visible()
        assert run(figure, "rmse = lambda e: np.linalg.norm(e) / len(e) ** 0.5") == ""
        expect(figure.element.locator(".findings")).to_contain_text("Your function is right")
    finally:
        server.shutdown()


def answer(question, text):
    question.get_by_label("Your answer").fill(text)
    question.get_by_label("Your answer").press("Enter")


def test_a_calculation_is_diagnosed_renewed_saved_and_printed(reader):
    reader.open()
    page, question = reader.page, reader.page.locator('[data-question="questions-4/limit"]')
    steep, feedback = question.locator("[data-given=steep]").first, question.locator(".feedback")
    first = steep.text_content()
    answer(question, f"1/{first}")
    expect(feedback).to_contain_text("1/c for 2/c")
    answer(question, "<b>")
    expect(question.get_by_role("alert")).to_have_text("“<b>” is not a number.")
    question.get_by_role("button", name="New numbers").click()
    expect(steep).not_to_have_text(first)
    second = steep.text_content()
    answer(question, f"2/{second}")
    expect(feedback).to_contain_text("Right.")
    assert not [url for url in reader.requests if "/library." in url]

    reader.open()
    question.scroll_into_view_if_needed()
    expect(feedback).to_contain_text("Right.")
    expect(steep).to_have_text(second)

    question.get_by_label("Show the answer").check()
    page.emulate_media(media="print")
    expect(feedback).to_be_hidden()
    expect(question.locator(".answer-key")).to_be_hidden()
    page.evaluate("document.documentElement.toggleAttribute('data-print-key')")
    expect(question.locator(".answer-key")).to_be_visible()
    expect(question.locator(".answer-key")).to_contain_text(f"2 ÷ {second}")

    page.emulate_media(media="screen")
    page.get_by_role("button", name="Clear saved work").click()
    page.get_by_role("button", name="Clear them").click()
    question.scroll_into_view_if_needed()
    expect(steep).to_have_text(first)
    expect(feedback).to_be_empty()


def test_a_predictions_link_sets_its_figure_and_offers_the_way_back(reader):
    reader.open()
    question = reader.page.locator('[data-question="questions-4/overshoot"]')
    question.get_by_label("so it diverges").check()
    question.get_by_role("button", name="See what happens").click()
    expect(question.locator(".feedback")).to_contain_text("An overshoot does no harm")
    rate = reader.page.locator("[data-figure=factor] [type=text][data-setting=rate]")
    expect(rate).not_to_have_value("0.045")
    question.locator(".feedback a").click()
    expect(rate).to_have_value("0.045")
    expect(reader.page.locator("[data-figure=factor] .plots")).to_be_in_viewport()
    reader.page.get_by_role("button", name="Back to the question").click()
    expect(question).to_be_in_viewport()

    reader.open()
    expect(question.get_by_label("so it diverges")).to_be_checked()
    expect(question.locator(".feedback")).to_contain_text("Not quite.")


def test_the_key_can_be_read_without_javascript(new_reader):
    reader = new_reader(java_script_enabled=False)
    reader.page.goto(reader.address)
    question = reader.page.locator('[data-question="questions-1/which-way"]')
    expect(question.locator(".answer-key")).to_be_hidden()
    question.get_by_label("Show the answer").check()
    expect(question.get_by_text("B is right.")).to_be_visible()


def test_the_editor_comes_to_an_exercise_that_was_left_as_soon_as_it_was_live(reader):
    reader.open()
    expect(reader.page.locator("html.skipping")).to_have_count(0)
    exercise = Figure(reader.page, "write-loss")
    exercise.element.evaluate("figure => figure.addEventListener('reply', () => scrollTo(0, 0), {once: true})")
    exercise.element.evaluate("figure => figure.scrollIntoView()")
    exercise.live()
    reader.page.wait_for_timeout(1000)
    expect(exercise.element).not_to_be_in_viewport()
    expect(reader.figure("write-loss").element.locator(".cm-content")).to_be_visible(timeout=10_000)
