"""What a reader meets before Python is ready."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.reader import Figure

TOP = "section => section.getBoundingClientRect().top"


def test_an_early_press_of_play_is_kept_and_says_how_long_is_left(new_reader, host):
    host.faults = {"interpreter": "stalled"}
    reader = new_reader(host.address)
    reader.page.goto(f"{host.address}#playground?passes=12")
    figure = Figure(reader.page, "playground")
    figure.element.evaluate(
        """figure => figure.addEventListener("reply", ({ detail }) =>
            (window.passes ??= []).push(Number(detail.reply.view.controls.pass.text)))"""
    )
    reader.page.wait_for_timeout(300)  # until then, the speed of the link is not known
    figure.button("Play").click()
    waiting = re.compile(r"^Waiting to play: \d\.\d of \d\.\d MB, about \d+ s left$")
    expect(figure.element.locator(".figure-status")).to_have_text(waiting)
    host.gate.set()
    expect(figure.button("Play")).to_be_visible()
    linked, *played = reader.page.evaluate("passes")
    assert (linked, played[0], played[-1]) == (12, 0, 12)
    assert played == sorted(played) and len(played) > 3
    assert figure.live().status == ""


def test_a_linked_figures_code_is_fetched_while_python_is_still_on_its_way(new_reader, host):
    host.faults = {"interpreter": "stalled"}
    reader = new_reader(host.address)
    with reader.page.expect_request(re.compile("part-p3")):
        reader.page.goto(f"{host.address}#dashboard")
    host.gate.set()
    assert reader.figure("dashboard").type("rate", 0.05).value("passes") == 194


@pytest.mark.parametrize("anchoring", ["auto", "none"], ids=["as in Chromium", "as in Safari"])
def test_a_linked_section_holds_still_while_the_others_get_their_heights(new_reader, host, anchoring):
    host.rewrite = lambda page: page.replace(b"</head>", b"<style>*{overflow-anchor:%b}</style>" % anchoring.encode())
    reader = new_reader(host.address)
    reader.page.goto(f"{host.address}#momentum")
    section = reader.page.locator("#momentum")
    reader.page.wait_for_timeout(300)
    assert 44 <= section.evaluate(TOP) < 60  # just under the bar
    reader.page.mouse.wheel(0, 200)
    reader.page.wait_for_function("document.querySelector('#momentum').getBoundingClientRect().top < -100")
    reader.page.wait_for_timeout(200)
    place = section.evaluate(TOP)
    expect(reader.page.locator("html.skipping")).to_have_count(0)
    assert section.evaluate(TOP) == pytest.approx(place, abs=0.1)
    assert "gradient" in reader.page.locator("#surface").inner_text() + reader.page.locator("#network").inner_text()


def test_a_link_to_the_foot_of_the_page_stays_there(reader):
    reader.page.goto(f"{reader.address}#saved-work")
    expect(reader.page.locator("html.skipping")).to_have_count(0)
    expect(reader.page.locator("#saved-work")).to_be_in_viewport()
