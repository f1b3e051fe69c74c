"""With the answer hidden, no figure shows it, or anything that is measured from it."""

import re

import numpy as np
import pytest

from explorable.kit import Rate
from explorable.numbers import written
from tests.support.sweeping import FIGURES, with_data

TELLING = re.compile(r"known answer|(of|from|near|short of) the answer|best loss|floor|not arrived", re.IGNORECASE)
NUMBER = re.compile(r"−?\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")
# A claim that is left open, and the numbering of a table's lines.
HARMLESS = re.compile(r'<li data-claim="near_answer"><b>\?.*?</li>|<th scope="\w+">\d+</th>')


def unfinished(figure, name):
    """A walk that has ended would show the answer by standing on it."""
    opened = with_data(figure, name, "ordinary")
    for key, control in opened.scene.controls.items():
        if isinstance(opened.figure.settings()[key], Rate):
            opened.set(key, control["ends"][0] * 1.37)
        elif key == "passes":
            opened.set(key, 4)
    return opened


def values_of(readouts):
    return [float(readout.value) for readout in readouts if re.fullmatch(r"-?\d[-\d.e+]*", readout.value)]


def secrets_of(opened):
    """Hide the answer. Returns the numbers to keep back."""
    found = values_of(readout for readout in opened.scene.readouts if readout.role == "answer")
    walked = getattr(opened.hide("answer").figure, "runs", {})
    runs = [run for run in walked.values() if run.problem.optimum is not None]
    problems = [run.problem for run in runs] + [getattr(opened.figure, "problem", None)]
    for problem in problems:
        if getattr(problem, "optimum", None) is not None:
            found += [*problem.optimum, problem.best_loss]
    for run in runs:
        found += [*run.distances[:4].ravel(), *(run.excess_losses[:4] if run.problem.best_loss > 1e-9 else ())]
    return [value for value in found if abs(value) > 1e-9]


def leaks(opened, secrets):
    """A number that a walk has reached by itself is no leak."""
    scene, runs = opened.scene, getattr(opened.figure, "runs", {}).values()
    reached = np.abs([value for run in runs for value in (*run.parameters.ravel(), run.losses[-1])])
    secrets = [secret for secret in secrets if not np.isclose(reached, abs(secret), rtol=1e-4).any()]
    words = [*scene.words.values(), *(readout.text for readout in scene.readouts)]
    numbers = values_of(scene.readouts)
    for frame in scene.frames.values():
        words += [frame.x.label, frame.y.label, *(t.text for t in frame.labels), *(one.name for one in frame.layers)]
        numbers += [value for layer in frame.layers for value in (*np.ravel(layer.x), *np.ravel(layer.y))]
    for download in opened.figure.downloads():
        for _, write in download.files.values():
            numbers += map(float, re.findall(r"-?\d+\.\d+(?:e[-+]\d+)?", write()))
    text = HARMLESS.sub("", " ".join(words))
    sizes, quoted = np.abs(np.array(numbers, dtype=float)), set(NUMBER.findall(re.sub("<[^>]*>", " ", text)))
    # Among thousands of coordinates a round number turns up by chance. Among the words it does not.
    unround = [secret for secret in secrets if float(f"{secret:.3g}") != round(secret, 10)]
    exact = [secret for secret in unround if np.isclose(sizes, abs(secret), rtol=1e-11, atol=0).any()]
    return [match[0] for match in TELLING.finditer(text)] + exact + [s for s in secrets if written(s) in quoted]


@pytest.mark.parametrize("name", FIGURES)
def test_a_hidden_answer_shows_nowhere(figure, name):
    opened = unfinished(figure, name)
    secrets = secrets_of(opened)
    assert leaks(opened, secrets) == []
    for action, label in opened.figure.actions.items():
        if label:
            assert leaks(opened.act(action), secrets) == [], action


@pytest.mark.parametrize("name", ["dashboard", "convergence", "closed-form", "stochastic", "surface", "lab"])
def test_the_search_finds_an_answer_that_is_on_show(figure, name):
    opened = unfinished(figure, name)
    secrets = secrets_of(opened)
    assert any(isinstance(leak, float) for leak in leaks(opened.hide(), secrets))


@pytest.mark.parametrize("number", ["66", "0.6", "2"])
def test_the_search_finds_a_short_answer_in_a_sentence(figure, number):
    opened = unfinished(figure, "tolerance")
    secrets = secrets_of(opened)
    opened.scene.words["note"] += f" It should be {number}."
    assert set(map(written, leaks(opened, secrets))) == {number}


def test_nothing_ahead_of_the_scrubber_shows_where_a_walk_will_end(figure):
    opened = figure("dashboard?pass=1&instrument=all").hide("answer")
    for name in ("parameters", "loss", "steps"):
        drawn = opened.plot(name)["drawn"]["lines"]
        assert max(x[-1] for x, colour in zip(drawn["x"], drawn["colour"], strict=True) if colour != "muted") < 1.01


def test_the_formula_has_nothing_to_show_until_its_answer_is(figure):
    opened = figure("closed-form").hide("answer")
    assert [layer.name for layer in opened.scene.frames["fit"].layers] == ["Data"]
    assert {readout.text for readout in opened.scene.readouts} == {"hidden"}
    assert opened.words() == ""


def test_the_key_formula_on_a_slide_quotes_no_result(sections):
    for section in sections.values():
        kept = re.findall(r"```key\n(.*?)```", section.prose.read_text(encoding="utf-8"), re.DOTALL)
        assert "{{" not in "".join(kept), section.id
