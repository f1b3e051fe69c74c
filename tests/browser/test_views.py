import re

import pytest
from playwright.sync_api import expect

from tests.support.hosts import Host
from tests.support.reader import Figure


def summary(figure, plot):
    return figure.element.locator(f"[data-plot={plot}] [role=img]")


def test_an_embed_shows_one_figure_without_what_is_hidden(reader):
    dashboard = reader.open("dashboard?view=embed&hide=passes,answer&rate=0.05")
    assert reader.page.locator("figure:visible").count() == 1
    assert reader.page.locator("h1:visible, h3:visible, section > p:visible").count() == 0
    expect(dashboard.slider("passes")).to_be_hidden()
    expect(dashboard.slider("rate")).to_be_visible()
    described = summary(dashboard, "surface")
    expect(described).to_have_attribute("aria-label", re.compile("The walk"))
    assert "Known answer" not in described.get_attribute("aria-label")


def test_an_embeds_plots_shrink_to_fit_its_frame_but_only_if_that_is_enough(reader):
    page, fits = reader.page, "document.documentElement.scrollHeight <= innerHeight"
    page.set_viewport_size({"width": 988, "height": 1000})
    frame = reader.open("scaling?view=embed").element.locator(".frame").first
    full = frame.bounding_box()["height"]
    page.set_viewport_size({"width": 988, "height": 300})
    page.wait_for_function("innerHeight === 300")
    assert frame.bounding_box()["height"] > full / 2
    # The heights that the embed code of 1.0.0 gave.
    for name, width, height in [("scaling", 988, 660), ("surface", 988, 580), ("overfitting", 780, 500)]:
        page.set_viewport_size({"width": width, "height": height})
        reader.go(f"{name}?view=embed")
        page.wait_for_function(fits)


@pytest.fixture
def course_page(tmp_path):
    """A second origin, whose page holds the given frame."""
    course = Host(tmp_path)
    yield (
        lambda frame: (
            (tmp_path / "index.html").write_text(f"<!doctype html><link rel=icon href=data:,>{frame}") and course
        )
    )
    course.stop()


@pytest.mark.parametrize("allowed", ["allow-same-origin allow-downloads", "allow-same-origin", "allow-downloads", ""])
@pytest.mark.parametrize("cors", [False, True])
def test_a_sandboxed_embed_works_or_offers_a_new_tab(browser, host, course_page, allowed, cors):
    host.cors = cors
    source = f"{host.address}#dashboard?rate=0.05&view=embed"
    course = course_page(f'<iframe src="{source}" width=1100 height=850 sandbox="allow-scripts {allowed}"></iframe>')
    with browser.new_context(service_workers="allow") as context:
        page = context.new_page()
        page.goto(course.address)
        frame = page.frames[1]
        if "same-origin" not in allowed and not cors:
            offer = frame.locator("#trouble a")
            expect(offer).to_be_visible()
            assert offer.get_attribute("href") == f"{host.address}#dashboard?rate=0.05"
            return
        dashboard = Figure(frame, "dashboard")
        expect(dashboard.element).to_have_attribute("data-state", "live")
        assert dashboard.type("pass", 1).value("level") == pytest.approx(6.6)
        dashboard.button("Download").click()
        expect(frame.get_by_role("link", name="Open it in a new tab")).to_be_visible()
        if "downloads" in allowed:
            with page.expect_download() as saved:
                frame.get_by_role("button", name="CSV").click()
            assert saved.value.path().read_text().startswith("pass,level,slope")


def test_the_page_offers_a_snippet_and_a_qr_code(reader):
    reader.open("dashboard?rate=0.05").button("QR and embed").click()
    dialog = reader.page.locator("#share")
    expect(dialog.locator("img")).to_be_visible()
    dialog.get_by_label("The known answer").check()
    snippet = dialog.locator("textarea").input_value()
    assert snippet.startswith(f'<iframe src="{reader.address}#dashboard?')
    assert "rate=0.05" in snippet and "view=embed&amp;hide=answer" in snippet
    assert 'loading="lazy"' in snippet and 'allow="clipboard-write"' in snippet
    assert "?pass=0&amp;" in snippet  # the finished walk would be the answer
    dialog.get_by_text("Close").click()
    assert Figure(reader.page, "dashboard").status == ""


def test_an_embeds_new_tab_hides_what_it_does_and_one_out_of_sight_starts_no_python(browser, host, course_page):
    frame = f'<iframe src="{host.address}#dashboard?rate=0.05&view=embed&hide=answer" width=1100 height=850></iframe>'
    course = course_page(f'{frame}<div style="height: 2000px"></div>{frame}')
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(course.address)
        near, far = (Figure(frame, "dashboard") for frame in page.frames[1:])
        near.live().type("rate", 0.055)
        assert far.element.get_attribute("data-state") != "live"
        with context.expect_page() as opened:
            near.element.get_by_role("link", name="Open in a new tab").click()
        assert Figure(opened.value, "dashboard").live().twin("rate").input_value() == "0.055"
        assert opened.value.url.endswith("view=embed&hide=answer")
        opened.value.close()
        page.locator("iframe").last.scroll_into_view_if_needed()
        assert far.live().value("passes") == 194


def test_a_reading_opens_at_its_top_unless_a_later_section_is_named(reader):
    for name, at_the_top in (("", True), ("no-such", True), ("by-hand", True), ("gradient", False)):
        reader.page.goto("about:blank")
        reader.page.goto(f"{reader.address}#{name}?only=by-hand,gradient,questions-1")
        section = reader.page.wait_for_selector("html:not(.skipping) #gradient")
        assert reader.page.evaluate("scrollY") == 0 if at_the_top else 44 <= section.bounding_box()["y"] < 60, name


def test_a_reading_shows_its_sections_in_order_and_any_section_can_be_embedded(reader):
    page = reader.page
    reader.open("gradient?only=gradient,by-hand,no-such,questions-1")

    def shown():
        return page.locator("main section:visible").evaluate_all("all => all.map(section => section.id)")

    assert shown() == ["gradient", "by-hand", "questions-1"]
    expect(page.locator(".reading > h2")).to_contain_text("3 sections")
    expect(page.locator(".reading > [role=alert]")).to_contain_text("no-such")
    reader.figure("by-hand").type("level", 60)
    page.wait_for_url("**#by-hand?*level=60*only=gradient,by-hand*")
    page.get_by_role("button", name="Show as slides").click()
    expect(page.locator("#lectern span")).to_have_text("1 of 3")
    page.keyboard.press("PageDown")
    expect(presented(reader)).to_have_attribute("data-figure", "by-hand")
    page.keyboard.press("Escape")
    assert shown() == ["gradient", "by-hand", "questions-1"]
    page.get_by_role("link", name="See the whole lesson").click()
    expect(page.locator("#contents")).to_be_in_viewport()
    assert shown().index("by-hand") < shown().index("surface") < shown().index("gradient")

    page.evaluate("location.hash = 'questions-2?view=embed'")
    expect(page.locator("h1")).to_be_hidden()
    assert shown() == ["questions-2"]
    prediction = page.locator("#questions-2 [data-kind=predict]").first
    prediction.get_by_role("radio").first.check()
    prediction.locator("[data-check]").click()
    prediction.locator("a.sets:visible").click()
    expect(presented(reader)).to_have_count(1)
    page.locator("[data-return]:visible").click()
    expect(prediction).to_be_in_viewport()


def presented(reader):
    return reader.page.locator("figure:visible")


def test_a_clicker_moves_through_figures_and_stages_even_from_a_slider(reader):
    gradient = reader.open("gradient?view=lecture")
    gradient.slider("level").focus()
    level = gradient.twin("level").input_value()
    reader.page.keyboard.press("PageDown")
    expect(presented(reader)).to_have_attribute("data-figure", "inspector")
    assert gradient.twin("level").input_value() == level
    inspector, notes = reader.figure("inspector"), []
    while presented(reader).get_attribute("data-figure") == "inspector" and len(notes) < 12:
        notes.append(inspector.note)
        reader.page.keyboard.press("PageDown")
        reader.page.wait_for_timeout(100)
        inspector.element.evaluate(
            "async f => { while (f.dataset.state === 'busy') await new Promise(requestAnimationFrame) }"
        )
    assert 6 <= len(set(notes)) == len(notes) <= 7
    expect(presented(reader)).to_have_attribute("data-figure", "loss-curves")
    for _ in range(2):
        reader.page.keyboard.press("PageUp")
    expect(inspector.element.locator("[data-slot=note]")).to_have_text(notes[-2])


def test_a_lecturer_hides_the_answer_pins_a_run_and_returns_to_the_same_place(reader):
    dashboard = reader.open("dashboard")
    dashboard.button("Present").scroll_into_view_if_needed()
    place = reader.page.evaluate("scrollY")
    dashboard.button("Present").click()
    lectern = reader.page.locator("#lectern")
    described = summary(dashboard, "surface")
    lectern.get_by_text("Hide answer").click()
    reader.page.wait_for_function("plot => !plot.ariaLabel.includes('Known answer')", arg=described.element_handle())
    lectern.get_by_text("Pin run").click()
    dashboard.live().type("rate", 0.055)
    lectern.get_by_text("Reveal answer").click()
    ready = "plot => /Pinned: The walk.*Known answer/.test(plot.ariaLabel)"
    reader.page.wait_for_function(ready, arg=described.element_handle())
    reader.page.keyboard.press("Escape")
    assert reader.page.evaluate("scrollY") == pytest.approx(place, abs=1)
    assert "rate=0.055" in reader.page.url and "view=" not in reader.page.url


def test_other_plots_belong_to_one_showing_of_a_slide(reader):
    first = reader.open("lab?view=lecture").element.locator("[data-plot=fit]")
    reader.page.get_by_text("Other plots").click()
    reader.page.get_by_text("Hide answer").click()
    expect(first).to_be_hidden()
    reader.go("lab?rate=0.01&view=lecture")
    expect(first).to_be_visible()
