import numpy as np
import pytest

POINTS = "height,weight\n165,62\n170,68\n175,68\n"


@pytest.fixture
def lab(figure):
    """`lab(text)` is the lab with that file open. No other test sees the data."""

    def opened(text):
        shown = figure("lab")
        shown.act("read", text.encode(), file="mine.csv")
        return shown

    yield opened


def csv(*columns):
    return "\n".join(",".join(map(repr, row)) for row in np.column_stack(columns).tolist())


@pytest.mark.parametrize("y", [[1, 2, 4, 3, 6, 7], [0, 0, 1, 0, 1, 1]])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_colour_key_keeps_clear_of_the_answer(lab, y, direction):
    surface = lab(csv(direction * np.arange(6), y)).plot("surface")
    (answer,), labels = surface["layers"]["Known answer"][1], surface["drawn"]["labels"]
    key = next(up for up, text in zip(labels["y"], labels["text"], strict=True) if text.startswith("loss"))
    assert abs(key - answer) > 0.35 * np.ptp(surface["y"])


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_a_line(figure, number):
    shown = figure(f"lab?data=anscombe-{number}")
    assert shown.value("best-slope") == pytest.approx(0.5, abs=0.001)
    assert shown.value("best-intercept") == pytest.approx(3, abs=0.003)
    assert (shown.value("rows"), shown.text("reason")) == (11, "settled")


def test_the_prose_breaks_the_walk_in_three_ways(figure):
    raw = "lab?data=anscombe-1&inputs=raw"
    assert figure(raw).text("reason") == "diverging"
    assert figure(f"{raw}&rate=0.01").text("reason") == "out_of_passes"
    assert "Settled after" in (words := figure(f"{raw}&rate=0.01&tolerance=0.01").words()) and "still" in words
    adam = figure(f"{raw}&rule=adam&rate=0.3")
    assert (adam.text("reason"), adam.words("detail").split()[-2:]) == ("settled", ["0.500091"] * 2)


@pytest.mark.parametrize(("across", "up", "offset"), [(1e-6, 1e-6, 0), (1e9, 1e9, 0), (1e-6, 1e9, 0), (1e9, 1, 1e9)])
def test_the_starting_settings_arrive_at_any_size(lab, across, up, offset):
    shown = lab(csv(np.array([165, 170, 175]) * across, np.array([62, 68, 68]) * up + offset))
    assert shown.text("reason") == "settled"
    assert shown.value("best-slope") == pytest.approx(0.6 * up / across, rel=1e-9)
    walked, exact = shown.words("detail").split()[-2:]
    assert walked == exact


@pytest.mark.parametrize(("apart", "inputs"), [(1, "standardised"), (1e-2, "decorrelated"), (1e-6, "decorrelated")])
def test_the_starting_settings_arrive_on_correlated_features(lab, apart, inputs):
    first, noise = np.random.default_rng(0).normal(size=(2, 40))
    second = first + apart * noise
    shown = lab(csv(first, second, 1 + 2 * first + 3 * second)).act("use_all", wanted=True)
    assert (shown.text("reason"), shown.view["controls"]["inputs"]["text"]) == ("settled", inputs)
    assert shown.words("detail").split()[-2:] == ["3.00000", "3.00000"]


@pytest.mark.parametrize("text", ["1,5\n2,5\n3,5", "1,0\n2,0", "1,2,7\n2,4,5\n3,6,9", "1e40,1e-40\n3e40,2e-40"])
@pytest.mark.parametrize("inputs", ["raw", "centred", "standardised", "decorrelated"])
def test_degenerate_tables_still_draw(lab, text, inputs):
    shown = lab(text)
    assert shown.alert == ""
    shown.act("use_all", wanted=True).set("inputs", inputs)
    assert shown.alert == ""
    assert "nan" not in shown.words() + shown.words("detail") + shown.words("readouts")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n1,3", "“a” is 1 in every"),
        ("a,b\n1,2", "Only one row"),
        ("", "empty"),
        ("Dear all, hello.", "no rows of numbers"),
        ("1e200,1\n2e200,3", "too large"),
    ],
)
def test_a_refused_table_leaves_the_last_one(lab, text, cause):
    lab(POINTS)
    shown = lab(text)
    assert cause in shown.alert
    assert shown.value("best-slope") == pytest.approx(0.6)


def test_rows_left_out_are_named(lab):
    assert "1 row left out: line 5 (no number in a chosen column)" in lab(POINTS + "180,NA").words("lead")


def test_choosing_the_target_as_x_swaps_them(lab):
    assert lab(POINTS).set("x", 1).value("best-slope") == pytest.approx(1.25)


def test_the_reader_settles_an_ambiguous_mark(lab):
    shown = lab("a;b\n1;1,250\n2;2,250\n3;3,250")
    assert "could mean" in shown.words("lead")
    assert shown.value("best-slope") == pytest.approx(1)
    assert shown.act("pick_mark", place=1, style="point").value("best-slope") == pytest.approx(1000)


def test_a_link_carries_data_only_when_asked(lab, figure):
    shown = lab(POINTS.replace("height", '"a;b,%20&c"'))
    assert "165" not in shown.view["link"] and "weight" not in shown.view["link"]
    link = shown.set("rate", 0.3).act("put_in_link").view["link"]
    lab("1,1\n2,3")
    linked = figure(f"lab?{link}")
    assert (linked.alert, linked.view["link"]) == ("", link)
    assert linked.value("best-slope") == pytest.approx(0.6)
    assert "a;b,%20&c" in linked.words("detail")
    assert figure("lab?data=mine").value("best-slope") == pytest.approx(2)


def test_a_long_table_does_not_go_in_a_link(lab):
    shown = lab(csv(np.arange(2000), np.arange(2000) ** 2)).act("put_in_link")
    assert "do not fit in a link" in shown.alert
    assert "the fit uses all" in shown.words("lead")


@pytest.mark.parametrize(
    "query", ["data=linked", "table=a,b;1", "table=a,b;1,x;2,3", "table=a,b", "x=1", "also=7", "y=9"]
)
def test_a_bad_link_says_so(figure, query):
    shown = figure(f"lab?{query}")
    assert "link" in shown.alert
    assert shown.value("rows") == 11


@pytest.mark.parametrize("section", ["lab", "dashboard"])
def test_a_link_never_passes_other_data_off_as_its_own(lab, figure, section):
    assert "you have none" in figure(f"{section}?data=mine").alert
    lab(POINTS)
    link = figure(f"{section}?data=mine").view["link"]
    assert figure(f"{section}?{link}").alert == ""
    lab("1,1\n2,3")
    assert "other data" in figure(f"{section}?{link}").alert


def test_line_figures_draw_the_readers_data(lab, figure):
    x = np.linspace(1e-6, 9e-6, 700)
    lab(csv(x, 1e9 - 4e12 * x + 1e6 * np.sin(np.arange(700))))
    for name in ("playground", "by-hand", "surface", "gradient", "inspector", "dashboard", "four-rates", "centring"):
        shown = figure(f"{name}?data=mine")
        assert "Showing your data" in shown.words("lead")
        assert shown.open(shown.view["link"]).alert == ""
    assert figure("surface?data=mine").view["controls"]["slope"]["text"].endswith("e12")
