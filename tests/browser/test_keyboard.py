"""Each view by keyboard alone: Tab reaches it, the focus can be seen, and it is never dropped."""

from playwright.sync_api import expect

from tests.browser.test_exercises import RIGHT
from tests.support.homework import COURSE, IDS, question, records, work_file

# What is wrong with the place of the focus, if anything.
UNSEEN = """() => {
    const focused = document.activeElement, { x, y, width, height } = focused.getClientRects()[0] ?? {};
    const ring = getComputedStyle(focused.closest(".cm-editor") ?? focused).outlineStyle;
    const onTop = width && document.elementFromPoint(x + Math.min(width / 2, 12), y + Math.min(height / 2, 12));
    if (ring === "none") return `no ring: ${focused.outerHTML.slice(0, 120)}`;
    if (!focused.contains(onTop)) return `covered or off the screen: ${focused.outerHTML.slice(0, 120)}`;
}"""


def tab_to(control, most=40, key="Tab"):
    page = control.page
    expect(control).to_be_visible()
    for _ in range(most):
        if control.evaluate("control => control === document.activeElement"):
            break
        page.keyboard.press(key)
        assert page.evaluate(UNSEEN) is None
    assert control.evaluate("control => control === document.activeElement")


def use(within, name, most=40):
    tab_to(button := within.get_by_role("button", name=name, exact=True), most)
    button.page.keyboard.press("Enter")


def back_to(control):
    tab_to(control, most=80, key="Shift+Tab")
    control.page.keyboard.press("Enter")


def test_a_link_the_contents_a_course_and_its_slides(reader):
    page, press = reader.page, reader.page.keyboard.press
    surface = reader.open("surface?level=61&only=gradient,surface,questions-1")
    tab_to(page.locator("#surface a.term").first, most=3)  # from where the link led, and not from the top
    press("Enter")
    expect(page.locator("#announcer")).to_have_text(page.locator(".definition").text_content())

    tab_to(surface.element.locator(".tool-menu > summary"))
    press("Enter")
    use(surface.element, "Add to course")
    editor = page.locator("#course-editor")
    expect(editor.locator("li")).to_have_count(1)
    use(editor, "Add")
    back_to(editor.get_by_role("button", name="Move up").last)
    expect(editor.locator("li a").last).to_have_text(page.locator("#surface > h3").text_content())
    press("Escape")
    expect(surface.button("Add to course")).to_be_focused()

    back_to(page.get_by_role("link", name="Contents", exact=True))
    tab_to(page.locator("#page--menu a[href^='#questions-1']"))
    press("Enter")
    tab_to(question(page, "loss").get_by_label("Your answer"), most=4)
    page.keyboard.type("1\n")
    expect(question(page, "loss").locator(".verdict")).to_be_visible()
    use(page, "Clear saved work")
    expect(page.get_by_role("button", name="Keep them")).to_be_focused()
    press("Enter")

    page.evaluate("location.hash = '?course=draft'")
    use(page, "Show as slides", most=2)
    press("PageDown")
    expect(page.locator("#announcer")).to_contain_text("Slide 2 of 2: The loss surface")
    surface.live()
    use(page.locator("#lectern"), "Leave")
    expect(surface.element.locator(".tool-menu > summary")).to_be_focused()


def test_a_homework_is_done_handed_in_and_marked(reader, beside):
    beside("keys.json", COURSE)
    page, panel = reader.page, reader.page.locator("#homework--panel")
    page.goto(f"{reader.address}#?course=keys.json")
    name = page.get_by_label("Name or student id")
    tab_to(name, most=1)
    page.keyboard.type("Ada\n")
    expect(panel.locator("p[data-stage=working]")).to_be_focused()

    tab_to(page.locator("#write-it :is(textarea, .cm-content)"), most=60)
    expect(page.locator("#write-it .cm-content")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(RIGHT)
    use(page, "Run", most=1)
    expect(page.locator("#write-it .findings")).to_have_attribute("data-marked", "right")
    with page.expect_download():
        use(page, "Save file to hand in")

    back_to(panel.get_by_role("button", name="Change student"))
    expect(name).to_be_focused()
    tab_to(panel.locator("summary"))
    page.keyboard.press("Enter")
    use(panel, "Mark handed-in files")
    with page.expect_file_chooser() as chooser:
        use(page, "Choose files")
    chooser.value.set_files({"name": "bo.json", "mimeType": "", "buffer": work_file(records("Bo", {}, IDS))})
    use(page.locator("#homework--marking"), "Start again")
    expect(page.get_by_role("button", name="Choose files")).to_be_focused()
