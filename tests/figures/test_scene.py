"""Settings and data go in, and a Scene comes out. Drawing it changes nothing."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from explorable.figures import own_data, svg
from explorable.figures.figure import figure_class
from explorable.figures.geometry import simplified
from explorable.figures.labels import Label, ems, placed, spaced
from explorable.kit import PEOPLE, Axis, Figure, Number, Pass, Plot, Rate, Refusal, Switch, action
from explorable.runtime.session import Session
from tests.support.unpaged import Unpaged


class Example(Figure):
    title = "An example"
    pass_ = Pass(waits=True)
    rate = Rate(0.02, 0.001, 0.1)
    more = Switch(False, "More")

    first = Plot("Always")
    second = Plot("On request", opened_by=lambda figure: figure.more)

    @action()
    def spoil(self):
        self.own, self.rate = own_data.OwnData("", b"1 2", {}, ("x", "y"), np.arange(2.0), np.arange(2.0)), 0.09

    def draw(self):
        if self.rate == 0.09:
            raise Refusal("Not that rate.")
        run = self.walk(PEOPLE.problem(), self.rate)
        for plot in (self.first, self.second):
            plot.frame(Axis.of_passes(run.passes), Axis("Loss", 0, 5000))
            plot.series("Loss", run.losses, upto=self.shown(run))
        self.disable("spoil") if self.more else None


@pytest.fixture
def example():
    return Unpaged(Session(), __name__).open("")


def test_draw_may_not_change_a_setting():
    class Meddling(Figure):
        size = Number(1, 0, 2, "Size")

        def draw(self):
            self.size = 2

    with pytest.raises(AttributeError, match="may not change size"):
        Meddling().scene()


def test_a_scene_needs_neither_panel_nor_bokeh():
    script = "import sys, explorable.kit, explorable.runtime.session; print({'panel', 'bokeh'} & {*sys.modules})"
    imported = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path[:0] = {sys.path}; {script}"], capture_output=True
    )
    assert imported.stdout.strip() == b"set()"


def test_a_refused_input_leaves_the_settings_and_the_data(example):
    example.act("spoil")
    assert (example.alert, example.figure.rate, example.figure.own) == ("Not that rate.", 0.02, None)
    assert own_data.current is None and "save" not in example.reply


def test_a_greyed_action_does_nothing(example):
    assert example.set("more", "on").act("spoil").alert == ""


def test_a_plot_on_request_is_in_the_scene_only_when_opened(example):
    assert list(example.view["plots"]) == ["first"]
    assert list(example.set("more", "on").view["plots"]) == ["first", "second"]


def test_only_a_figure_reached_without_settings_waits_for_a_guess(example):
    assert (example.view["controls"]["pass"]["text"], example.scene.frames["first"].lines) == ("0", [])
    assert example.set("rate", 0.05).view["controls"]["pass"]["text"] == "194"
    assert example.open("rate=0.02").view["controls"]["pass"]["text"] == "477"


def shaken(shown, random):
    """Move every slider, menu and handle to somewhere else."""
    for key in list(shown.view["controls"]):
        if not (control := shown.view["controls"].get(key)):
            continue
        if "ends" in control:
            low, high = control["ends"]
            value = low + (high - low) * random.random() ** 3
            shown.set(key, round(value) if shown.figure.settings()[key].whole else f"{value:.3g}")
        else:
            shown.set(key, random.choice([value for value, _ in control.get("options", [("on", ""), ("off", "")])]))
    for name, plot in shown.view["plots"].items():
        for k in range(len(plot["handles"]))[:3]:
            shown.send("nudge", plot=name, handle=k, across=int(random.integers(-5, 5)), up=int(random.integers(-5, 5)))
    return shown


def test_every_figures_link_opens_the_same_picture_after_its_controls_have_moved(figure, sections):
    names = [name for name, section in sections.items() if "```figure" in section.prose.read_text(encoding="utf-8")]
    assert names == [name for name, one in sections.items() if one.code.exists() and figure_class(one.module)]
    random = np.random.default_rng(0)
    for name in names:
        moved = shaken(figure(name), random)
        again = Unpaged(Session(), moved.module).open(moved.view["link"])
        assert (again.alert, again.view) == ("", moved.view), name
        first, second = (one.ask("describe", tables=True)["result"] for one in (moved, again))
        assert first == second, name
        for plot in moved.view["plots"]:
            sheet = moved.ask("picture", plot=plot)["result"]
            assert ElementTree.fromstring(sheet).findall(".//{*}path") and "nan" not in sheet, name


def test_a_gap_in_a_line_is_not_a_row_of_its_table(example):
    plot = example.figure.first
    plot.series("Movement", [np.nan, 3, np.inf])
    table = example.ask("describe", tables=True)["result"]["tables"]
    assert table.count("Movement") == 2 and table.count("overflowed") == 1


def test_a_readers_text_stays_text_in_a_picture():
    plot, name = Plot("<script>"), '</svg><b a="&">\x01'
    plot.frame(Axis(name, 0, 1), Axis("y", 0, 1))
    plot.line("", [0, 0.25, np.nan, 0.5, 1], [0, 1, np.nan, 0.5, 0.5])
    sheet = ElementTree.fromstring(svg.sheet([plot.finish()]))
    assert {"<script>", name.replace("\x01", " ")} <= {text.text for text in sheet.findall(".//{*}text")}
    assert "M0 320l116-320M232 160l232 0" in [path.get("d") for path in sheet.findall(".//{*}path")]


@pytest.mark.parametrize("seed", range(20))
def test_a_label_on_a_straight_line_steps_clear_of_it(seed):
    random = np.random.default_rng(seed)
    (u, v), angle = random.uniform(0.35, 0.65, 2), random.uniform(0, np.pi)
    along = np.linspace(-1, 1, 2001)[:, None] * [np.cos(angle), np.sin(angle)] + [u, v]
    [spot] = placed([Label(u, v, "slope", "ink", "right")], 220, 152, np.concatenate(along[[0, -1]])[:, None])
    left, right, bottom, top = spot.box(220, 152)
    x, y = (along * [220, 152]).T
    assert not ((left + 1 < x) & (x < right - 1) & (bottom + 2 < y) & (y < top - 2)).any()


def test_ticks_are_thinned_until_they_stand_apart():
    crowded = Axis("", 0, 10, ticks=tuple((k, "−12,345") for k in range(11))).scale()
    places = [u * 220 for u, _ in spaced(crowded, 220).ticks]
    assert len(places) >= 4 and min(np.diff(places)) > ems("−12,345") * 13
    assert json.dumps(spaced(crowded, 2200).ticks) == json.dumps(crowded.ticks)


def test_a_picture_in_the_page_follows_the_theme_and_a_file_has_its_own_colours(example):
    frame = example.set("pass", 5).scene.frames["first"]
    assert 'stroke="var(--downhill)"' in svg.in_page(frame) and "#" not in svg.in_page(frame)
    assert 'stroke="#067A7A"' in svg.sheet([frame]) and "var(" not in svg.sheet([frame])


@pytest.mark.parametrize("seed", range(10))
def test_a_simplified_line_passes_close_to_every_point_and_keeps_its_gaps(seed):
    random = np.random.default_rng(seed)
    turns = np.cumsum(random.normal(0, random.choice([0.02, 0.1]), 300) + np.pi * (random.random(300) < 0.02))
    points = np.cumsum(np.column_stack([np.cos(turns), np.sin(turns)]) * random.uniform(0, 5, (300, 1)), axis=0)
    points[[100, 102]] = np.nan
    fewer = simplified(points, 0.5)
    assert len(fewer) < 150 and np.isnan(fewer[:, 0]).sum() == 2
    assert all(points[end].tolist() in fewer.tolist() for end in (0, 99, 101, 103, 299))
    drawn = np.linspace(fewer[:-1], fewer[1:], 400).reshape(-1, 2)
    assert max(np.nanmin(np.hypot(*(drawn - point).T)) for point in np.delete(points, [100, 101, 102], axis=0)) < 0.55


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0, 450_000, "0 200k 400k"), (-1.1e6, 1.1e6, "−1M 0 1M"), (0, 4500, "0 1000 2000 3000 4000")],
)
def test_a_narrow_frame_has_short_ticks(low, high, expected):
    assert " ".join(text for _, text in Axis("Price", low, high).scale(narrow=True).ticks) == expected
