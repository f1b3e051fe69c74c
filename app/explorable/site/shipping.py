"""Sorts Python's files into packs, by when they are needed.

`start` and `lesson` hold what is read before the first figure is live. The rest is fetched when it is imported.
"""

import base64
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from explorable.lesson import PACKAGE as LESSON
from explorable.live import cutting, pruning, trimming
from explorable.runtime.packs import INDEX
from explorable.site import packs
from explorable.site.interpreter import Interpreter
from explorable.site.lesson import Lesson
from explorable.site.packs import module_of
from explorable.site.tools import CORE, PACKAGE, cached_json, digest, files_in

_PAGES = LESSON.replace(".", "/")
_WORTH_A_PACK = 100_000  # bytes of a package that our code is not seen to import; smaller ones share `library`


class Shipment:
    def __init__(self, lesson: Lesson, python: Interpreter) -> None:
        self._lesson, self._python = lesson, python
        self._files = packs.unpack((packs.libraries() / "bytecode").read_bytes())
        self._imports = json.loads((packs.libraries() / "imports.json").read_bytes())
        self._later: set[str] = set()  # what our code imports inside a function
        self._waiting: set[str] = set()  # the modules that are not there at the start
        # This has to be the interpreter's first call.
        modules = [section.module for section in lesson.sections.values() if section.code.is_file()]
        self._stages = python.recall("", "explorable.site.inside.tracing.files_for_start", modules)
        self._own = set(self._compile_own())
        self.index: dict[str, tuple[str, ...]] = {}  # the packs that each module and data file needs, once sorted

    def packs(self, taken: Collection[str]) -> dict[str, bytes]:
        """Each pack, under a name that is not `taken` by another asset."""
        started, drawn, first = self._read_at_start()
        contents: dict[str, dict[str, bytes]] = defaultdict(dict, start={}, lesson={})
        rest = {}
        for path, content in self._files.items():
            if path in started and path.endswith(".pyc") and module_of(path) not in self._own:
                contents["start"][path] = content  # a return visit's memory image has imported all of these
            elif path in (drawn if path.startswith(packs.ONLY_IF_READ) else first):
                contents["lesson"][path] = b"" if path.startswith(trimming.ONLY_LOOKED_FOR) else content
            elif not path.startswith(packs.ONLY_IF_READ):
                rest[path] = content

        self._waiting = {module_of(path) for path in rest if path.endswith((".pyc", ".so"))}
        homes = self._homes(rest)
        for path, content in rest.items():
            contents[homes.get(module_of(path), "library")][path] = content
        for module in sorted(self._waiting):
            self.index[module] = tuple(sorted({homes[name] for name in self._needs([module])}))
        for file in files_in(self._lesson.folder / "data"):
            if file.suffix not in (".md", ".py"):
                name, place = _pack_name(file.stem), file.relative_to(self._lesson.folder).as_posix()
                name += "-data" * (name in {*taken, *contents, "extensions", "outline"})
                contents[name][f"{_PAGES}/{place}"] = file.read_bytes()
                self.index[place] = (name,)
        groups = defaultdict(list)
        for name, needed in self.index.items():
            groups[needed].append(name)
        contents["lesson"][INDEX.name] = json.dumps(list(groups.items()), separators=(",", ":")).encode()
        extensions = (packs.libraries() / "extensions").read_bytes()
        return {name: packs.pack(files) for name, files in contents.items()} | {"extensions": extensions}

    def _homes(self, files: dict[str, bytes]) -> dict[str, str]:
        """Each waiting module's pack. The lesson's go by part, and the others with the first demand for them."""
        homes = {name: _pack_name("part", name.split(".")[2]) for name in self._waiting if name.startswith(LESSON)}
        sizes: Counter[str] = Counter()
        for path, content in files.items():
            sizes[self._outermost(module_of(path))] += len(content)
        imported = {self._module(name) for module in self._own for name in self._imports[module]}
        demands = {self._module(name) for name in self._later} | (self._own - imported)
        demands |= {package for package, size in sizes.items() if size > _WORTH_A_PACK and "." in package}
        # The smallest demand goes first, so that none has to fetch a larger one's pack for the sake of a module.
        needs = {demand: self._needs([demand]) - homes.keys() for demand in demands}
        weights = Counter({module_of(path): len(content) for path, content in files.items()})
        for demand in sorted(needs, key=lambda name: (sum(weights[one] for one in needs[name]), name)):
            if new := needs[demand] - homes.keys():
                homes |= dict.fromkeys(new, _pack_name("code", max(sorted(new), key=weights.__getitem__)))
        left: Counter[str] = Counter()
        for module in self._waiting - homes.keys():
            left[module.partition(".")[0]] += weights[module]
        for module in self._waiting - homes.keys():
            top = module.partition(".")[0]
            homes[module] = _pack_name("code", top) if left[top] > _WORTH_A_PACK else "library"
        return homes

    def _outermost(self, module: str) -> str:
        return next((name for name in _ancestry(module) if name in self._waiting), module)

    def _module(self, name: str) -> str:
        """What `from a import b` names: the module a.b if there is one, and otherwise a."""
        return name if name in self._waiting or name in self._own else name.rpartition(".")[0]

    def _needs(self, modules: Iterable[str]) -> set[str]:
        """The waiting modules that are imported along with these."""
        found: set[str] = set()
        queue = list(modules)
        for module in queue:
            for name in self._waiting.intersection(_ancestry(module)) - found:
                found.add(name)
                queue += self._imports.get(name, ())
        return found

    def _read_at_start(self) -> list[set[str]]:
        always = {path for path in self._files if path.startswith(trimming.ONLY_LOOKED_FOR)}
        always |= {"sitecustomize.pyc", f"{_PAGES}/__init__.pyc"}
        stages = [{_shipped_name(path) for path in stage} for stage in self._stages]
        return [stages[0], stages[1] | always, stages[2] | always]

    def _compile_own(self) -> Iterator[str]:
        sources = {f"{_PAGES}/__init__.py": ""} | {name: path.read_text("utf-8-sig") for name, path in self._sources()}
        for name in list(sources):  # a folder with no __init__.py needs one here, to be asked for by name
            sources.setdefault(f"{name.rpartition('/')[0]}/__init__.py", "")
        sources["sitecustomize.py"] = sources.pop("explorable/runtime/sitecustomize.py")
        for name, source in sources.items():
            code, imports = self._compiled(name, source)
            self._files[f"{name}c"] = base64.b64decode(code)
            self._imports[module_of(f"{name}c")] = [imported for imported, at_once in imports if at_once]
            self._later |= {imported for imported, at_once in imports if not at_once}
            yield module_of(f"{name}c")

    def _compiled(self, name: str, source: str) -> tuple[str, list[tuple[str, bool]]]:
        function = "explorable.site.inside.imports.compile_with_imports"
        key = digest(packs.libraries().name, name, source)
        return tuple(cached_json("bytecode", key, lambda: self._python.call(function, name, source)))

    def _sources(self) -> Iterator[tuple[str, Path]]:
        build_only = (
            PACKAGE / "site",
            PACKAGE / "pages",
            PACKAGE / "live" / "component",
            *(Path(str(m.__file__)) for m in (cutting, pruning, trimming)),
        )
        for package, folder in (("descent", CORE), ("explorable", PACKAGE), (_PAGES, self._lesson.folder)):
            for path in files_in(folder):
                if path.suffix == ".py" and not (folder == PACKAGE and any(map(path.is_relative_to, build_only))):
                    yield f"{package}/{path.relative_to(folder).as_posix()}", path


def _pack_name(*words: str) -> str:
    return re.sub(r"\W", "-", "-".join(words).replace("explorable.", ""), flags=re.ASCII)


def _shipped_name(path: str) -> str:
    return re.sub(r"\.py$", ".pyc", re.sub("^/lesson", _PAGES, path).removeprefix("/library/"))


def _ancestry(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: k + 1]) for k in range(len(parts))]
