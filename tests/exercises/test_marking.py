import pytest

from descent import Problem
from explorable.exercises import faults, marking
from explorable.exercises.faults import WORDING, Fault
from explorable.exercises.questions import Calculation, Sum
from explorable.numbers import Refusal


@pytest.fixture
def mark(monkeypatch):
    def marked(text, answer, **options):
        posed = Sum({}, answer, {Fault.MISSING_TWO: answer / 2}, **options)
        monkeypatch.setattr(marking, "questions_of", lambda _: {"q": Calculation(lambda _: posed)})
        return marking.mark("", "q", 0, text)

    return marked


@pytest.mark.parametrize("text", ["0.06", "0,06", "3/50", "6e-2", " .060 "])
def test_every_way_of_writing_the_answer_is_accepted(mark, text):
    assert mark(text, 0.06)["right"]


@pytest.mark.parametrize(
    ("text", "right"),
    [("1.9", True), ("1.87", True), ("1.86", True), ("28/15", True), ("2", False), ("1.8", False), ("-1.9", False)],
)
def test_rounding_must_be_sensible(mark, text, right):
    assert mark(text, 28 / 15)["right"] is right


def test_a_limit_should_be_rounded_down(mark):
    assert mark("0.066", 1 / 15, down=True) == {"right": True, "remarks": []}
    assert "round a limit down" in mark("0.067", 1 / 15, down=True)["remarks"][0][1]


def test_a_wrong_number_is_diagnosed_from_the_catalogue(mark):
    assert WORDING[Fault.MISSING_TWO] in mark("0.93", 28 / 15)["remarks"]
    assert len(mark("1e300", 28 / 15)["remarks"]) == 1


@pytest.mark.parametrize("text", ["", "six", "1/0", "nan"])
def test_what_is_no_number_is_refused_and_not_marked(mark, text):
    with pytest.raises(Refusal):
        mark(text, 1)


def test_every_fault_has_words():
    assert set(WORDING) == set(Fault)


def test_only_uncentred_data_show_one_update_after_the_other():
    raw, centred = (Problem([1, 2, 3], [2, 4, 6], inputs=inputs) for inputs in ("raw", "centred"))
    assert faults.one_pass(raw, (0, 0), 0.1) == pytest.approx([0.8, 1.86667], abs=1e-5)
    assert faults.one_pass(raw, (0, 0), 0.1, Fault.ONE_AFTER_THE_OTHER) == pytest.approx([0.8, 1.54667], abs=1e-5)
    in_turn = faults.one_pass(centred, (0, 0), 0.1, Fault.ONE_AFTER_THE_OTHER)
    assert in_turn == pytest.approx(faults.one_pass(centred, (0, 0), 0.1))
