"""Assembles the article: its opening, the table of contents, and every part and section."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from explorable.markup import Html, join, tag
from explorable.site import glossary, placeholders
from explorable.site.courses import Courses
from explorable.site.guide import Guide
from explorable.site.interpreter import Interpreter
from explorable.site.lesson import Lesson, Part, Section
from explorable.site.prose import Block, Prose, Typesetter
from explorable.site.questions import Questions
from explorable.site.tools import PACKAGE, BuildError

_LINK = re.compile(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>')


def fragment(name: str) -> Html:
    return Html((PACKAGE / "web" / "html" / f"{name}.html").read_text(encoding="utf-8"))


class Article:
    def __init__(self, lesson: Lesson, python: Interpreter, packs: Mapping[str, Sequence[str]]) -> None:
        """`packs` are those that must be downloaded before each module can be imported."""
        self._packs = packs
        self._python, self._typesetter, self._sections = python, Typesetter(self._is_gone), lesson.sections
        self._ids = {*self._sections, *(part.id for part in lesson.parts), "contents"}
        self._titles: dict[str, Html] = {}
        self._gone: dict[str, Path] = {}  # for each id that is linked to but left out, the first file that does so
        self._glossary = glossary.Glossary()
        self._guide = Guide(lesson, self._titles)
        opening = lesson.parts[0] if lesson.parts[0].number == 0 else None
        rest = lesson.parts[bool(opening) :]
        # Everything is typeset before anything is put together, because a section names the next one on the path.
        self._bodies = {section.id: self._body(section) for section in self._sections.values()}
        parts = [self._part(part) for part in rest]
        title = join([lesson.title]) or self._titles.get(lesson.parts[0].id, Html("Lesson"))
        body = [self._opening(opening, title), self._guide.contents(rest)]
        self.html = self._typesetter.finish(self._glossary.finish(join([*body, *parts]), self._titles), lesson.macros)
        self.courses = Courses(lesson, self._check)
        for name in sorted(self._glossary.undefined):
            print(f"No section defines the term “{name}”, so it is plain text.", file=sys.stderr)
        for name, path in self._gone.items():
            print(f"{path}: the link #{name} leads to no section, so it is plain text.", file=sys.stderr)

    def _opening(self, part: Part | None, title: Html) -> Html:
        """The title, and under it part 0 if there is one. That part's heading, if it has one, is the title."""
        prose = self._typeset(part.folder / "part.md", part.id, {}, headed=False) if part else Prose()
        self.title = prose.title or title
        header = tag("header", tag("h1", self.title), prose.body, id=part and part.id)
        return join([header, *(self._section(section, "h2") for section in (part.sections if part else ()))])

    def _part(self, part: Part) -> Html:
        prose = self._typeset(part.folder / "part.md", part.id, {})
        sections = (self._section(section, "h3") for section in part.sections)
        opening = (self._heading("h2", part.id), prose.body, self._guide.timing(part))
        return tag("div", *opening, *sections, id=part.id, class_="part")

    def _section(self, section: Section, level: str) -> Html:
        guide, prose = self._guide, self._bodies[section.id]
        return tag(
            "section",
            *(self._heading(level, section.id), guide.label(section), prose.body, guide.onward(section)),
            id=section.id,
            data_kind=guide.kind(section) or None,
            data_minutes=f"{guide.minutes(section):.1f}",
            data_beside=self._borrowed(section, prose),
        )

    def _borrowed(self, section: Section, prose: Prose) -> str | None:
        """The section before, if this one has nothing of its own to show and its links set that one's figure."""
        names = list(self._sections)
        before = names[names.index(section.id) - 1]
        discusses = any(address.startswith(f"#{before}?") for address in prose.links)
        return before if discusses and not section.figure and not section.questions else None

    def _body(self, section: Section) -> Prose:
        questions = Questions(section, self._typesetter)
        blocks = questions.blocks | {
            "figure": lambda caption, prose, _: self._figure(section, caption, prose),
            "terms": lambda text, prose, _: self._define(section, text, prose),
            "glossary": lambda *_: self._glossary.place,
        }
        prose = self._typeset(section.prose, section.id, blocks)
        with _blaming(section.prose):
            questions.check_all_asked()
            if prose.body.count("<figure ") != bool(section.figure):
                raise ValueError("a section with a figure needs exactly one ```figure block, for its caption.")
        return prose

    def _define(self, section: Section, text: str, prose: Prose) -> str:
        for names, meaning in glossary.definitions(text):
            self._glossary.add(glossary.Entry(names, self._typesetter.inline(meaning, prose), section.id))
        return ""

    def _figure(self, section: Section, caption: str, prose: Prose) -> Html:
        if section.figure is None:
            raise ValueError(f"there is a ```figure block, but no figure in {section.code.name}.")
        return tag(
            "figure",
            tag("p", section.figure["title"], class_="figure-title", id=f"{section.id}--title"),
            tag("p", class_="figure-status"),
            Html(_LINK.sub(lambda link: link[2] if self._is_gone(link[1]) else link[0], section.figure["body"])),
            tag(
                "figcaption",
                tag("p", self._typesetter.inline(caption, prose), class_="caption"),
                fragment("figure-tools"),
            ),
            data_figure=section.id,
            data_state="drawn",
            data_module=section.module,
            data_packs=" ".join(self._packs.get(section.module, ())) or None,
            **section.figure["declared"],
            aria_labelledby=f"{section.id}--title",
        )

    def _heading(self, level: str, name: str) -> Html:
        return tag(level, tag("a", self._titles[name], href=f"#{name}"))

    def _typeset(self, path: Path, name: str, blocks: dict[str, Block], *, headed: bool = True) -> Prose:
        with _blaming(path):
            results = {key: section.results for key, section in self._sections.items()}
            text = placeholders.fill(path.read_text(encoding="utf-8-sig"), name, results)
            prose = self._typesetter.typeset(text, blocks, path.parent)
            if headed and not prose.title:
                raise ValueError("the first line must be a heading, such as “# Its title”.")
            for address in prose.links:
                self._check(address, path)
        self._titles[name] = prose.title
        return prose

    def _is_gone(self, address: str) -> bool:
        return address.startswith("#") and address[1:].partition("?")[0] not in self._ids

    def _check(self, address: str, path: Path) -> None:
        target, sets_figure, query = address.removeprefix("#").partition("?")
        if self._is_gone(address):
            self._gone.setdefault(target, path)
        elif not address.startswith(("#", "https://", "http://", "mailto:")):
            raise ValueError(f"the link {address} leads to no section.")
        elif address.startswith("#") and sets_figure:
            section = self._sections.get(target)
            if not (section and section.figure):
                raise ValueError(f"the link {address} is broken. {target} has no figure to set.")
            function = "explorable.site.inside.sections.link_fault"
            if fault := self._python.recall(section.module, function, section.module, query):
                raise ValueError(f"the link {address} is broken. {fault}")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise BuildError(f"{path}: {error}") from None
