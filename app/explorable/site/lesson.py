"""Reads a lesson's folder: its lesson.toml, its parts and their sections. docs/lessons.md gives the layout."""

import re
import secrets
import shutil
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explorable.lesson import OURS
from explorable.lesson import PACKAGE as LESSON
from explorable.site.interpreter import Interpreter
from explorable.site.tools import PACKAGE, BuildError, digest, files_in

_SOURCES = (".md", ".py", ".css", ".toml", ".json")
_DEFAULTS: dict[str, Any] = {
    "title": "",
    "description": "",
    "language": "en-GB",
    "storage": "",
    "macros": {},
    "core": [],
    "reference": [],
}
_KINDS: dict[type, str] = {
    str: "text, in quotes",
    dict: "a table of formulas, in quotes",
    list: "a list of sections’ ids, in quotes",
}


@dataclass
class Section:
    """`30-some-idea.md` is the section "some-idea". Its Python, if it has any, is `some_idea.py`."""

    prose: Path
    results: dict[str, Any] = field(default_factory=dict)
    figure: dict[str, Any] | None = None
    questions: dict[str, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.prose.stem.partition("-")[2]

    @property
    def number(self) -> int:
        return int(self.prose.stem.partition("-")[0])

    @property
    def code(self) -> Path:
        return self.prose.with_name(self.id.replace("-", "_") + ".py")

    @property
    def module(self) -> str:
        return f"{LESSON}.{self.code.parent.name}.{self.code.stem}"

    def run(self, python: Interpreter) -> None:
        if not self.code.is_file():
            return
        try:
            done = python.recall(self.module, "explorable.site.inside.sections.prerender", self.id, self.module)
        except BuildError as error:
            raise BuildError(f"Could not run {self.code}:\n{error}") from None
        self.results, self.figure, self.questions = done["results"], done.get("figure"), done["questions"]


@dataclass
class Part:
    """`p4_some_topic/` is the part "some-topic". Its `part.md` has its heading and opening words."""

    folder: Path
    sections: list[Section]

    @property
    def id(self) -> str:
        return self.folder.name.partition("_")[2].replace("_", "-")

    @property
    def number(self) -> int:
        return int(re.findall(r"\d+", self.folder.name)[0])


class Lesson:
    def __init__(self, folder: Path = OURS) -> None:
        self.folder = folder.resolve()
        self.parts = find_parts(self.folder)
        self.sections = {section.id: section for part in self.parts for section in part.sections}
        _check_ids(self.parts)
        _check_encodings(self.folder)
        settings = _settings(toml := self.folder / "lesson.toml")
        self.title, self.description = settings["title"], settings["description"]
        self.language, self.macros, self._storage = settings["language"], settings["macros"], settings["storage"]
        self.core, self.reference = settings["core"], settings["reference"]
        if absent := [name for name in (*self.core, *self.reference) if name not in self.sections]:
            print(f"{toml}: these are not sections, so they are ignored: {', '.join(absent)}.", file=sys.stderr)
        self.styles = find_styles(self.folder)

    def storage(self, title: str) -> str:
        """The name under which browsers keep its readers' work."""
        return str(self._storage or f"lesson-{digest(title)}")


def find_parts(folder: Path = OURS) -> list[Part]:
    if not folder.is_dir():
        raise BuildError(f"There is no folder {folder}.")
    parts = []
    for place in folder.glob("[!.]*"):
        named = re.fullmatch(r"p\d+[a-z]*_[\w-]+", place.name)
        opened = (place / "part.md").is_file()
        files = [path for path in place.glob("[!.]*.md") if path.name != "part.md"]
        if named and opened:
            parts.append(Part(place, sorted(map(_section, files), key=lambda one: (one.number, one.prose))))
        elif opened:
            raise BuildError(f"{place} should be named like p4_some_topic.")
        elif named and files:
            raise BuildError(f"{place} needs a part.md, with the part’s heading.")
    if not parts:
        raise BuildError(f"There is no lesson in {folder}: it needs a folder such as p1_start, with a part.md.")
    return sorted(parts, key=lambda part: (part.number, part.folder))


def find_styles(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.suffix == ".css"]


def _section(prose: Path) -> Section:
    if not re.fullmatch(r"\d+-[a-z][a-z0-9-]*", prose.stem):
        raise BuildError(f"{prose} should be named like 30-some-idea.md.")
    section = Section(prose)
    for misnamed in (prose.with_suffix(".py"), prose.with_name(f"{section.id}.py")):
        if misnamed.exists() and not section.code.exists():
            raise BuildError(f"{misnamed} should be named {section.code.name}.")
    return section


def _check_ids(parts: list[Part]) -> None:
    markup = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / "web").rglob("*.html"))
    owners: dict[str, object] = dict.fromkeys(["contents", *re.findall(r' id="([^"]+)"', markup)], "the page itself")
    for part in parts:
        for name, path in [(part.id, part.folder), *((section.id, section.prose) for section in part.sections)]:
            if (owner := owners.setdefault(name, path)) != path:
                raise BuildError(f"{path} needs another name: the id {name} is taken by {owner}.")


def _check_encodings(folder: Path) -> None:
    for path in files_in(folder):
        if path.suffix in _SOURCES and not path.is_relative_to(folder / "data"):
            try:
                path.read_text(encoding="utf-8")
            except UnicodeDecodeError:
                raise BuildError(f"{path} must be saved as UTF-8.") from None


def _settings(path: Path) -> dict[str, Any]:
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{path}: {error}") from None
    for key, value in given.items():
        if key not in _DEFAULTS:
            raise BuildError(f"{path}: {key} is not a setting. They are: {', '.join(_DEFAULTS)}.")
        inner = value.values() if isinstance(value, dict) else value
        if type(value) is not type(_DEFAULTS[key]) or not all(isinstance(item, str) for item in inner):
            raise BuildError(f"{path}: {key} must be {_KINDS[type(_DEFAULTS[key])]}.")
    settings = _DEFAULTS | given
    if strays := sorted(settings["macros"].keys() & _DEFAULTS):
        raise BuildError(f"{path}: {strays[0]} must come before [macros], which takes in every line below it.")
    if not re.fullmatch(r"[\w-]*", settings["storage"]):
        raise BuildError(f"{path}: storage may hold only letters, digits, - and _.")
    return settings


def start(folder: Path, source: Path = OURS) -> None:
    """Copy a lesson, under a storage name of its own, so that the two never share a reader's work."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f"{folder} is already there, and is not an empty folder.")
    source = Lesson(source).folder
    for path in files_in(source):
        target = folder / path.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)  # not its mode: an installed copy may be read-only
    toml, named = folder / "lesson.toml", f'storage = "lesson-{secrets.token_hex(4)}"'
    text = toml.read_text(encoding="utf-8-sig") if toml.exists() else ""
    text, replaced = re.subn(r"(?m)^ *storage *=.*", named, text)
    toml.write_text(text if replaced else f"{named}\n{text}", encoding="utf-8")
