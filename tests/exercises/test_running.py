"""Whatever the code does, the reader gets a message, and the next run is not harmed."""

import pytest

from tests.support.coding import RIGHT, edited, faults

DB, STEP = "-2 * np.mean(e)", "return b - rate * db, w - rate * dw"


def code(*changes):
    return edited("write-it", *changes)


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (code("(e * x)", "(e * x"), 4, "SyntaxError"),
        (code("    db =", "   db ="), 3, "IndentationError"),
        (code(DB, "residuals"), 3, "NameError"),
        (code(DB, "np.linalg.inv(e)"), 3, "LinAlgError"),
        (code(DB, "..."), 5, "It returned “...”"),
        (code("return db, dw", "return db"), 5, "only one thing"),
        (code("return db, dw", "return db, dw, e"), 5, "3 things"),
        (code("return db, dw", "return {'db': db, 'dw': dw}"), 5, "a dict"),
        (code("return db, dw", "return db, 1j"), 5, "a complex"),
        (code(STEP, "b -= rate * db"), 7, "It returned None"),
        (code(STEP, "assert b > 1"), 9, "AssertionError"),
        (code(STEP, "while b < 1:\n        for v in (1, 2): w += v"), 9, "Does it ever end?"),
        (code(STEP, "while 1:\n        try: [][0]\n        except: pass"), 9, "Does it ever end?"),
        (code(STEP, "while 1: yield b"), 9, "Does it ever end?"),
        (code(DB, "gradient(x, y, b, w)"), 3, "RecursionError"),
        (code("b, w, rate", "b, w"), 7, "wrong number of arguments"),
        (code("def gradient(x, y, b, w)", "def gradient(x, y, w, b)"), 1, "wrong order"),
        ("import sys\nsys.exit()", 2, "exit"),
        ("input()", 1, "EOFError"),
        ("x = 1\nnp.ones((10**10, 10**10))", 2, "more memory"),
        ("import torch_of_mine", 1, "no module torch_of_mine"),
        ("x = 1\0", None, "null bytes"),
        ("", None, "no function called gradient"),
    ],
)
def test_an_error_points_at_its_line_and_replaces_the_last_verdict(check, figure, source, line, words):
    reply = check("write-it", source)
    assert (reply["line"], words in reply["error"]) == (line, True), reply["error"]
    shown = figure("write-it").act("take", outcome=check("write-it", RIGHT["write-it"])["outcome"])
    assert "Both functions are right" in shown.words("lead")
    shown.act("take", outcome=reply["outcome"])
    assert ("right." in shown.words("lead"), shown.text("yours-line")) == (False, "")


def test_a_verdict_is_withdrawn_when_the_code_is_edited(check, figure):
    outcome = check("write-it", RIGHT["write-it"])["outcome"]
    lead = figure("write-it?code=wrong-sign").act("take", outcome=outcome).act("take", outcome=outcome, edited=True)
    assert lead.words("lead") == "You have changed the code since this result. Press Run again."


def test_printing_is_shown_for_the_example_and_bounded(check):
    printed = check("write-loss", "print('hello')\n" + edited("write-loss", "return", "print(e); return"))["printed"]
    assert printed == "hello\nloss(x = [1, 2, 3], y = [2, 4, 6], b = 1, w = 0.5) printed:\n[0.5 2.  3.5]\n"
    flood = check("write-it", "while True: print('x' * 1000)")["printed"]
    assert len(flood) < 3100
    assert flood.endswith("not shown.")


def test_a_failing_input_that_the_reader_has_not_seen_is_quoted_and_may_print(check):
    printed = check("write-loss", edited("write-loss", "return", "print(x); x = abs(x); e = y - b - w * x; return"))
    assert printed["printed"].endswith("loss(x = [−4], y = [9], b = 2, w = 0.5) printed:\n[-4.]\n")
    reply = check("write-loss", edited("write-loss", "np.mean(e ** 2)", "e[2]"))
    assert reply["call"] == "This happened in loss(x = [1, 4], y = [3, 2], b = 1, w = 2)."


def test_a_run_leaves_nothing_behind(check):
    draw = "import random\nprint(random.random(), np.random.rand())\n"
    seed = "import random\nrandom.seed(1); np.random.seed(1)\n"
    draws = [(check("write-it", seed), check("write-it", draw)["printed"].split())[1] for _ in range(2)]
    assert len({*draws[0], *draws[1]}) == 4
    assert check("write-it", seed + draw)["printed"] == check("write-it", seed + draw)["printed"]

    harm = "import builtins\nnp.random.seed = 0\nnp.mean = builtins.len = None\nnp.seterr('raise')\nhelper = 1"
    assert check("write-it", harm)["error"]
    assert "NameError" in check("write-it", "helper")["error"]
    reply = check("write-batches", RIGHT["write-batches"])
    assert (reply.get("error"), faults(reply)) == (None, [])


@pytest.mark.parametrize("name", RIGHT)
def test_each_slip_in_the_menu_changes_the_picture(figure, name):
    for key, slip in type(figure(name).figure).settings()["code"].slips.items():
        shown = figure(f"{name}?code={key}")
        assert slip.advice in shown.words("lead")
        assert str(shown.figure.model_picture(slip)) != str(shown.figure.model_picture()), key


def test_the_slips_do_what_the_prose_says(figure):
    assert figure("write-it?code=one-after-the-other&pass=1").text("faulty-line") == "0.8, 1.55"
    assert figure("write-it?code=missing-x").value("faulty-loss") == pytest.approx(8 / 27)
    own = figure("write-many?code=test-own-mean")
    assert own.value("faulty-loss") == own.value("right-loss")
    assert own.value("faulty-test-loss") != pytest.approx(own.value("right-test-loss"), rel=0.05)
    apart = figure("write-batches?code=shuffled-apart").plot("surface")["layers"]["The walk (faulty)"]
    assert sum(apart[1][11:]) / 10 == pytest.approx(0, abs=0.4)
    unshuffled = figure("write-batches?code=not-shuffled")
    assert unshuffled.value("faulty-loss") > 1.2 * unshuffled.value("right-loss")
