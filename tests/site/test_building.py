"""The command, on small lessons: what it says when something is wrong, and what it keeps from build to build."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorable.site import interpreter
from explorable.site.building import build
from explorable.site.command import main
from explorable.site.inside.sections import link_fault
from explorable.site.publishing import publish
from explorable.site.tools import CORE, ROOT, BuildError
from tests.support.project import WAVE, run, write

pytestmark = pytest.mark.timeout(300)  # the first build of all compiles the libraries


@pytest.fixture
def lesson(tmp_path):
    files = {"part.md": "# Waves", "10-wave.md": "# A wave\n\n```figure\nCaption.\n```", "wave.py": WAVE}
    return write(tmp_path / "lesson" / "p1_waves", files).parent


def command(lesson, *arguments, **environment):
    arguments = ("--pages", lesson, "--out", lesson.parent / "site", *arguments)
    return run(sys.executable, ROOT / "build.py", *arguments, folder=lesson.parent, **environment)


def test_a_second_build_needs_no_network_and_a_failed_one_leaves_the_last_good_site(lesson):
    page = lesson.parent / "site" / "index.html"
    publish(build(lesson), page.parent)
    before = page.read_bytes()
    again = command(lesson, PIP_NO_INDEX="1", npm_config_offline="true")
    assert (again.returncode, "Fetching" in again.stdout, page.read_bytes()) == (0, False, before)
    write(lesson, {"p1_waves/20-trial.md": "# Trial\n\nIt takes {{ages}}."})
    failed = command(lesson)
    assert (failed.returncode, page.read_bytes()) == (1, before)
    assert "20-trial.md: {{ages}} is not a result" in failed.stderr


def test_missing_node_gets_one_sentence(lesson):
    failed = command(lesson, PATH="")
    assert (failed.returncode, failed.stderr) == (1, "Descent needs Node 20 or newer, and `node` is not on the PATH.\n")


def test_an_unusable_cache_gets_one_sentence(lesson):
    failed = command(lesson, DESCENT_CACHE=str(lesson / "p1_waves" / "part.md"))
    assert failed.returncode == 1
    assert re.fullmatch(r"Could not use the cache in .* Set DESCENT_CACHE to another folder\.\n", failed.stderr)


def test_two_builds_at_once_into_a_folder_that_the_console_cannot_spell(lesson):
    with ThreadPoolExecutor() as pool:
        builds = list(pool.map(lambda _: command(lesson, "--out", "урок", PYTHONIOENCODING="cp1252"), range(2)))
    assert [(done.returncode, done.stderr) for done in builds] == [(0, "")] * 2
    assert (lesson.parent / "урок" / "index.html").is_file()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p1_waves/20-trial.md", "# T\nIt is {{gone.loss}}.", "quotes the section gone, which is not in the lesson"),
        ("p1_waves/20-trial.md", "# T\nSee [this](notes.html).", "notes.html leads to no section"),
        ("p1_waves/20-trial.md", "# T\nTry [this](#wave?height=tall).", "“tall” is not a number"),
        ("p1_waves/20-trial.md", "# T\nTry [this](#waves?speed=2).", "waves has no figure"),
        ("p1_waves/20-trial.md", "# T\nSo $\\nonsense$.", "Undefined control sequence"),
        ("p1_waves/20-trial.md", "No heading.", "must be a heading"),
        ("p1_waves/20-waves.md", "# T", "20-waves.md needs another name: the id waves is taken by .*p1_waves"),
        ("p1_waves/20-share.md", "# T", "the id share is taken by the page itself"),
        ("p2_more/10-trial.md", "# T", "p2_more needs a part.md"),
        ("p1_waves/20-trial.md", "# Café".encode("cp1252"), "20-trial.md must be saved as UTF-8"),
        ("look.css", "p { color: red }".encode("utf-16"), "look.css must be saved as UTF-8"),
        ("p1_waves/notes.md", "# T", "should be named like"),
        ("extra/part.md", "# T", "should be named like"),
        (
            "p1_waves/wave.py",
            "\ufeff\r\n1 / 0",
            r'(?s)run .*wave\.py:.*lesson.p1_waves.wave\.py", line 2.*ZeroDivision',
        ),
        ("lesson.toml", "title = Waves", r"lesson\.toml: .*line 1"),
        ("lesson.toml", "tilte = 'Waves'", "tilte is not a setting"),
        ("lesson.toml", "title = 3", "title must be text"),
        ("lesson.toml", "core = [1]", "core must be a list of sections’ ids"),
        ("lesson.toml", "[macros]\ntitle = 'Waves'", "title must come before"),
        ("lesson.toml", "storage = 'a\"b'", "storage may hold only"),
    ],
)
def test_a_fault_in_the_lesson_is_named(lesson, name, text, message):
    with pytest.raises(BuildError, match=message):
        build(write(lesson, {name: text}))


def test_a_link_with_an_unknown_setting_is_a_fault_though_the_page_forgives_it(sections):
    assert link_fault(sections["dashboard"].module, "rate=0.01&speed=2&view=embed") == "No setting speed. "


@pytest.mark.parametrize("name", ["20-my-idea.py", "my-idea.py"])
def test_a_sections_python_under_the_wrong_name_is_not_passed_over(lesson, name):
    with pytest.raises(BuildError, match=f"{name} should be named my_idea.py"):
        build(write(lesson, {"p1_waves/20-my-idea.md": "# T", f"p1_waves/{name}": ""}))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--pages nothing", "There is no folder"),
        ("--pages lesson/p1_waves", "There is no lesson in"),
        ("serve lesson", "put --pages before it"),
        ("--watch", "--watch goes with serve"),
        ("new", "new needs a folder"),
        ("new lesson", "already there"),
        ("check nothing.py", "there is no nothing.py"),
    ],
)
def test_a_command_that_cannot_be_done_says_why(lesson, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(lesson.parent)
    monkeypatch.setattr(sys, "argv", ["build.py", *arguments.split()])
    with pytest.raises(SystemExit) as stop:
        sys.exit(main())
    assert stop.value.code and message in capsys.readouterr().err


# Each section reads one thing, so that one rebuild shows each kind of change to be noticed by itself.
READERS = {
    "module": 'from importlib import import_module\nVALUE = import_module("explorable.pages." + "shared").VALUE',
    "data": 'from explorable.runtime.packs import data\nVALUE = int(data("count.txt"))',
    "newcomer": "try:\n    from .optional import VALUE\nexcept ImportError:\n    VALUE = 1",
    "library": "from descent.trial import VALUE",
}


def test_quoted_numbers_follow_whatever_was_read_and_nothing_else_starts_python(lesson, tmp_path, monkeypatch):
    starts, start = [], interpreter.Popen
    monkeypatch.setattr(interpreter, "Popen", lambda *given, **named: starts.append(1) or start(*given, **named))
    monkeypatch.setattr(interpreter, "CORE", shutil.copytree(CORE, tmp_path / "descent"))

    def quoted(edits):
        starts.clear()
        page = build(write(lesson, edits))["index.html"].decode()
        assert len(starts) <= 1
        return re.findall(r"Quoted (\d+)\.", page)

    def sources(value):
        return {
            "shared.py": f"VALUE = {value}",
            "data/count.txt": f"{value}",
            "../descent/trial.py": f"VALUE = {value}",
        }

    for name, code in READERS.items():
        for k in (2, 3):  # the second section finds everything already imported by the first
            python = f"{code}\ndef results(): return dict(value=VALUE)"
            write(lesson / "p1_waves", {f"{k}0-{name}{k}.md": "# T\n\nQuoted {{value}}.", f"{name}{k}.py": python})
    assert quoted(sources(1)) == ["1"] * 8
    assert quoted(sources(2) | {"p1_waves/optional.py": "VALUE = 2"}) == ["2"] * 8
    assert quoted({"p1_waves/part.md": "# Other words", "style.css": "p { color: red }"}) == ["2"] * 8
    assert starts == []
