import pytest
from playwright.sync_api import expect

from tests.support.reader import Figure


def test_a_slider_moves_the_walk_and_its_twin(reader):
    dashboard = reader.open("dashboard")
    dashboard.slider("pass").focus()
    for key in ("Home", "ArrowRight"):
        reader.page.keyboard.press(key)
    assert dashboard.live().value("loss") == pytest.approx(4017.1563)
    assert dashboard.twin("pass").input_value() == "1"
    dashboard.slider("rate").press("Home")
    assert dashboard.live().slider("rate").get_attribute("aria-valuetext") == "0.001"
    assert dashboard.value("level") == pytest.approx(0.132)


def test_a_bad_typed_value_gets_a_message_and_changes_nothing(reader):
    dashboard = reader.open("dashboard?rate=0.05")
    for text, why in [("quick", "not a number"), ("-1", "not between"), ("<img src=x>", "<img src=x>")]:
        assert why in dashboard.type("rate", text).alert
        assert (dashboard.value("passes"), dashboard.twin("rate").input_value()) == (194, text)
    dashboard.twin("rate").fill("0,02")
    dashboard.twin("rate").blur()
    assert (dashboard.live().value("passes"), dashboard.alert) == (477, "")


def test_the_keys_never_stick_on_a_log_slider_of_whole_numbers(reader):
    dashboard = reader.open("dashboard?passes=1")
    for _ in range(25):
        dashboard.slider("passes").press("ArrowRight")
        dashboard.live()
    assert dashboard.value("passes") == 26


def test_a_slider_catches_on_its_mark_and_on_the_values_in_the_prose(reader):
    figure = reader.open("best-rate?rate=0.05")
    slider, twin, mouse = figure.slider("rate"), figure.twin("rate"), reader.page.mouse
    keyed = set()
    for _ in range(14):
        slider.press("ArrowRight")
        keyed.add(twin.input_value())
    assert {round(float(value), 4) for value in keyed} >= {0.0566, 0.06}  # the best rate, and the limit

    box = slider.bounding_box()
    slider.evaluate("s => addEventListener('input', () => (window.met ??= []).push(+s.ariaValueText))")
    mouse.move(box["x"] + 1, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"], steps=int(box["width"] / 3))
    mouse.up()
    met = reader.page.evaluate("met")
    assert met == sorted(met)
    assert {round(value, 4) for value in met} >= {0.03, 0.0566, 0.06}


def test_the_axes_wait_for_the_end_of_a_rates_drag(reader):
    dashboard = reader.open("dashboard?rate=0.02")
    box, mouse = dashboard.slider("rate").bounding_box(), reader.page.mouse
    ticks = "view => [...view.model.below[0].major_label_overrides.values()]"
    assert "400" in dashboard.plot("loss", ticks)
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"], steps=5)
    assert dashboard.live().text("reason") == "diverging"
    assert "400" in dashboard.plot("loss", ticks)
    mouse.up()
    assert "400" not in dashboard.live().plot("loss", ticks)


def test_a_click_never_overtakes_a_slider_value(reader):
    dashboard = reader.open("dashboard")
    dashboard.element.evaluate("""figure => {
        const slider = figure.querySelector("[type=range][data-setting=rate]");
        for (const position of [-2.5, -2, -1.5]) {
            slider.value = position;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        figure.querySelector("[data-preset='']").click();
    }""")
    assert (dashboard.live().value("passes"), dashboard.twin("rate").input_value()) == (477, "0.02")


def test_pause_stops_at_once(reader):
    dashboard = reader.open("dashboard?pass=0")
    dashboard.button("Play").click()
    expect(dashboard.twin("pass")).not_to_have_value("0")
    stopped = dashboard.button("Pause").evaluate("pause => (pause.click(), Number(pause.parentNode.lastChild.value))")
    reader.page.wait_for_timeout(400)
    assert dashboard.live().twin("pass").input_value() == str(stopped)
    assert dashboard.value("level") == pytest.approx(66 * (1 - 0.96**stopped))


def test_a_dragged_handle_follows_the_pointer_and_the_link_keeps_it(reader):
    playground = reader.open()
    handle = playground.element.locator(".frame button").first
    box, entries = handle.bounding_box(), reader.page.evaluate("history.length")
    reader.page.evaluate("""() => {
        const write = history.replaceState;
        history.replaceState = (...given) => (window.writes = (window.writes ?? 0) + 1, write.apply(history, given));
    }""")
    x, y = box["x"] + 22, box["y"] + 22
    reader.page.mouse.move(x, y)
    reader.page.mouse.down()
    for step in range(1, 31):
        reader.page.mouse.move(x, y + 2 * step)
        assert handle.bounding_box()["y"] == pytest.approx(box["y"] + 2 * step, abs=1)
    reader.page.mouse.up()
    loss = playground.live().value("loss")
    assert handle.bounding_box()["y"] == pytest.approx(box["y"] + 60, abs=2)
    reader.page.wait_for_url("**/#playground?*")
    assert reader.page.evaluate("[history.length, writes <= 3]") == [entries, True]
    assert "points=165,62;" not in reader.page.url
    assert reader.open(reader.page.url.partition("#")[2]).value("loss") == loss


def test_figures_are_drawn_before_python_and_early_input_is_kept(new_reader, host):
    host.faults = {"interpreter": "stalled"}
    reader = new_reader(host.address)
    reader.page.goto(f"{host.address}#dashboard")
    dashboard = Figure(reader.page, "dashboard")
    expect(dashboard.element).to_have_attribute("data-state", "drawn")
    expect(dashboard.element.locator(".figure-status")).to_contain_text(" MB")
    expect(dashboard.element.locator("[data-plot=surface] .picture svg").first).to_be_visible()
    dashboard.twin("rate").fill("0.05")
    dashboard.twin("rate").press("Enter")
    box = dashboard.element.bounding_box()
    host.gate.set()
    assert dashboard.live().value("passes") == 194
    assert dashboard.element.bounding_box() == box
    expect(dashboard.twin("rate")).to_be_focused()


def test_an_error_shows_in_its_own_figure_and_spares_the_others(reader):
    dashboard = reader.open("dashboard")
    dashboard.button("Reset").evaluate("""reset => {
        const broken = reset.parentNode.appendChild(document.createElement("button"));
        broken.dataset.action = "missing";
        broken.click();
    }""")
    expect(dashboard.element).to_have_attribute("data-state", "failed")
    assert "missing is not an action" in dashboard.status
    assert "LookupError" in reader.errors.pop()
    assert reader.go("surface?level=66&slope=0.6").value("loss") == pytest.approx(2)
    dashboard.button("Reset").click()
    expect(dashboard.element).to_have_attribute("data-state", "live")


@pytest.mark.parametrize("death", ["setTimeout(() => { throw new Error('out of memory') })", "setTimeout(close)"])
def test_a_dead_worker_restarts_with_each_figures_settings(reader, death):
    surface = reader.open("surface?level=66&slope=0")
    dashboard = reader.go("dashboard?rate=0.05")
    with reader.page.expect_worker():  # its successor
        reader.page.workers[0].evaluate(f"void {death}")
        dashboard.type("pass", 1)
    assert (dashboard.value("passes"), dashboard.value("level")) == (194, pytest.approx(6.6))
    assert reader.figure("surface").type("level", 65).value("loss") == pytest.approx(9)
    assert surface.twin("slope").input_value() == "0"


def test_a_figure_comes_back_as_it_was_left_and_leaves_nothing_behind(reader):
    trail = """view => {
        const lines = view.model.renderers.find(({ name }) => name === "lines");
        return Array.from(lines.data_source.get_column("v").at(-1));
    }"""
    dashboard = reader.open("dashboard?rate=0.055&passes=5")
    before = dashboard.plot("surface", trail)
    canvases = dashboard.element.locator("canvas").count()
    tools, heaps = reader.context.new_cdp_session(reader.page), []
    for _ in range(2):
        for _ in range(4):
            reader.figure("playground")
            expect(dashboard.element.locator("canvas")).to_have_count(0)
            reader.figure("dashboard")
            expect(dashboard.element.locator("canvas")).to_have_count(canvases)
        tools.send("HeapProfiler.collectGarbage")
        heaps.append(tools.send("Runtime.getHeapUsage")["usedSize"])
    assert heaps[1] - heaps[0] < 5e6  # keeping the old views costs 3 MB a visit
    assert dashboard.plot("surface", trail) == before
    dashboard.type("rate", 0.02)
    after = dashboard.plot("surface", trail)
    assert (after[1] - after[0]) / (before[1] - before[0]) == pytest.approx(0.02 / 0.055, rel=1e-3)


def test_a_greyed_button_does_nothing(reader):
    inspector = reader.open("inspector?pass=100000")
    before = inspector.note
    expect(inspector.button("Adopt the new line")).to_have_attribute("aria-disabled", "true")
    state = inspector.button("Adopt the new line").evaluate("b => (b.click(), b.closest('figure').dataset.state)")
    assert (state, inspector.note) == ("live", before)
