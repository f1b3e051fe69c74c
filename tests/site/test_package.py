"""The project as pip installs it, in a new environment that is far from the checkout."""

import re
import subprocess
import sys
import zipfile

import pytest

from explorable.site.tools import files_in
from tests.support.project import copy_project, environment, run, write

pytestmark = [pytest.mark.timeout(300), pytest.mark.browser]  # neither is quick


def succeed(*command, folder):
    done = run(*command, folder=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(folder, *requirement):
    """The command of a new environment that holds this, and with it only NumPy."""
    succeed(sys.executable, "-m", "venv", "--without-pip", "clean", folder=folder)
    python = folder / "clean" / "bin" / "python"
    succeed(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *requirement, folder=folder)
    installed = {path.name.partition("-")[0] for path in folder.glob("clean/lib/*/site-packages/*.dist-info")}
    assert installed == {"descent_explorable", "numpy"}
    walk = "import descent as d; print(d.walk(d.Problem([165, 170, 175], [62, 68, 68], inputs='centred'), 0.02).passes)"
    assert succeed(python, "-c", walk, folder=folder) == "477\n"
    return python.with_name("descent-explorable")


def test_a_wheel_holds_just_the_sources_and_serves_a_new_lesson_when_read_only(site, tmp_path, new_reader):
    source = write(copy_project(tmp_path / "source"), {"pages/.part.md.swp": "", "descent/loop.py~": ""})
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Trial"]):
        succeed("git", *arguments, folder=source)
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}", folder=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    places = {"descent": "descent", "app/explorable": "explorable", "pages": "explorable/pages"}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == {
        f"{inside}/{path.relative_to(source / outside).as_posix()}"
        for outside, inside in places.items()
        for path in files_in(source / outside)
    }

    program = install(tmp_path, wheel)
    for path in tmp_path.glob("clean/lib/*/site-packages/explorable/**/*.*"):
        path.chmod(0o444)
    succeed(program, "new", "mine", folder=tmp_path)
    assert all(path.stat().st_mode & 0o200 for path in (tmp_path / "mine").rglob("*"))
    write(tmp_path, {"mine/p0_opening/part.md": "# My own"})

    command = [program, "serve", "--watch", "--pages", "mine", "--port", "0", "--out", "lesson"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            write(tmp_path, {"mine/p0_opening/part.md": "# Edited"})
            assert server.stdout.readline().startswith("Built")
            reader = new_reader(address)
            assert reader.open("dashboard?rate=0.05").value("passes") == 194
            assert reader.page.title() == "Edited"
            reader.page.close()
        finally:
            server.kill()
    assert (tmp_path / "lesson" / "descent.html").is_file()


def test_an_editable_install_builds_the_lesson_in_its_checkout(site, tmp_path):
    source = copy_project(tmp_path / "source")
    program = install(tmp_path, "--editable", source)
    write(source, {"pages/p0_opening/part.md": "# My own"})
    succeed(program, "--out", "lesson", folder=tmp_path)
    assert "<title>My own</title>" in (tmp_path / "lesson" / "index.html").read_text(encoding="utf-8")
