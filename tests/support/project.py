"""Copies of the project, and small lessons, that a test may edit and build."""

import gzip
import os
import re
import shutil
import subprocess

from explorable.site.tools import ROOT, cache_folder

# A figure with no kit, data set or model of ours.
WAVE = """
from explorable.kit import Axis, Figure, Number, Plot


class Wave(Figure):
    title = "A wave"
    height = Number(2, 0, 5, "Height")
    plot = Plot("The wave")

    def draw(self):
        self.plot.frame(Axis("x", 0, 2), Axis("y", 0, 5))
        self.plot.line("Wave", [0, 1, 2], [0, self.height, 0])
        self.show("area", "Area", self.height)
"""


def copy_project(folder):
    for name in ("descent", "app", "pages"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("build.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def examples(page, language):
    """The text of each of a Markdown page's fenced blocks in that language."""
    return [text for _, text in re.findall(rf"(?ms)^(```+){language}\n(.*?)^\1$", page.read_text(encoding="utf-8"))]


def asset(files, name):
    """The unzipped bytes of one of a built site's assets."""
    [content] = [content for path, content in files.items() if path.startswith(f"assets/{name}.")]
    content = gzip.decompress(content)
    if not content.startswith(b"brot"):
        return content
    script = "process.stdout.write(zlib.brotliDecompressSync(fs.readFileSync(0)))"
    return subprocess.run(["node", "-e", script], input=content[4:], capture_output=True, check=True).stdout


def environment(**changes):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return inherited | {"DESCENT_CACHE": str(cache_folder())} | changes


def run(*command, folder, **changes):
    return subprocess.run(command, cwd=folder, env=environment(**changes), capture_output=True, encoding="utf-8")
