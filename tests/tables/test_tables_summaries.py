"""Rows that sum up the others are known by their values, and honest rows are not mistaken for them."""

import statistics

import numpy as np
import pytest

from explorable.tables import read_table, summaries

NAMES = ["Ann", "Bob", "Cyril", "Dana", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lea"]
LABELS = {"names": NAMES, "numbered": [f"p{k}" for k in range(12)], "ids": range(101, 113), "blank": [""] * 12}
STATISTICS = {
    "Yhteensä": sum,
    "Середнє": statistics.mean,
    "σ": statistics.stdev,
    "最大": max,
    "Mediana": statistics.median,
}


def fitted(text):
    table = read_table(text.replace(" | ", "\n"))
    return table.select([table.default_x], table.default_y)


def written(rows):
    return "\n".join(["id,a,b", *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("extra", ["Yhteensä", "Середнє", "Середнє σ", "Yhteensä Середнє 最大", "σ Mediana Середнє"])
@pytest.mark.parametrize("on_top", [False, True])
def test_any_label_place_and_rounding(labels, extra, on_top):
    chance = np.random.default_rng(len(extra))
    for count, digits in ((5, 1), (8, 2), (12, 6)):
        a, b = np.round(chance.normal([[170], [65]], 9, (2, count)), 1).tolist()
        data = list(zip(LABELS[labels], a, b, strict=False))
        more = [(name, *(round(STATISTICS[name](column), digits) for column in (a, b))) for name in extra.split()]
        assert fitted(written(more + data if on_top else data + more)).y.tolist() == b


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a,b | 1,5 | 2,7 | 4,1 | 7,13", [5]),
        ("a,b | 1,52 | 2,55 | 3,61 | 4,64 | 5,73 | 3,61 | 1.58,8.22", [7, 8]),
        ("n,a,b | Ann,1,52 | Bob,2,55 | Cy,3,61 | Di,4,64 | Ed,5,73 | Gemiddelde,3,61", [7]),
        ("n,a,b | Ann,1,2 | Bob,2,4 | Cy,3,6 | Di,4,8 | Razem,10,20", [6]),
        ("n,a,b | Ann,120,31.5 | Bob,95,28.5 | Cy,143,35.1 | Di,88,30.1 | Alle,446,31.3", [6]),
        ("n,a,b,ratio | Ann,120,31,3.9 | Bob,95,28,3.4 | Cy,143,35,4.1 | World,358,94,3.8", [5]),
        ("n,a,b | Ann,1234,561 | Bob,2345,678 | Cy,3456,789 | Etwa,7000,2000", [5]),
        ("n,a,b | Ann,12,5 | Bob,23,6 | Cy,34,7 | Total,80,21", [5]),
        ("n,a,b | Ann,12,51 | Bob,23,62 | Zwischensumme,35,113 | Cy,34,73 | Di,17,45 | Zwischensumme,51,118", [4, 7]),
        (
            "n,a,b | Nord,35,113 | Kiel,12,51 | Jever,23,62 | Süd,51,118 | Ulm,34,73 | Hof,17,45 | Alle,86,231",
            [2, 5, 8],
        ),
        ("g,a,b | N,12,51 | N,23,62 | N,9,40 | ΣN,44,153 | S,34,73 | ΣS,34,73 | W,5,8 | W,7,9 | ΣW,12,17", [5, 7, 10]),
        ("g,a,b | N,12,51 | N,23,62 | N,10,40 | Ø,15,51 | S,34,73 | S,18,45 | S,20,53 | Ø,24,57", [5, 9]),
        ("n,a,b | Ann,12,51 | Bob,23,62 | Cy,9,40 | Bisher,44,153 | Di,17,45 | Ed,30,66", [5]),
        ("n,a,b | Chad,17,128 | Peru,34,129 | Todos,188,459 | Togo,9,57 | Yemen,128,145", [4]),
        ("n,a,b | Chad,1.7,12 | Peru,3.4,29 | Snitt,4.675,40.25 | Togo,5.9,57 | Yemen,7.7,63", [4]),
        ("n,a,b | p1,12,51 | p2,23,62 | p3,9,40 | Summa,44,153 | n,3,3 | Quelle: ich", [5, 6, 7]),
    ],
)
def test_summaries(text, lines):
    assert list(fitted(text).left_out) == lines


@pytest.mark.parametrize(
    "text",
    [
        "1,2 | 2,4 | 3,6",
        "1,2 | 2,5 | 3,7",
        "0,0 | 1,1 | 2,3 | 3,4",
        "3,7 | 2,5 | 1,2",
        "1,5 | 1,5 | 2,10 | 4,20 | 8,40",
        "1,1 | 1,2 | 2,3 | 3,5 | 5,8 | 8,13",
        "10,20 | 30,60 | 20,40",
        "1,52 | 2,55 | 4,64 | 5,73 | 3,61",
        "1,2 | 2,4 | 3,6 | 1,2 | 2,4 | 3,6",
        "11,25 | 11,25 | 23,47 | 23,47 | 35,61 | 35,61",
        "-1,-1 | 1,-1 | -1,1 | 1,1 | 0,0 | 0,0",
        "Ann,1,2 | Bob,2,4 | Cy,3,6",
        "A,1.65,62 | B 68,1.70,68 | C,1.75,68",
        "Ann,160,55 | Bob,165,63 | Cy,170,66 | Di,175,69 | Ed,180,77",
        "Ann,10,20 | Bob,20,40 | Cy,30,60",
        "Ann,1,52 | Bob,2,55 | Cy,3,61 | Di,4,64 | Ed,5,73 | Max,6,80",
        "Ann,1,50 | Bob,2,55 | Cy,3,60 | Di,4,65 | Ed,5,70",
        "p1,1,52 | p2,2,55 | p3,4,64 | p4,5,73 | p5,3,61",
        "Shell,381,20 | BP,248,12 | Eni,132,14 | Total,263,21",
        "Ann,10,0.29 | Bob,10,0.33 | Cy,20,0.61 | Di,20,0.62 | Ed,150,4.51 | Fay,150,4.51",
        "Ann,171,66 | Min,158,59 | Cy,180,71 | Di,165,55 | Max,180,69",
        "poor,1,3 | good,5,9 | average,2,7",
    ],
)
def test_honest_rows_are_fitted(text):
    assert len(fitted(text).y) == text.count("|") + 1


@pytest.mark.parametrize("labels", LABELS)
def test_random_honest_tables_lose_no_rows(labels):
    chance = np.random.default_rng(0)
    for count in [3, 4, 5, 6, 8, 12] * 5:
        x = np.arange(1, count + 1)
        for a, b in (chance.integers(1, 6, (2, count)), (10 * x, 10 * (2 * x + chance.integers(-1, 2, count)))):
            text = written(zip(LABELS[labels], a, b, strict=False))
            assert np.ptp(a) == 0 or len(read_table(text).select(["a"], "b").y) == count, text


def test_a_doubtful_row_is_fitted_and_pointed_out():
    assert "Line 4 may be" in fitted("Shell,381,20 | BP,248,12 | Eni,132,14 | Total,263,21").remarks[0]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("extra", ["Max", "min.", "Médiane", "SD", "Minimum Maximum", "Lowest Median Highest"])
def test_extremes_and_medians_need_no_total_beside_them(labels, extra):
    ways = {"ma": max, "hi": max, "mi": min, "lo": min, "sd": statistics.stdev}
    for a, b in (([1, 2, 3, 4, 5], [52, 55, 61, 64, 73]), ([3, 1, 3, 2, 1, 2], [4, 4, 7, 5, 2, 7])):
        way = {name: ways.get(name[:2].lower(), statistics.median) for name in extra.split()}
        more = [(name, round(way[name](a), 2), round(way[name](b), 2)) for name in way]
        assert fitted(written([*zip(LABELS[labels], a, b, strict=False), *more])).y.tolist() == b


def test_several_such_rows_need_no_labels():
    rows = "171.2,66.1 | 158.9,59.4 | 180.3,71.8 | 165.5,55.2 | 176.4,80.6"
    assert fitted(f"{rows} | 158.9,55.2 | 180.3,80.6").left_out == (6, 7)


def test_a_long_table_is_summed_up_as_a_short_one_is():
    a, b = np.round(np.random.default_rng(0).normal([[170], [65]], 9, (2, 3000)), 1).tolist()
    more = [(name, round(way(a), 3), round(way(b), 3)) for name, way in STATISTICS.items()]
    assert fitted(written([*zip(range(3000), a, b, strict=True), *more])).y.tolist() == b
    quartiles = [("Q", *np.percentile([a, b], share, axis=1).round(3)) for share in (25, 75)]
    reasons = fitted(written([*zip(range(3000), a, b, strict=True), *quartiles])).reasons
    assert (reasons[3002], reasons[3003]) == ("the lower quartile of other rows", "the upper quartile of other rows")


def test_rows_in_pairs_are_not_followed_to_the_end(monkeypatch):
    judged, judge = [], summaries._judge
    monkeypatch.setattr(summaries, "_judge", lambda *given: judged.append(1) or judge(*given))
    rows = np.random.default_rng(0).uniform(10, 99, (1000, 2)).round(2).repeat(2, axis=0)
    assert len(fitted("\n".join(f"{a},{b}" for a, b in rows)).y) == 2000
    assert len(judged) < 300
