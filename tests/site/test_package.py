import re
import subprocess
import sys
import zipfile

import pytest

from tests.support.project import copy_project, environment, run


def succeed(*command, folder):
    done = run(*command, folder=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(source):
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", folder=source)
    [path] = source.glob("*.whl")
    names = zipfile.ZipFile(path).namelist()
    assert {name.partition("/")[0] for name in names if ".dist-info" not in name} == {"descent", "explorable"}
    assert "descent/py.typed" in names
    return path


def git_url(source):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Trial"]):
        succeed("git", *arguments, folder=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [wheel, git_url])
def test_an_installed_copy_builds_and_serves_the_site(packaged, site, tmp_path, new_reader):
    requirement = packaged(copy_project(tmp_path / "source"))
    succeed(sys.executable, "-m", "venv", "clean", folder=tmp_path)
    programs = tmp_path / "clean" / "bin"
    succeed(programs / "pip", "install", requirement, folder=tmp_path)
    assert re.findall(r"(?m)^[\w-]+", succeed(programs / "pip", "freeze", folder=tmp_path)) == [
        "descent-explorable",
        "numpy",
    ]
    walk = "import descent as d; print(d.walk(d.Problem([165, 170, 175], [62, 68, 68], inputs='centred'), 0.02).passes)"
    assert succeed(programs / "python", "-c", walk, folder=tmp_path) == "477\n"

    command = [programs / "descent-explorable", "serve", "--port", "0", "--out", "lesson"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            reader = new_reader(address)
            assert reader.open("dashboard?rate=0.05").value("passes") == 194
            reader.page.close()
        finally:
            server.kill()
    assert (tmp_path / "lesson" / "descent.html").is_file()
