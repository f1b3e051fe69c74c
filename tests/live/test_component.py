"""Figures as components of stock Panel, driven through their widgets and parameters with no browser."""

import subprocess
import sys
from unittest.mock import patch

import panel as pn
import pytest
from bokeh import events, models
from bokeh.document import Document

import descent
import explorable
from explorable.figures import own_data
from explorable.figures.figure import figure_class
from explorable.site.tools import ROOT
from tests.support.project import WAVE, write

PEOPLE = descent.Problem([165, 170, 175], [62, 68, 68], inputs="centred")


def widget(live, label):
    return next(found for found in pn.panel(live).select(pn.widgets.Widget) if found.label == label)


def twin(live, label):
    return next(row[-1] for row in pn.panel(live).select(pn.Row) if widget(live, label) in row.objects)


def press(live, label):
    widget(live, label).clicks += 1


def test_every_figure_draws_and_follows_each_of_its_widgets(sections):
    names = [name for name, section in sections.items() if section.code.is_file() and figure_class(section.module)]
    assert len(names) >= 30
    for name in names:
        live = explorable.figure(name)
        root = pn.panel(live).get_root(Document())
        assert len(list(root.select({"type": models.Plot}))) == len(live.scene.frames), name
        first = live.scene.link
        for slider in pn.panel(live).select(pn.widgets.FloatSlider):
            if not slider.disabled and slider.value != slider.start:
                before, slider.value = live.scene.link, slider.start
                assert live.scene.link != before, (name, slider.label)
        live.reset()
        assert live.scene.link == first, name


def test_widgets_and_parameters_follow_one_another():
    live, seen = explorable.figure("dashboard", rate=0.055), []
    live.param.watch(lambda event: seen.append(event.new), "rate")
    assert live.readouts["passes"] == descent.walk(PEOPLE, 0.055).passes
    widget(live, "Rate").value = -2  # a logarithm
    assert (live.rate, twin(live, "Rate").value, live.readouts["reason"]) == (0.01, "0.01", "out_of_passes")
    twin(live, "Rate").value = "1/10"
    assert (widget(live, "Rate").value, live.readouts["reason"]) == (-1, "diverging")
    live.param.update(rate=0.02, pass_=3)
    assert live.readouts["level"] == pytest.approx(descent.walk(PEOPLE, 0.02).parameters[3, 0])
    assert widget(live, "Pass").value == 3
    live.pass_ = None
    assert widget(live, "Pass").value == 477
    press(live, "Reset")
    assert seen == [0.01, 0.1, 0.02, 0.055]


def test_a_refusal_is_shown_and_the_twin_goes_back():
    live = explorable.figure("dashboard")
    twin(live, "Rate").value = "<b>fast"
    assert (live.rate, twin(live, "Rate").value) == (0.02, "0.02")
    assert "&lt;b&gt;fast" in pn.panel(live)[-1].markup


@pytest.mark.parametrize("bad", [{"rate": -1}, {"rate": "fast"}, {"passes": 2.5}, {"data": "cats"}, {"watch": 3}])
def test_a_bad_value_is_named_and_changes_nothing(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        explorable.figure("dashboard", **bad)
    live = explorable.figure("dashboard", rate=0.055)
    before = live.param.values(), live.scene.link
    with pytest.raises(ValueError, match=next(iter(bad))):
        live.param.update(bad)
    assert (live.param.values(), live.scene.link) == before


def test_a_bad_name_is_answered_with_the_right_ones():
    with pytest.raises(ValueError, match="Did you mean 'dashboard'"):
        explorable.figure("dashbord")
    with pytest.raises(TypeError, match="Did you mean 'rate'"):
        explorable.figure("dashboard", rat=1)
    with pytest.raises(AttributeError, match="Did you mean 'rate'"):
        explorable.figure("dashboard").rat = 1
    with pytest.raises(ValueError, match="no action called 'draw'"):
        explorable.figure("dashboard").act("draw")


def test_an_action_sets_parameters():
    live = explorable.figure("best-rate")
    press(live, "Use the best rate")
    assert live.rate == pytest.approx(PEOPLE.best_rate)


def test_a_figure_can_be_shown_twice_and_a_tap_on_one_moves_both():
    live = explorable.figure("surface")
    name, frame = next((name, frame) for name, frame in live.scene.frames.items() if frame.handles)
    one, other = (pn.panel(live).get_root(Document()).select_one({"name": frame.title}) for _ in range(2))
    one._trigger_event(events.Tap(one, x=0.25, y=0.75))
    u, v = min((handle[1:] for handle in live.scene.frames[name].handles), key=lambda at: abs(at[0] - 0.25))
    assert (u, v) == pytest.approx((0.25, 0.75), abs=0.01)
    assert u in other.select_one({"name": "marks"}).data_source.data["u"]


def test_stock_bokeh_clips_every_glyph_and_sets_numbers_as_it_does_words():
    live = explorable.figure("dashboard")
    plot = pn.panel(live).get_root(Document()).select_one({"name": live.scene.frames["surface"].title})
    assert {renderer.level for renderer in plot.renderers} == {"glyph"}
    assert plot.select_one({"name": "labels"}).data_source.data["text"] == ["loss 2\u2060", "6840\u2060"]


def test_one_visitors_table_reaches_no_other():
    lab = explorable.figure("lab")
    lab.act("read", file="points.csv", attached=b"x,y\n1,3\n2,5\n4,9\n")
    assert (lab.data, lab.readouts["best-slope"]) == ("mine", pytest.approx(2))
    assert own_data.current is None
    assert "mine" not in explorable.figure("lab").param.data.objects


def test_another_lesson_can_be_adopted_at_any_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"part.md": "# Waves", "10-dashboard.md": "# A wave", "dashboard.py": WAVE, "wave.css": "\ufeff.wave {}"}
    write(tmp_path / "mine" / "p3_whole_walk", files)
    explorable.figure("dashboard")
    with patch.dict(sys.modules):
        explorable.lesson.adopt("mine")
        monkeypatch.chdir(ROOT)
        live = explorable.figure("dashboard", height=3)
    assert live.readouts == {"area": 3}
    assert "\n.wave {}" in pn.panel(live)[0].stylesheets[0]


def test_without_panel_the_error_says_what_to_install():
    script = "import explorable as e; e.lesson.adopt(); import explorable.site.command; e.figure('dashboard')"
    bare = [sys.executable, "-S", "-c", script]  # which sees neither NumPy nor Panel
    error = subprocess.run(bare, cwd=ROOT / "app", capture_output=True, encoding="utf-8").stderr
    assert 'pip install ".[notebook]"' in error.splitlines()[-1]
