"""Other lessons than ours, and ours with pieces left out."""

import ast
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explorable.lesson import OURS
from explorable.site import lesson
from explorable.site.building import build
from explorable.site.publishing import publish
from explorable.site.serving import serve
from explorable.site.tools import ROOT
from tests.support.project import WAVE, asset, examples, write

pytestmark = pytest.mark.timeout(300)


def storage(page):
    return re.search(r'<html[^>]* data-lesson="([^"]+)"', page)[1]


@pytest.fixture
def visit(new_reader, tmp_path):
    servers = []

    def reader_of(files):
        publish(files, tmp_path / "site")
        servers.append(serve(tmp_path / "site", 0))
        return new_reader(servers[-1].address)

    yield reader_of
    for server in servers:
        server.shutdown()


def test_every_link_in_our_lesson_leads_somewhere(site, capsys):
    assert storage(build()["index.html"].decode()) == "descent"
    assert capsys.readouterr().err == ""


def test_each_of_our_sections_stands_without_the_others():
    sections = lesson.Lesson().sections.values()
    for section in sections:
        assert re.findall(r"\{\{[\w-]+\.[\w:]+\}\}", section.prose.read_text(encoding="utf-8")) == [], section.id
    modules = {section.code for section in sections}
    for path in OURS.glob("*/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                home = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for target in (home, *(home / alias.name for alias in node.names)):
                    assert target.with_suffix(".py") not in modules, f"{path.name} imports a section"
                    assert target == path.parent or not (target / "part.md").exists(), f"{path.name} imports a part"
                    assert target.parent == path.parent or not (target.parent / "part.md").exists(), path.name


def test_a_lesson_saved_on_windows_says_what_its_toml_does_and_starts_from_the_same_runtime(site, tmp_path, capsys):
    files = {
        "lesson.toml": "title = 'Ondes & <b>'\ndescription = 'Des \"ondes\"'\nlanguage = 'fr'\ncore = ['wav']\n"
        "[macros]\n'\\onde' = '\\omega'",
        "p10_last/part.md": "# Last",
        "p2_next/part.md": "# Next\n\n::: deeper Why\nSo.\n:::\n",
        "p1_waves/part.md": "# Waves\n\n$\\onde$ and [the *dashboard*](#dashboard?rate=1), [too](#wave).",
        "p1_waves/10-wave.md": "# A wave\n\n```figure\nCaption.\n```",
        "p1_waves/wave.css": ".ondes { color: red }",
    }
    write(tmp_path, {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()})
    built = build(write(tmp_path, {"p1_waves/wave.py": WAVE}))
    page = built["index.html"].decode()
    assert "\ufeff" not in page and "\r" not in page and "<p>So.</p>\n</details>" in page
    for piece in ('lang="fr"', "<title>Ondes &amp; &lt;b&gt;</title>", "Des &quot;ondes&quot;", "ω", "}.ondes{"):
        assert piece in page
    assert ' and the <em>dashboard</em>, <a href="#wave">too</a>.' in page
    assert re.search("ignored: wav.\n.*#dashboard leads to no section", capsys.readouterr().err)
    assert page.index('id="next"') < page.index('id="last"')
    assert storage(page) != "descent"
    ours = {f"assets/{path.name}": path.read_bytes() for path in (site / "assets").iterdir()}
    assert asset(built, "start") == asset(ours, "start")


def test_each_new_lesson_is_ours_under_a_storage_name_of_its_own(tmp_path):
    for name in "ab":
        lesson.start(tmp_path / name)
    copies = [lesson.Lesson(folder) for folder in (OURS, tmp_path / "a", tmp_path / "b")]
    assert len({copy.storage("") for copy in copies}) == 3
    assert list(copies[0].sections) == list(copies[1].sections)
    lesson.start(tmp_path / "d", write(tmp_path / "c", {"p1_waves/part.md": "# Waves"}))
    assert lesson.Lesson(tmp_path / "d").storage("Waves") != lesson.Lesson(tmp_path / "c").storage("Waves")


def test_our_lesson_works_with_pieces_cut_and_with_the_sections_of_the_released_guide_and_todays(tmp_path, visit):
    folder = tmp_path / "lesson"
    lesson.start(folder)
    parts = lesson.find_parts(folder)
    for part in (parts[0], parts[1], parts[-2]):
        shutil.rmtree(part.folder)
    sections = lesson.Lesson(folder).sections
    for name in ("dashboard", "factor", "threshold", "noisy-line", "momentum"):
        sections[name].prose.unlink()
        sections[name].code.unlink()
    shutil.copytree(Path(__file__).with_name("released"), folder / "p4_learning_rate", dirs_exist_ok=True)
    prose, code = (examples(ROOT / "docs" / "sections.md", language) for language in ("markdown", "python"))
    for name, words, python in zip(("today", "asked", "write-rmse"), prose, code, strict=True):
        write(folder / "p4_learning_rate", {f"67-{name}.md": words, f"{name.replace('-', '_')}.py": python})

    reader = visit(build(folder))
    reader.open("rate-table?passes=30")
    assert reader.page.inner_text("h1") == "Gradient descent, one step at a time"
    lost = "links => links.map(a => a.hash.slice(1).split('?')[0]).filter(id => id && !document.getElementById(id))"
    assert reader.page.locator("a[href^='#']").evaluate_all(lost) == []
    for prediction in reader.page.locator("#questions-4 [data-kind=predict]").all():
        prediction.locator("input[type=radio]").first.check()
        prediction.locator("[data-check]").click()
        assert prediction.locator(".feedback").inner_text()

    for name in ("patience", "today"):
        assert reader.go(f"{name}?rate=0.05").value("passes") == 194
        assert "settles after 477 passes" in reader.page.inner_text(f"#{name}")
    assert reader.page.locator("#quiz .question, #asked .question").count() == 4
    exercise = reader.go("write-rmse")
    exercise.element.locator(".cm-content").fill("def rmse(e):\n    return (e**2).mean()")
    exercise.button("Run").click()
    expect(exercise.element.locator("[data-fault]")).to_have_attribute("data-fault", "no-root")
