"""A course's table, in the figures that can take one."""

import re

import numpy as np
import pytest

from explorable.figures import class_data, own_data
from explorable.figures.figure import figure_class
from explorable.kit.line_figure import LineFigure
from explorable.numbers import Refusal
from tests.support.unpaged import bring

X, Y = np.array([181, 186, 195, 210, 221, 230]), np.array([3750, 3800, 3250, 4500, 5100, 5700])
ROWS = "mass;flipper\n" + "".join(f"{y};{x}\n" for x, y in zip(X, Y, strict=True))


@pytest.fixture(autouse=True)
def lent():
    class_data.lend({"file": "birds.csv", "x": "flipper", "y": "mass"}, ROWS.encode())
    yield
    class_data.lend(None)


def test_every_line_figure_shows_it_with_no_word_of_the_three_people(figure, sections):
    kinds = {name: figure_class(section.module) for name, section in sections.items() if section.code.is_file()}
    names = [name for name, kind in kinds.items() if kind and issubclass(kind, LineFigure)]
    assert len(names) > 10
    found = {}
    for name in names:
        shown = figure(f"{name}?data=class")
        assert (shown.alert, shown.view["unlinked"]) == ("", []), name
        assert "data=class" in shown.view["link"] and shown.figure.home.y.tolist() == Y.tolist()
        menus = {key: state.get("options") for key, state in shown.view["controls"].items() if key != "data"}
        frames = shown.ask("describe", tables=False)["result"]
        words = [shown.figure.title, *shown.figure.presets, *map(shown.words, shown.view["slots"]), str(menus)]
        words += [*frames["summaries"].values(), re.sub("<[^>]*>", " ", "".join(frames["stills"].values()))]
        if said := re.findall(r"(?i).{0,30}\b(?:people|person|kg|cm|heights?|kilo\w+)\b", " ".join(words)):
            found[name] = said
    assert found == {}


def test_it_comes_and_goes_beside_the_readers_own_table(figure):
    bring([1, 2, 4], [10, 30, 70])
    mine = own_data.current
    dashboard = figure("dashboard?data=class")
    assert [key for key, _ in dashboard.view["controls"]["data"]["options"]] == ["people", "mine", "class"]
    assert "data=class" in dashboard.send("preset", query="rate=0.01").view["link"]
    assert dashboard.set("data", "mine").figure.home.y.tolist() == [10, 30, 70]
    lab = figure("lab?data=class").set("x", "0")
    assert lab.value("best-slope") == pytest.approx(np.polyfit(Y, X, 1)[0])
    assert "save" not in lab.reply and own_data.current is mine


def test_the_lab_reads_it_in_other_ways_and_saves_nothing_until_the_reader_brings_a_table(figure):
    lab = figure("lab?data=class").act("use_line", line=2, wanted=False).set("how", "separator-semicolons")
    assert "save" not in lab.reply and own_data.current is None and "Replace my data" not in lab.words("lead")
    link = lab.set("x", "1").act("use_line", line=2, wanted=False).view["link"]
    assert lab.open("").open(link).value("best-slope") == pytest.approx(np.polyfit(X[1:], Y[1:], 1)[0])
    assert lab.act("read", b"no table", file="").alert and lab.view["link"] == link
    assert "data=linked" in lab.act("put_in_link").view["link"]
    lab.set("data", "class").act("read", b"1 2\n2 5", file="")
    assert "data=mine" in lab.view["link"] and own_data.current.y.tolist() == [2, 5]


def test_it_stays_as_it_is_when_the_readers_table_changes(figure):
    shown = figure("by-hand?data=class&level=4300&slope=40").set("slope", 10)
    link = shown.view["link"]
    bring([1, 2, 4], [10, 30, 70])
    assert shown.send("redraw").view["link"] == link
    assert shown.set("data", "mine").figure.home.y.tolist() == [10, 30, 70]


def test_a_link_to_it_outside_a_course_says_so(figure):
    class_data.lend(None)
    assert "no course with a table is open" in figure("surface?data=class&level=4200").alert


@pytest.mark.parametrize(
    ("x", "y"), [np.random.default_rng(0).normal(size=(2, 50)) * [[1e-7], [1e9]], ([950, 1.234, 4], [5, 7, 1])]
)
def test_the_readers_table_goes_into_a_course_exactly(x, y):
    bring(x, y)
    data = class_data.from_own()
    own_data.restore(None)
    class_data.lend({"file": "", "x": data["x"], "y": data["y"]}, data["text"].encode())
    assert np.array_equal([class_data.table().x, class_data.table().y], [x, y])


def test_a_table_that_the_class_would_read_otherwise_is_refused():
    bring([1, 2, 4, 7], [5, 7, 1, 13])
    with pytest.raises(Refusal, match="looks like a total"):
        class_data.from_own()
