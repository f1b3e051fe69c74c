"""The way through a lesson: what kind each section is, how long it takes, and the table of contents."""

import re
from collections.abc import Iterable

from explorable.markup import Html, tag
from explorable.numbers import counted
from explorable.site.lesson import Lesson, Part, Section

_WORDS_A_MINUTE = 200
_MINUTES_A_QUESTION = 1.5
_LABELS = {"core": "Core path", "deeper": "Going deeper", "practice": "Practice", "reference": "", "": ""}
# What a first reading leaves out: folded passages, definitions, the questions' own text, and where links lead.
_UNREAD = re.compile(r"(?ms)^::: deeper.*?^:::$|^```(?:terms|choose|predict|calculate).*?^```$|\]\([^)]*\)")


class Guide:
    def __init__(self, lesson: Lesson, titles: dict[str, Html]) -> None:
        """`titles` has each part's and section's, by the time that they are asked for."""
        self._lesson, self._titles = lesson, titles
        self._core = [section for section in lesson.sections.values() if section.id in lesson.core]

    def kind(self, section: Section) -> str:
        if section.id in self._lesson.reference:
            return "reference"
        if section in self._core:
            return "core"
        if section.questions or (section.figure and section.figure["practice"]):
            return "practice"
        return "deeper" if self._core else ""

    def minutes(self, *sections: Section) -> float:
        total = 0.0
        for section in (one for one in sections if self.kind(one) != "reference"):
            words = re.findall(r"\S*\w\S*", _UNREAD.sub(" ", section.prose.read_text(encoding="utf-8-sig")))
            total += len(words) / _WORDS_A_MINUTE + _MINUTES_A_QUESTION * len(section.questions)
            total += section.figure["minutes"] if section.figure else 0
        return total

    def label(self, section: Section) -> Html | None:
        words = [_LABELS[self.kind(section)], self._time([section])]
        return tag("p", " · ".join(filter(None, words)), class_="signpost") if any(words) else None

    def timing(self, part: Part) -> Html | None:
        whole, core = self._time(part.sections), self._time(s for s in part.sections if s in self._core)
        words = f"About {whole} in all" + (f", or {core} on the core path." if core else ".")
        return tag("p", words, class_="signpost") if whole else None

    def onward(self, section: Section) -> Html | None:
        """From a core section to the next, where others stand between them."""
        if section not in self._core[:-1]:
            return None
        order, following = list(self._lesson.sections.values()), self._core[self._core.index(section) + 1]
        if order[order.index(section) + 1] is following:
            return None
        return tag("p", "The core path goes on at ", self._link(following.id), ".", class_="onward")

    def contents(self, parts: list[Part]) -> Html:
        def entry(section: Section) -> Html:
            cue = tag("span", " (core path)", class_="unseen") if section in self._core else None
            return tag("li", self._link(section.id, cue), class_=self.kind(section) or None)

        listed = (tag("li", self._link(part.id), tag("ol", *map(entry, part.sections))) for part in parts)
        return tag(
            "nav", tag("h2", "Contents"), self._about(), tag("ol", *listed), id="contents", aria_label="Contents"
        )

    def _about(self) -> Html | None:
        if not self._core:
            return None
        only = f"#{self._core[0].id}?only={','.join(section.id for section in self._core)}"
        return tag(
            "p",
            "Sections with a dot are the ",
            tag("b", "core path"),
            f", which takes about {self._time(self._core)}. ",
            "The others go deeper or give practice, and you can come back to them. ",
            tag("a", "Show only the core path", href=only),
            ".",
        )

    def _link(self, name: str, *more: Html | None) -> Html:
        return tag("a", self._titles[name], *more, href=f"#{name}")

    def _time(self, sections: Iterable[Section]) -> str:
        minutes = self.minutes(*sections)
        return counted(5 * round(minutes / 5) if minutes > 20 else max(round(minutes), 1), "minute") if minutes else ""
