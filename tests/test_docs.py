"""The manual's links, names and examples, so that none drifts from the product."""

import json
import re
import zlib
from urllib.parse import parse_qsl

import pytest

from explorable.lesson import OURS
from explorable.site.lesson import Lesson
from explorable.site.tools import CORE, PACKAGE, ROOT, files_in
from tests.support.project import examples, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def prose(page):
    return re.sub(r"(?ms)^(```+).*?^\1$", "", page.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def sources():
    return [path for folder in (CORE, PACKAGE, OURS, ROOT / "tests") for path in files_in(folder)]


@each_page
def test_links_between_pages_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub("`[^`]*`", "", prose(page))):
        target = page.parent / name if name else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_page
def test_files_that_are_named_exist(page, sources):
    paths = [path.as_posix() for path in (*sources, ROOT / "build.py")]
    named = re.findall(r"`((?:[\w-]+/)*[\w.-]+\.(?:py|mjs|css|ts))`", prose(page))
    absent = {name.rpartition("/")[2] for name in named if not any(path.endswith(f"/{name}") for path in paths)}
    assert absent <= {"an_idea.py", "app.py", "patience.py", "write_rmse.py"}  # which the reader is told to write


def test_buttons_that_are_named_exist(sources):
    shown = [path for path in sources if path.suffix in (".py", ".mjs", ".html") and ROOT / "tests" not in path.parents]
    words = "".join(path.read_text(encoding="utf-8") for path in shown).replace("’", "'")
    named = {name for page in PAGES for name in re.findall(r"\*\*([A-Z][^*.]*)\*\*", " ".join(prose(page).split()))}
    assert {name for name in named if name not in words} == {"GitHub Actions"}


def test_links_into_the_lesson_set_what_they_say(sections, figure):
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    links = re.findall(r"#([a-z][\w-]*|)\?([\w=&.,;-]+)", text)
    assert len(links) > 10
    for name, query in (link for link in links if link[0] != "patience"):  # which is the example of a new section
        given = dict(parse_qsl(query))
        assert {name or "lab", *given.get("only", "lab").split(",")} <= sections.keys()
        if settings := given.keys() - {"view", "hide", "only", "course"}:
            opened = figure(f"{name}?{query}")
            assert not opened.alert and settings <= opened.figure.settings().keys(), (name, query)


def test_the_readme_prints_what_it_says(capsys):
    [code] = examples(ROOT / "README.md", "python")
    exec(code)
    assert capsys.readouterr().out == code.rpartition("# ")[2]


def test_the_example_of_a_lessons_settings_is_read(tmp_path):
    [toml] = examples(ROOT / "docs" / "lessons.md", "toml")
    lesson = Lesson(write(tmp_path, {"lesson.toml": toml, "p1_start/part.md": "# Start"}))
    assert (lesson.storage(""), lesson.macros) == ("fitting-a-line", {r"\loss": r"\mathcal{L}"})


def test_the_example_of_a_work_file_passes_its_own_check():
    page = ROOT / "docs" / "saved-work.md"
    names = {"json": json, "zlib": zlib, "file": json.loads(examples(page, "json")[0])}
    exec(examples(page, "python")[0], names)
    assert names["check"] == names["file"]["check"]
