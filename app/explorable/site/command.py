"""The command line of both `python3 build.py` and `descent-explorable`."""

import argparse
import io
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from explorable.lesson import OURS
from explorable.site import development, lesson, serving
from explorable.site.building import build
from explorable.site.publishing import publish
from explorable.site.tools import IN_CHECKOUT, ROOT, BuildError

_PROGRAM = "python3 build.py" if Path(sys.argv[0]).name == "build.py" else "descent-explorable"
_DEVELOPMENT = development.COMMANDS if IN_CHECKOUT and (ROOT / "tests").is_dir() else {}


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)  # a console may lack a path's letters
    try:
        return _run(sys.argv[1:])
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in _DEVELOPMENT:
        return _DEVELOPMENT[arguments[0]](arguments[1:])
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.command == "new":
        if options.folder is None:
            parser.error("new needs a folder, such as: new my-lesson")
        lesson.start(options.folder, options.pages)
        print(f'Started a lesson in {options.folder}. See it with: {_PROGRAM} serve --watch --pages "{options.folder}"')
        return 0
    if options.folder:
        parser.error(f"to use the lesson in {options.folder}, put --pages before it")
    if options.watch and options.command != "serve":
        parser.error("--watch goes with serve")
    edits = serving.edits(options.pages) if options.watch else ()  # the first build may be long, and edits go on
    _build(options.pages, options.out)
    if options.command == "serve":
        _serve(options.pages, options.out, options.port, edits)
    return 0


def _parser() -> argparse.ArgumentParser:
    others = "".join(f"\n  {name:8}{command.__doc__}" for name, command in _DEVELOPMENT.items())
    parser = argparse.ArgumentParser(
        _PROGRAM,
        description="Build a lesson’s site, serve it, or start a lesson of your own.",
        epilog=others and f"for work on the project:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    dist = (ROOT if IN_CHECKOUT else Path()) / "dist"
    parser.add_argument("command", nargs="?", choices=["build", "serve", "new"], default="build", help="default: build")
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="for new: where to put the lesson’s copy")
    parser.add_argument("--pages", type=Path, default=OURS, metavar="DIR", help="the lesson (default: Descent’s own)")
    parser.add_argument("--out", type=Path, default=dist, metavar="DIR", help="where to write the site (default: dist)")
    parser.add_argument("--port", type=int, default=8000, help="the port to serve on (default: 8000)")
    parser.add_argument("--watch", action="store_true", help="while serving, rebuild after each edit")
    return parser


def _build(pages: Path, folder: Path) -> None:
    started = time.perf_counter()
    publish(build(pages), folder)
    print(f"Built {folder} in {time.perf_counter() - started:.1f} s.")


def _serve(pages: Path, folder: Path, port: int, edits: Iterable[None]) -> None:
    print(f"Serving at {serving.serve(folder, port).address} (Ctrl+C stops it).")
    for _ in edits:
        try:
            _build(pages, folder)
        except (BuildError, OSError) as error:
            print(f"{error}\nThe last good site is still being served.", file=sys.stderr)
    while True:
        time.sleep(3600)  # which Ctrl+C interrupts on Windows too
