"""Slides: what the keys reach, and whether it fits."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Figure

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]

# Turns through every page of the slide, with each question's answer on show, and lists what is wrong.
FAULTS = """async section => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const all = selector => [...section.querySelectorAll(selector)];
    const press = name => document.querySelector(`[data-lectern=${name}]:not([hidden])`)?.click();
    const unseen = new Set(all(`[data-plot]:not([hidden]), .editor, .question, figure > .controls:not(:empty),
        [data-slot]:not(:empty, [data-slot=lead]), [data-slot=detail] tr, [data-readout]`));
    const faults = new Set(), turned = new Set();
    for (let page; !turned.has((page = all(".on-page")[0])); press("page")) {
        turned.add(page);
        if (section.dataset.page === "question") press("answer");
        for (const part of unseen) if (part.checkVisibility()) unseen.delete(part);
        if (section.scrollHeight > section.clientHeight) faults.add(`${section.dataset.page} too tall`);
        if (section.scrollWidth > section.clientWidth) faults.add("too wide");
        if (all(".scroller").some(one => one.scrollWidth > one.clientWidth + 1)) faults.add("a table is cut");
        const plots = all(".on-page .stage").reduce((sum, one) => sum + one.offsetWidth * one.offsetHeight, 0);
        if (section.dataset.page === "plots" && plots < 0.25 * innerWidth * innerHeight) faults.add("small plots");
        const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
        for (let text; (text = walker.nextNode()); ) {
            const element = text.parentElement;
            const exempt = element.closest(".mark, .katex, sub, sup, svg");
            if (!text.data.trim() || !element.checkVisibility() || exempt) continue;
            if (parseFloat(getComputedStyle(element).fontSize) < 24) faults.add(`small type: ${text.data}`);
        }
    }
    const views = [...Bokeh.index].filter(view => section.contains(view.el));
    if (views.some(view => parseFloat(view.model.left[0].major_label_text_font_size) < 24)) faults.add("small ticks");
    const lectern = document.getElementById("lectern");
    if (lectern.scrollWidth > lectern.clientWidth) faults.add("the lectern is cut");
    return [...faults, ...[...unseen].map(part => `never shown: ${part.outerHTML.slice(0, 60)}`)];
}"""


@pytest.mark.timeout(300)
def test_every_slide_fits_in_large_type_with_large_plots_and_hides_nothing(new_reader):
    reader = new_reader(viewport=SCREENS[0])
    page, faults = reader.page, {}
    reader.open()
    figures = reader.figure_names()
    asking = page.locator("section:has(> .question)").evaluate_all("all => all.map(section => section.id)")
    for k, name in enumerate([*figures, *asking]):
        page.evaluate("name => { location.hash = `${name}?view=lecture` }", name)
        slide = page.locator(f"#{name}.presented")
        slide.wait_for()
        if name in figures:
            figure = Figure(page, name).live()
            for _ in range(5 if figure.element.get_attribute("data-steps") is not None else 0):
                page.keyboard.press("PageDown")  # the working is longest once it is filled in
                figure.live()
        for screen in SCREENS[:: -1 if k % 2 else 1]:
            page.set_viewport_size(screen)
            if found := slide.evaluate(FAULTS):
                faults[name, screen["width"]] = found
            slide.evaluate("slide => slide.querySelectorAll('.reveal input').forEach(box => box.checked = false)")
    assert faults == {}


def test_the_keys_reach_every_item_page_and_answer_of_a_course(new_reader, beside):
    items = ["gradient?level=60&hide=answer", "gradient?level=70", "write-loss", "questions-1", "summary"]
    beside("deck.json", {"version": 1, "items": items})
    reader = new_reader(viewport=SCREENS[0])
    page, press = reader.page, reader.page.keyboard.press
    page.goto(f"{reader.address}#?course=deck.json&view=lecture")
    place, level = page.locator("#lectern span"), Figure(page, "gradient").twin("level")
    expect(place).to_have_text("1 of 5")
    gradient = Figure(page, "gradient").live()
    expect(page.locator("[data-lectern=answer]")).to_have_text("Reveal answer")
    gradient.slider("level").focus()
    press("ArrowRight")
    expect(level).not_to_have_value("60")
    expect(place).to_have_text("1 of 5")
    press("PageDown")
    expect(level).to_have_value("70")
    expect(page.locator("[data-lectern=answer]")).to_have_text("Hide answer")
    page.reload()
    expect(place).to_have_text("2 of 5")

    press("ArrowRight")
    page.locator("#write-loss .cm-content").click()
    for key in ("Space", "ArrowRight", "PageDown"):
        press(key)
    page.locator("#write-loss .figure-title").click()
    expect(page.locator("#write-loss .editor")).to_be_visible()
    press("Space")
    expect(page.locator("#write-loss .plots")).to_be_visible()
    for question in page.locator("#questions-1 .question").all():
        press("ArrowDown")
        expect(question).to_be_visible()
        assert page.locator(".question:visible").count() == 1
        expect(question.locator(".answer-key")).to_be_hidden()
        press("PageDown")
        expect(question.locator(".answer-key")).to_be_visible()
    page.locator("#lectern").get_by_text("QR").click()
    expect(page.locator("#share [name=link]")).to_have_value(f"{reader.address}#questions-1?course=deck.json")
    press("Escape")
    for _ in range(12):
        press("PageDown")
    expect(place).to_have_text("5 of 5")
    expect(page.locator("#summary > :visible").last).to_be_in_viewport()
    press("Escape")
    expect(page.locator(".reading > h2")).to_be_visible()


def test_on_a_phone_a_slide_and_its_buttons_keep_within_the_screen(new_reader):
    reader = new_reader(viewport={"width": 360, "height": 720})
    dashboard = reader.open("dashboard?view=lecture")
    for button in reader.page.locator("#lectern button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate("button => button.scrollWidth <= button.clientWidth")
    assert dashboard.element.locator(".figure-title").bounding_box()["height"] < 50
    assert dashboard.element.locator(".on-page .frame").bounding_box()["width"] > 200
    reader.page.locator("#lectern").get_by_text("QR").click()
    expect(reader.page.locator("#share img")).to_be_in_viewport(ratio=1)
