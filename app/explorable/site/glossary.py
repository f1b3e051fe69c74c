"""The glossary. Each term is defined in the section that teaches it, and every marked use links to its entry."""

import re
from dataclasses import dataclass
from html import unescape

from explorable.markup import Html, join, tag

_DEFINITION = re.compile(r"(?ms)^(\S[^:\n]*): (.*?)(?=^\S|\Z)")
# A use is marked as a term, or is in bold. One inside a link or a control is left alone.
_USE = re.compile(
    r'<(a|label|button|figure)\b.*?</\1>|<span class="term">([^<]*)</span>|<strong>([^<]*)</strong>', re.S
)


@dataclass(frozen=True)
class Entry:
    names: list[str]  # the term, then its other names
    meaning: Html
    section: str

    @property
    def id(self) -> str:
        return "term-" + re.sub(r"\W+", "-", self.names[0].lower())


def definitions(text: str) -> list[tuple[list[str], str]]:
    """The lines of a `terms` block: "term, other name: meaning", which may go on in indented lines."""
    found = [([name.strip() for name in names.split(",")], meaning) for names, meaning in _DEFINITION.findall(text)]
    if len(found) != len(re.findall(r"(?m)^\S", text)):
        raise ValueError("each line of a ```terms block must be “term, other name: meaning”, or be indented.")
    return found


class Glossary:
    place = Html("<!--glossary-->")

    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}  # by each of its names
        self.undefined: set[str] = set()

    def add(self, entry: Entry) -> None:
        for name in entry.names:
            if (first := self._entries.setdefault(name.lower(), entry)) is not entry:
                raise ValueError(f"the term “{name}” is already defined in {first.section}.")

    def finish(self, page: str, titles: dict[str, Html]) -> str:
        """Link the uses and write the list. A lesson with no place for the list keeps its terms as plain text."""
        if self.place not in page:
            return page
        rows = []
        for name, entry in sorted(self._entries.items()):
            if name == entry.names[0].lower():
                rows.append(self._listed(entry, titles[entry.section]))
            elif not set(name.split()) & set(entry.names[0].lower().split()) and name[:3] != entry.names[0][:3].lower():
                rows.append(self._pointer(name, entry))  # a name that nobody would look for beside the first
        listed = tag("dl", *rows, class_="glossary")
        return _USE.sub(self._linked, page).replace(self.place, listed)

    def _linked(self, use: re.Match[str]) -> str:
        words = use[2] or use[3] or ""
        name = " ".join(unescape(words).lower().split())
        forms = (name, name.removesuffix("s"), name.removesuffix("es"))
        entry = next((self._entries[form] for form in forms if form in self._entries), None)
        if entry is None:
            if use[2]:
                self.undefined.add(name)
            return use[0]
        link = tag("a", Html(words), href=f"#{entry.id}", class_="term")
        return tag("strong", link) if use[3] else link

    def _pointer(self, name: str, entry: Entry) -> Html:
        [written] = (one for one in entry.names if one.lower() == name)
        link = tag("a", entry.names[0], href=f"#{entry.id}", class_="term")
        return tag("div", tag("dt", written), tag("dd", "See ", link, "."))

    def _listed(self, entry: Entry, title: Html) -> Html:
        term, *others = entry.names
        also = tag("span", f" (also {', '.join(others)})", class_="also") if others else None
        taught = join([" See ", tag("a", title, href=f"#{entry.section}"), "" if title.endswith(("?", "!")) else "."])
        return tag("div", tag("dt", term, also), tag("dd", entry.meaning, taught), id=entry.id)
