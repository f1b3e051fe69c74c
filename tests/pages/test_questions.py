import pytest

RIGHT = {
    1: {"worse-miss": "slope", "which-way": "against", "aim": "axis"},
    2: {"double-rate": "step", "middle-person": "level"},
    3: {"half-rate": "twice", "flat-loss": "neither", "proof": "none"},
    4: {"overshoot": "zig-zag", "closer-heights": "fourfold", "quickest": "between"},
    5: {"what-changes": "parameters", "scale-only": "slanting", "opposites": "same"},
    6: {"quiet-runaway": "out-of-passes", "careful-rate": "further", "in-grams": "stricter"},
    7: {"add-ridge": "trade", "longer-jitter": "same", "over-the-limit": "settles"},
}


@pytest.mark.parametrize("part", RIGHT)
def test_the_computed_options_are_those_that_the_explanations_call_right(python, sections, part):
    questions = python.call("explorable.exercises.questions.for_the_page", sections[f"questions-{part}"].module)
    true = {name: key for name, q in questions.items() for key, holds in q.get("claims", {}).items() if holds}
    assert true == RIGHT[part]
    assert len(true) < len(questions) <= 5


@pytest.mark.parametrize("part", RIGHT)
def test_on_fresh_numbers_right_answers_pass_and_each_fault_is_named(python, sections, part):
    assert python.call("tests.support.asking.mismarked", sections[f"questions-{part}"].module, 12) == []


def test_write_it_draws_the_classic_faults(figure):
    assert figure("write-it?pass=1").text("right-line") == "0.8, 1.87"
    assert figure("write-it?code=one-after-the-other&pass=1").text("faulty-line") == "0.8, 1.55"
    assert figure("write-it?code=missing-x").value("faulty-loss") == pytest.approx(8 / 27)
