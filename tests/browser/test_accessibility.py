import pytest
from playwright.sync_api import expect

from tests.browser.test_courses import TABLE, WEEK
from tests.browser.test_exercises import RIGHT, run
from tests.support.axe import violations, violations_in_both_looks
from tests.support.homework import check, question
from tests.support.work import give

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 3}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_the_article_has_no_violations(new_reader, scheme, width):
    reader = new_reader(color_scheme=scheme, viewport={"width": width, "height": 800})
    dashboard = reader.open("dashboard?rate=NaN")
    dashboard.button("Data table").click()
    expect(dashboard.element.locator(".figure-data table").first).to_be_visible()
    # Any control can be scrolled half under the bar, where axe would take it for a small target.
    dashboard.element.evaluate("figure => figure.closest('section').scrollIntoView()")
    assert violations(reader.page) == []
    for tool, shown in (("QR and embed", "#share img"), ("Download", "#downloads li")):
        dashboard.button(tool).click()
        expect(reader.page.locator(shown).first).to_be_visible()
        assert violations(reader.page, "#dashboard") == []
        reader.page.keyboard.press("Escape")
    reader.page.locator("#first-pass a.sets").first.click()
    reader.figure("inspector")
    assert violations(reader.page, "#inspector") == []
    reader.page.locator("#page--bar a").click()
    assert violations(reader.page, "#dashboard") == []


@pytest.mark.parametrize(("view", "scheme"), [("lecture", "dark"), ("embed", "light")])
def test_no_figure_shown_alone_has_violations(new_reader, view, scheme):
    reader = new_reader(color_scheme=scheme)
    reader.open()
    found = []
    for name in reader.figure_names():
        reader.go(f"{name}?view={view}")
        found += violations(reader.page)
    assert found == []


def test_readings_courses_slides_and_a_students_work_have_no_violations(reader, beside):
    beside("axe.json", WEEK | {"data": {"text": TABLE, "x": "flipper", "y": "mass"}})
    page, found = reader.page, {}

    def look(view, shown):
        expect(page.locator(shown).first).to_be_visible()
        found[view] = violations_in_both_looks(page)

    reader.open("surface?hide=answer&only=surface,questions-1,nowhere")
    page.locator("#surface a.term").first.click()
    check(question(page, "loss"), 1)
    check(question(page, "which-way"), "against")
    question(page, "aim").get_by_text("Show the answer").click()
    page.get_by_role("button", name="Clear saved work").click()
    look("a reading, with a definition, marked questions and the saved work", ".definition")
    reader.figure("surface").button("Add to course").click()
    look("the course editor", "#course-editor li")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Contents", exact=True).click()
    page.get_by_role("button", name="Print").click()
    look("printing", "#handout")
    page.keyboard.press("Escape")

    exercise = reader.go("write-it?only=write-it")
    run(exercise, "print('long' * 99, *range(40), sep='\\n')\n" + RIGHT.replace("-2", "-1"))
    look("a named slip", "[data-fault]")
    run(exercise, "x = 'text'  # a comment\n1 / 0")
    look("an error", ".blamed")
    give(reader.go("lab?only=lab"), "a;b\n1,5;2\n2;3\n3;5\nTotal;10\n").element.get_by_text("Preview").click()
    look("a table's preview", "#lab table")

    for link, shown in {
        "?course=axe.json": "[data-shows=class] [data-state=live]",
        "questions-1?view=embed": "#questions-1.presented",
        "first-pass?view=embed": "#first-pass.presented",
        "questions-1?view=lecture": "[data-page=question]",
        "first-pass?view=lecture": "[data-page=prose]",
        "dashboard?view=lecture&hide=answer": ".presented [data-state=live]",
    }.items():
        page.evaluate("link => { location.hash = link }", link)
        look(link, shown)
    page.locator("#lectern").get_by_text("QR").click()
    look("a slide's QR code", "#share img")
    assert {view: faults for view, faults in found.items() if faults} == {}


def test_a_handle_moves_by_keyboard_with_visible_focus(reader):
    surface = reader.open("surface?level=60&slope=0")
    surface.slider("tilt").focus()
    reader.page.keyboard.press("Shift+Tab")
    assert reader.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    for key in ("ArrowRight", "ArrowUp"):
        reader.page.keyboard.press(key)
    level, slope = (float(surface.live().twin(key).input_value()) for key in ("level", "slope"))
    assert level > 60 and slope > 0
    assert surface.value("loss") == pytest.approx(2 + (level - 66) ** 2 + 50 / 3 * (slope - 0.6) ** 2)


def test_a_drag_is_announced_once_on_release_and_the_table_follows(reader):
    dashboard = reader.open("dashboard?rate=0.02")
    dashboard.button("Data table").click()
    reader.page.evaluate("""() => {
        window.said = [];
        const announcer = document.getElementById("announcer");
        new MutationObserver(() => said.push(announcer.textContent)).observe(announcer, { childList: true });
    }""")
    dashboard.slider("pass").hover()
    box = dashboard.slider("pass").bounding_box()
    reader.page.mouse.down()
    reader.page.mouse.move(box["x"] - 20, box["y"] + 10, steps=20)
    reader.page.wait_for_timeout(700)
    assert reader.page.evaluate("said") == []
    reader.page.mouse.up()
    expect(reader.page.locator("#announcer")).to_contain_text("Loss 4364")
    assert len(reader.page.evaluate("said")) == 1
    assert "The walk: (0, 0)" in dashboard.element.locator("[data-plot=surface] [role=img]").get_attribute("aria-label")
    assert dashboard.element.locator(".figure-data tr", has_text="The walk").all_inner_texts() == ["The walk\t0\t0"]


def test_with_reduced_motion_play_shows_stills(new_reader):
    reader = new_reader(reduced_motion="reduce")
    dashboard = reader.open("dashboard?pass=0")
    dashboard.element.evaluate(
        "figure => figure.addEventListener('input', () => (window.stills = (window.stills ?? 0) + 1))"
    )
    dashboard.button("Play").click()
    expect(dashboard.twin("pass")).to_have_value("477")
    assert reader.page.evaluate("stills") < 15


CANVAS_BYTES = """() => {
    const within = root => [...root.querySelectorAll("*")]
        .flatMap(e => e.shadowRoot ? within(e.shadowRoot) : e.localName === "canvas" ? [e] : []);
    return within(document).reduce((bytes, { width, height }) => bytes + 4 * width * height, 0);
}"""


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 640, "height": 450}, "device_scale_factor": 2}])
def test_on_a_phone_or_at_200_percent_nothing_scrolls_sideways_and_canvases_are_given_back(new_reader, screen):
    reader = new_reader(**screen)
    reader.open()
    for name in reader.figure_names():
        reader.figure(name)
        assert reader.page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"], name
        assert reader.page.evaluate(CANVAS_BYTES) < 100e6, name
