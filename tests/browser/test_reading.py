"""Text and figure together, and the way through the lesson."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.work import POINTS

SIZES = {"phone": (390, 720), "laptop": (1280, 720)}

# Follows each link of the prose that sets a figure, from where a reader would be, and lists what is then wrong.
FOLLOW_EVERY_LINK = """async () => {
    const pause = () => new Promise(done => setTimeout(done, 10));
    const bar = document.getElementById("page--bar").getBoundingClientRect().bottom;
    const seen = element => {
        const { top, bottom, height } = element.getBoundingClientRect();
        return height > 0 && top >= bar - 1 && bottom <= innerHeight + 1;
    };
    const faults = [];
    for (const details of document.querySelectorAll("details.deeper")) details.open = true;
    const links = [...document.querySelectorAll("main a.sets")].filter(link => !link.closest(".question, [data-slot]"));
    for (const link of links) {
        const fault = words => faults.push(`${link.hash}: ${words}`);
        const figure = document.querySelector(`[data-figure="${link.hash.slice(1).split("?")[0]}"]`);
        link.scrollIntoView({ block: "center" });
        link.focus({ preventScroll: true });
        link.click();
        while (!["live", "failed"].includes(figure.dataset.state)) await pause();
        await new Promise(requestAnimationFrame);
        const alert = figure.querySelector(":scope > [role=alert]").textContent;
        if (alert || figure.dataset.state === "failed") fault(alert || "failed");
        const parts = [...figure.querySelectorAll(".plot:not([hidden]) .frame, [data-slot=readouts] dd")];
        if (!parts.every(seen)) fault("a plot or a readout is off the screen");
        const back = document.querySelector("[data-return]");
        if (seen(link)) continue;
        if (!back) fault("no way back");
        else {
            const followed = document.activeElement === back && back.nextElementSibling === figure;
            if (!followed) fault("the focus did not follow");
            const { x, y, width, height } = back.getBoundingClientRect();
            document.elementFromPoint(x + width / 2, y + height / 2).click();
            if (!seen(link) || document.activeElement !== link) fault("the way back misses the sentence");
        }
    }
    return [links.length, faults];
}"""

TOO_TALL = """() => [...document.querySelectorAll("figure:not(.full)")].flatMap(figure => {
    const slider = figure.querySelector(":scope > .controls :is(.control:not([data-control=data]), .actions)");
    const top = figure.querySelector(".plots").getBoundingClientRect().top;
    const foot = Math.max(...[slider, figure.querySelector("[data-slot=readouts]")].map(
        part => part?.getBoundingClientRect().bottom ?? top));
    const over = Math.round(foot - top + document.getElementById("page--bar").offsetHeight - innerHeight);
    return over > 0 ? [`${figure.dataset.figure} by ${over}px`] : [];
})"""


def sized(new_reader, width, height):
    return new_reader(viewport={"width": width, "height": height})


@pytest.mark.timeout(400)
@pytest.mark.parametrize("size", SIZES)
def test_every_link_in_the_prose_shows_its_plots_and_numbers_and_keeps_the_way_back(new_reader, size):
    reader = sized(new_reader, *SIZES[size])
    reader.open()
    count, faults = reader.page.evaluate(FOLLOW_EVERY_LINK)
    assert count > 100
    assert faults == []


def test_plots_slider_and_result_share_a_phones_screen_upright_and_on_its_side(new_reader):
    reader = sized(new_reader, 390, 720)
    opening = reader.open()
    reader.page.evaluate("scrollTo(0, 0)")
    expect(opening.button("Play")).to_be_in_viewport(ratio=1)
    for width, height in ((390, 720), (720, 390)):
        reader.page.set_viewport_size({"width": width, "height": height})
        assert reader.page.evaluate(TOO_TALL) == [], width
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_laptop_a_figure_stays_beside_its_prose_and_the_section_that_goes_on_discussing_it(new_reader):
    reader = sized(new_reader, *SIZES["laptop"])
    inspector = reader.open("inspector")
    link = reader.page.locator("#first-pass a.sets").last
    link.scroll_into_view_if_needed()
    before = reader.page.evaluate("scrollY")
    link.click()
    expect(inspector.live().element.locator(".plots")).to_be_in_viewport(ratio=1)
    assert reader.page.evaluate("scrollY") == before
    assert link.bounding_box()["x"] < inspector.element.bounding_box()["x"]
    expect(reader.page.locator("[data-return]")).to_have_count(0)


def test_the_bar_says_where_you_are_and_what_you_have_answered_and_terms_open_in_place(reader):
    reader.open("surface")
    page = reader.page
    expect(page.locator("#page--bar .place")).to_contain_text(page.locator("#surface > h3").text_content())

    term = page.locator("#surface a.term").first
    entry = page.locator(f"{term.get_attribute('href')} dd").text_content()
    term.click()
    expect(page.locator("#surface .definition")).to_contain_text(entry)
    expect(term).to_be_in_viewport()
    term.click()
    expect(page.locator(".definition")).to_have_count(0)

    question = page.locator('[data-question="questions-1/which-way"]')
    question.get_by_role("radio").first.check()
    question.get_by_role("button", name="Check").click()
    total = page.locator("[data-question]").count()
    expect(page.locator("#page--bar .answered")).to_have_text(f"1 of {total} answered")
    page.locator("#page--bar").get_by_role("link", name="Contents").click()
    expect(page.locator("#page--menu [aria-current]")).to_contain_text("1 of ")
    assert re.search(r"core path, which takes about (25|30|35) minutes", page.locator("#page--menu nav").inner_text())
    page.locator('#page--menu a[href="#housing"]').click()
    expect(page.locator("#page--menu")).to_be_hidden()
    expect(page.locator("#housing > h3")).to_be_in_viewport()
    page.evaluate("location.hash = '?only=questions-1'")
    expect(page.locator("#page--bar .answered")).to_have_text("1 of 5 answered")


def test_the_way_back_shows_even_over_a_classes_data_and_ends_when_the_reader_has_read_on(new_reader, beside):
    items = ["surface", "questions-1", "glossary", "summary"]
    beside("way-back.json", {"version": 1, "items": items, "data": {"text": POINTS}})
    reader = sized(new_reader, *SIZES["phone"])
    reader.open("surface?course=way-back.json")
    reader.page.locator("#glossary a[href^='#surface']").first.click()
    expect(reader.page.locator("#surface")).to_have_attribute("data-shows", "class")
    back = reader.page.locator("[data-return]")
    expect(back).to_be_in_viewport()
    reader.page.locator("#summary > :last-child").scroll_into_view_if_needed()
    expect(back).to_have_count(0)
    expect(reader.page.locator("#page--bar .place")).to_be_visible()
