from playwright.sync_api import expect

RIGHT = """def gradient(x, y, b, w):
    e = y - (b + w * x)
    return -2 * np.mean(e), -2 * np.mean(e * x)

def update(x, y, b, w, rate):
    db, dw = gradient(x, y, b, w)
    return b - rate * db, w - rate * dw
"""


def run(figure, code):
    figure.element.get_by_label("Your Python code").fill(code)
    figure.button("Run").click()
    expect(figure.button("Run")).to_have_attribute("aria-disabled", "false")
    return figure.element.locator(".editor [role=alert]").text_content()


def test_no_code_harms_the_figure_the_text_or_the_next_run(reader):
    figure = reader.open("write-it")
    findings, text = figure.element.locator(".findings"), figure.element.locator("textarea")
    assert run(figure, "print('<b>hi</b>')\n" + RIGHT.replace("-2", "-1")) == ""
    expect(findings).to_contain_text("Missing 2")
    expect(figure.element.locator(".output")).to_have_text("<b>hi</b>")
    assert run(figure, "x = 1\nwhile True: pass").startswith("Line 2 Stopped here")
    assert run(figure, "9**9**9**9").startswith("Stopped after")
    assert "memory" in run(figure, "np.ones(2**28 - 9), np.ones(2**28 - 9), np.ones(2**28 - 9)")
    assert run(figure, "np.mean = None\n" + RIGHT).startswith("Line 4 TypeError")
    expect(findings).to_contain_text("Missing 2")

    text.fill("sum(range(10**15))")
    figure.button("Run").click()
    expect(figure.element.locator(".editor [role=status]")).to_have_text("Running…")
    figure.button("Stop").click()
    expect(figure.element.locator(".editor [role=status]")).to_contain_text("Stopped.")
    expect(text).to_have_value("sum(range(10**15))")

    assert run(figure, "import statistics\n" + RIGHT) == ""
    expect(findings).to_contain_text("Both functions are right")
    assert figure.type("pass", 1).text("yours-line") == "0.8, 1.87"


def test_the_walk_outlives_the_worker_and_the_code_outlives_a_reload_without_running(reader):
    figure = reader.open("write-it")
    (worker,) = reader.page.workers
    run(figure, RIGHT)
    with reader.page.expect_worker():
        worker.evaluate("postMessage({ died: 'for a test' })")
    assert figure.type("pass", 1).text("yours-line") == "0.8, 1.87"

    figure = reader.open("write-it")
    text = figure.element.locator("textarea")
    expect(text).to_have_value(RIGHT)
    assert (figure.text("yours-line"), len(reader.page.workers)) == ("", 1)
    figure.button("Start again").click()
    figure.button("Bring my code back").click()
    expect(text).to_have_value(RIGHT)
    text.press("Tab")
    expect(figure.button("Run")).to_be_focused()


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
    expect(steep).to_have_text(first)
    expect(feedback).to_be_empty()


def test_a_prediction_sets_its_figure_and_offers_the_way_back(reader):
    reader.open()
    question = reader.page.locator('[data-question="questions-4/overshoot"]')
    question.get_by_label("runs away").check()
    question.get_by_role("button", name="See what happens").click()
    expect(question.locator(".feedback")).to_contain_text("Overshooting is harmless")
    expect(reader.page.locator("[data-figure=factor] [type=text][data-setting=rate]")).to_have_value("0.045")
    question.locator(".feedback a").click()
    expect(reader.page.locator("[data-figure=factor] .plots")).to_be_in_viewport()
    reader.page.get_by_role("button", name="Back to the question").click()
    expect(question).to_be_in_viewport()

    reader.open()
    expect(question.get_by_label("runs away")).to_be_checked()
    expect(question.locator(".feedback")).to_contain_text("Not quite.")


def test_the_key_can_be_read_without_javascript(new_reader):
    reader = new_reader(java_script_enabled=False)
    reader.page.goto(reader.address)
    question = reader.page.locator('[data-question="questions-1/which-way"]')
    expect(question.locator(".answer-key")).to_be_hidden()
    question.get_by_label("Show the answer").check()
    expect(question.get_by_text("B is right.")).to_be_visible()
