import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorable.numbers import Refusal, counted, read, typed, written

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)
finite = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (4017.1579, "4017"),
        (-6.66667, "−6.667"),
        (0.6, "0.6"),
        (57835.3, "57,835"),
        (0.00012345, "0.0001234"),
        (3.458e-5, "3.458×10⁻⁵"),
        (-18.8e6, "−1.88×10⁷"),
        (999999.9, "10⁶"),
        (1e300, "10³⁰⁰"),
        (-0.0, "0"),
        (math.inf, "overflowed"),
        (math.nan, "overflowed"),
    ],
)
def test_written(value, text):
    assert written(value) == text


def test_readouts_keep_their_zeros_and_limits_round_down():
    assert written(0.6, zeros=True) == "0.6000"
    assert written(3.4581e-5, 3, down=True) == "3.45×10⁻⁵"
    assert written(0.05999999999999999, down=True) == "0.06"
    assert (counted(1, "pass"), counted(15480, "row")) == ("1 pass", "15,480 rows")


@pytest.mark.parametrize(
    "text", ["0.06", " ,06", "0,06", "0,060", "3/50", "3 / 50", "6e-2", "6E−2", "6×10⁻²", "6 x 10^-2"]
)
def test_the_ways_to_type_a_number(text):
    assert read(text) == pytest.approx(0.06, rel=1e-15)


def test_signs_powers_and_thousands():
    assert [read(text) for text in ("−36", "10⁻⁸", "-10^3", "1 000", "1,234.5", "100")] == [
        -36,
        1e-8,
        -1000,
        1000,
        1234.5,
        100,
    ]
    assert read("1,000", whole=True) == 1000


@pytest.mark.parametrize("text", ["", "fast", "nan", "inf", "1e999", "1/0", "1_000", "1 2", "1/2/3", "0x10", "1" * 99])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(Refusal):
        read(text)


def test_an_ambiguous_comma_is_named():
    with pytest.raises(Refusal, match=r"1234 or 1\.234"):
        read("1,234")


@seeded
@given(st.text() | st.text("0123456789+-−.,/eE×x^*⁻²¹ ", max_size=12), st.booleans())
def test_any_text_gives_a_finite_number_or_a_message(text, whole):
    try:
        assert math.isfinite(read(text, whole=whole))
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@seeded
@given(finite)
def test_typed_reads_back_exactly(value):
    assert read(typed(value)) == value


@seeded
@given(st.floats(1e-30, 1e30))
def test_a_limit_never_rounds_up(value):
    assert value * 0.999 < read(written(value, down=True), whole=True) <= value * (1 + 1e-11)
