"""The commands for work on the project. Each runs in an environment that it sets up for itself."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from explorable.lesson import OURS
from explorable.site import pins
from explorable.site.building import build
from explorable.site.publishing import publish
from explorable.site.tools import ROOT, cache_folder, cached, digest, run

_REQUIREMENTS = ROOT / "tests" / "requirements.txt"
_TOOLS = ROOT / "tests" / "tools"
_BIOME = _TOOLS / "biome-settings.json"  # under its usual name, Biome would want it at the top level


def environment() -> Path:
    """The Python of a virtual environment that has the test tools."""
    folder = cache_folder() / "environment" / digest(_REQUIREMENTS, sys.version)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (folder / "complete").exists():
        print("Installing the test tools with pip…", flush=True)
        run([sys.executable, "-m", "venv", "--clear", folder], "make a virtual environment")
        run([python, "-m", "pip", "install", "-r", _REQUIREMENTS], "install the test tools")
        (folder / "complete").touch()
    return python


def script_tools() -> Path:
    return pins.node_modules(_TOOLS, "the tools that check the scripts")


def _python(*arguments: str | Path, **variables: str) -> int:
    variables = os.environ | variables | {"PYTHONPATH": str(ROOT / "app")}
    return subprocess.call([environment(), "-m", *arguments], cwd=ROOT, env=variables)


def _node(program: str, *arguments: str | Path) -> int:
    return subprocess.call([pins.node(), script_tools() / program, *arguments], cwd=ROOT)


def _test(arguments: list[str]) -> int:
    """Run the tests, given any of pytest's arguments. Two workers share them, unless paths are named."""
    named = any((ROOT / argument.partition("::")[0]).exists() for argument in arguments)
    return _python("pytest", "-n", "0" if named else "2", *arguments, OPENBLAS_NUM_THREADS="1")  # idle ones spin


def _check(arguments: list[str]) -> int:
    """Check lint, format and types."""
    parser = argparse.ArgumentParser("python3 build.py check", description=_check.__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files and folders (default: everything)")
    parser.add_argument("--fix", action="store_true", help="mend whatever can be mended")
    options = parser.parse_intermixed_args(arguments)
    if missing := [path for path in options.paths if not path.exists()]:
        parser.error(f"there is no {missing[0]}")
    fix, places = options.fix, [path.resolve() for path in options.paths]
    places = places or [ROOT / name for name in ("app", "descent", "pages", "tests", "build.py")]
    files = [path for place in places for path in (place, *place.rglob("*"))]
    failures = [_python("tests.support.typings", *(["--fix"] if fix else []))]
    if scripts := [path for path in files if path.suffix in (".mjs", ".js")]:
        flags = [f"--config-path={_BIOME}", "--error-on-warnings", *(["--write"] if fix else [])]
        failures.append(_node("@biomejs/biome/bin/biome", "check", *flags, *scripts))
        failures.append(_node("typescript/bin/tsc", "--project", _typescript_project()))
    if programs := [path for path in files if path.suffix == ".py"]:
        failures.append(_python("ruff", "check", *(["--fix"] if fix else []), *programs))
        failures.append(_python("ruff", "format", *([] if fix else ["--check"]), *programs))
        failures.append(_python("mypy"))
    return int(any(failures))


def _typescript_project() -> Path:
    """Our settings, with the places in the cache where the packages are."""
    places = {"paths": {"*": [f"{pins.node_modules()}/*"]}, "typeRoots": [f"{script_tools()}/@types"]}
    project = json.dumps({"extends": str(_TOOLS / "tsconfig.json"), "compilerOptions": places})
    return cached("typescript", f"{digest(project)}.json", lambda path: path.write_text(project))


def _bench(arguments: list[str]) -> int:
    """Measure speed and memory."""
    return _python("tests.benchmarks", *arguments)


def _look(arguments: list[str]) -> int:
    """Take screenshots of figures."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--pages", type=Path, default=OURS)
    options, rest = parser.parse_known_args(arguments)
    publish(build(options.pages), ROOT / "dist")
    return _python("tests.support.look", *rest)


COMMANDS: dict[str, Callable[[list[str]], int]] = {"test": _test, "check": _check, "bench": _bench, "look": _look}
