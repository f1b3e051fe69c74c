import pytest
from playwright.sync_api import expect

from explorable.site import development

AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run(document, { runOnly: tags, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map(node => `${id}: ${node.target} ${node.failureSummary}`));
}"""
# Axe reads every element first, even those that are not displayed, and a view of one section hides nearly all of them.
AXE_ALONE = f"""async () => {{
    const sections = document.querySelectorAll("main section:not(.presented, #dashboard)");
    const others = [...sections].map(section => [section, new Comment()]);
    for (const [section, place] of others) section.replaceWith(place);
    const violations = await ({AXE})();
    for (const [section, place] of others) place.replaceWith(section);
    return violations;
}}"""
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 3}


def with_axe(reader):
    reader.open()
    reader.page.evaluate((development.script_tools() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return reader


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_the_article_has_no_violations(new_reader, scheme, width):
    reader = with_axe(new_reader(color_scheme=scheme, viewport={"width": width, "height": 800}))
    dashboard = reader.go("dashboard?rate=NaN")
    dashboard.button("Data table").click()
    expect(dashboard.element.locator(".figure-data table").first).to_be_visible()
    # Any control can be scrolled half under the bar, where axe would take it for a small target.
    dashboard.element.evaluate("figure => figure.closest('section').scrollIntoView()")
    assert reader.page.evaluate(AXE) == []
    for tool, shown in (("QR and embed", "#share img"), ("Download", "#downloads li")):
        dashboard.button(tool).click()
        expect(reader.page.locator(shown).first).to_be_visible()
        assert reader.page.evaluate(AXE_ALONE) == []
        reader.page.keyboard.press("Escape")
    reader.page.locator("#page--bar a").click()
    assert reader.page.evaluate(AXE_ALONE) == []


@pytest.mark.parametrize(("view", "scheme"), [("lecture", "dark"), ("embed", "light")])
def test_no_figure_shown_alone_has_violations(new_reader, view, scheme):
    reader = with_axe(new_reader(color_scheme=scheme))
    found = []
    for name in reader.figure_names():
        reader.go(f"{name}?view={view}")
        found += reader.page.evaluate(AXE_ALONE)
    assert found == []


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
