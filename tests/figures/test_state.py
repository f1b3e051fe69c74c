import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorable.figures.settings import Choice, Number, Pass, Passes, Points, Rate, Switch
from explorable.figures.state import State
from explorable.numbers import Refusal


class Example(State):
    pass_ = Pass()
    rate = Rate(0.02, 0.001, 0.2)
    passes = Passes(500)
    first_level = Number(60, 50, 80, "Level")
    watch = Switch(True, "Watch")
    inputs = Choice("raw", {"raw": "Raw", "centred": "Centred"}, "Inputs", resets=("rate",))
    points = Points(((1, 2), (3, 4)), "People")


def test_a_link_spells_out_every_setting():
    assert Example().link() == "rate=0.02&passes=500&first-level=60&watch=on&inputs=raw&points=1,2;3,4"


def test_what_a_link_leaves_out_takes_its_default_and_unknown_keys_are_ignored():
    state = Example(passes=7)
    assert state.open("rate=3%2F50&inputs=centred&utm_source=mail") == []
    assert (state.rate, state.passes, state.inputs) == (0.06, 500, "centred")


@pytest.mark.parametrize(
    ("query", "name", "safe"),
    [
        ("rate=NaN", "rate", 0.02),
        ("rate=-1", "rate", 0.02),
        ("passes=1e15", "passes", 20_000),
        ("passes=2.5", "passes", 500),
        ("first-level=900", "first_level", 80),
        ("inputs=<b>", "inputs", "raw"),
        ("points=1,2", "points", ((1, 2), (3, 4))),
    ],
)
def test_a_bad_value_gets_a_notice_and_a_safe_value(query, name, safe):
    state = Example()
    [notice] = state.open(query)
    assert query.partition("=")[0] in notice
    assert getattr(state, name) == safe


def test_a_refused_change_names_the_setting_and_changes_nothing():
    state = Example()
    with pytest.raises(Refusal, match="Level: 81 is not between 50 and 80"):
        state.change("first-level", "81")
    assert state.values() == Example().values()


def test_a_change_resets_what_depends_on_it():
    state = Example(rate=0.1, passes=9)
    state.change("inputs", "centred")
    assert (state.rate, state.passes) == (0.02, 9)


values = (
    st.text(max_size=12) | st.floats().map(repr) | st.integers().map(str) | st.text("0123456789,;.e-%", max_size=12)
)
pairs = st.lists(st.tuples(st.sampled_from(list(Example.settings())), values).map("=".join)).map("&".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(pairs | st.text())
def test_any_query_gives_a_valid_state_whose_link_means_the_same(query):
    state, again = Example(), Example()
    state.open(query)
    assert again.open(state.link()) == []
    assert again.values() == state.values()
