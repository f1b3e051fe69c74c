"""Dates are days since the first."""

import datetime
import random

import pytest

from explorable.tables import TableError, read_table


def dated(*cells, picks=()):
    text = "\n".join(["when\ty", *(f"{cell}\t{k * k}" for k, cell in enumerate(cells))])
    return read_table(text).select(["when"], "y", {"when": picks})


@pytest.mark.parametrize(
    "form",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"],
        *["%a, %d %b %Y", "%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM", "%Y年%m月%d日", "%d%b%Y", "%Y%m%d"],
    ],
)
def test_dates_in_any_form_agree_with_the_calendar(form):
    steps = sorted({0, *random.Random(form).sample(range(9000), 40)})
    chosen = dated(*((datetime.date(1995, 3, 14) + datetime.timedelta(step)).strftime(form) for step in steps))
    assert chosen.x[:, 0].tolist() == steps
    assert chosen.remarks == ("“when” is counted in days since 14 March 1995.",)
    assert bool(chosen.assumptions) == (form == "%Y%m%d")


@pytest.mark.parametrize(
    ("first", "second", "days"),
    [
        ("28. Februar 2024", "1. März 2024", 2),
        ("1er juin 2024", "1 juil. 2024", 30),
        ("31 de julio de 2024", "2 de agosto de 2024", 2),
        ("30 dicembre 2023", "1 gennaio 2024", 2),
        ("30 апреля 2024", "2 мая 2024", 2),
        ("31 października 2024", "1 listopada 2024", 1),
        ("March 1st, 2024", "March 22nd, 2024", 21),
        ("Jan 2024", "Mar 2024", 60),
        ("Dec-23", "Jan-24", 31),
        ("2024-01", "2024-02", 31),
        ("01.2024", "03.2024", 60),
        ("2024-03-31T00:00+01:00", "2024-03-31T07:00+02:00", 0.25),
    ],
)
def test_other_languages_months_and_clocks(first, second, days):
    x = dated(first, second).x[:, 0]
    assert x[1] - x[0] == pytest.approx(days)


def test_day_and_month_are_asked_about_when_no_date_settles_them():
    cells = "03/01/2024", "03/02/2024", "03/04/2024"
    (asked,) = dated(*cells).assumptions
    assert asked.doubtful and "3 January 2024 (day first) or 1 March 2024 (month first)" in asked.message
    assert dated(*cells).x[:, 0].tolist() == [0, 1, 3]
    assert dated(*cells, picks=["day"]).x[:, 0].tolist() == [0, 31, 91]
    assert not dated(*cells, "13/04/2024").assumptions


def test_a_day_that_does_not_exist_is_left_out():
    assert dated("2023-02-27", "2023-02-29", "2023-03-01").left_out == (3,)


def test_numbers_that_look_like_dates_can_stay_numbers():
    assert dated("10.2024", "11.2024", picks=["point"]).x[:, 0].tolist() == [10.2024, 11.2024]
    assert dated("3.2015", "4.5678", "5.1999").x[:, 0].tolist() == [3.2015, 4.5678, 5.1999]
    assert dated("20240101", "20245678").x[:, 0].tolist() == [20240101, 20245678]


@pytest.mark.parametrize(
    "form",
    ["Q{q} {y}", "{y} Q{q}", "{y}Q{q}", "{y}-Q{q}", "Q{q}/{s}", "Q{q}'{s}", "{q}Q{s}", "T{q} {y}", "{q}. Quartal {y}"],
)
@pytest.mark.parametrize("separator", "\t,;")
def test_a_quarter_is_its_first_day(form, separator):
    quarters = [(2023, 3), (2023, 4), (2024, 1), (2024, 2)]
    rows = (f"{form.format(q=q, y=y, s=y % 100)}{separator}{500 + q * q}" for y, q in quarters)
    table = read_table("\n".join([f"when{separator}sales", *rows]))
    chosen = table.select([table.default_x], table.default_y)
    assert chosen.x[:, 0].tolist() == [0, 92, 184, 275]
    assert chosen.remarks == ("“when” is counted in days since 1 July 2023.",)


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("Jan Feb Mar Apr", [1, 2, 3, 4]),
        ("November December January February", [11, 12, 13, 14]),
        ("janv. févr. mars avr. mai juin juil.", [1, 2, 3, 4, 5, 6, 7]),
        ("mar oct oct aug sep apr jun jul feb", [3, 10, 10, 8, 9, 4, 6, 7, 2]),
        ("Nov Dec Jan Nov Dec Jan", [11, 12, 1, 11, 12, 1]),
        ("Feb Jan Dec", [14, 13, 12]),
        ("Q1 Q2 Q3 Q4", [1, 2, 3, 4]),
        ("Q3 Q4 Q1", [3, 4, 5]),
    ],
)
@pytest.mark.parametrize("separator", "\t, ")
@pytest.mark.parametrize("header", [[], [("when", "sales")]])
def test_months_and_quarters_with_no_year_are_numbered(words, numbers, separator, header):
    rows = [*header, *((word, str(50 + k**3)) for k, word in enumerate(words.split()))]
    table = read_table("\n".join(map(separator.join, rows)))
    chosen = table.select([table.default_x], table.default_y)
    assert chosen.x[:, 0].tolist() == numbers
    assert "by the calendar" in chosen.remarks[0]


def test_months_may_lie_along_the_top_or_stand_above_a_total():
    for text in ("Month,Jan,Feb,Mar,Apr\nSales,5,7,8,12", "Month,Sales\nJan,5\nFeb,7\nMar,8\nApr,12\nTotal,32"):
        table = read_table(text)
        chosen = table.select([table.default_x], table.default_y)
        assert (chosen.features, chosen.x[:, 0].tolist(), chosen.y.tolist()) == (
            ("Month",),
            [1, 2, 3, 4],
            [5, 7, 8, 12],
        )
    assert read_table("shop,Jan,Feb,Mar\nA,5,7,8\nB,6,9,9\nC,1,2,4").numeric == ("Jan", "Feb", "Mar")
    assert read_table("shop,Q1 2024,Q2 2024\nA,5,7\nB,6,9\nC,1,2").numeric == ("Q1 2024", "Q2 2024")


def test_months_give_way_to_measurements_but_can_be_chosen():
    table = read_table("month,ads,sales\nJan,1,5\nFeb,4,7\nMar,2,8")
    assert (table.default_x, table.default_y) == ("ads", "sales")
    assert table.select(["month"], "sales").x[:, 0].tolist() == [1, 2, 3]


@pytest.mark.parametrize("words", ["Mark Jane Julia Augusto", "Q1 Q2 Q3 Q4 Q5 Q6 Q7", "T1-05 T2-07 T3-11"])
def test_names_that_start_as_months_do_are_not_months(words):
    with pytest.raises(TableError, match="only one number"):
        read_table("\n".join(f"{word},{k * k}" for k, word in enumerate(words.split())))
