"""The built wheel, installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.browser.harness import is_over, play_until, press
from tests.conftest import ROOT

PACKAGED = {"pmgames": "pmgames", "lessons": "pmgames/lessons", "widgets/pmgames_widgets": "pmgames_widgets"}
LITTER = shutil.ignore_patterns("__pycache__", ".*", "*.egg-info")


def python(*arguments, cwd, env=None):
    result = subprocess.run([sys.executable, *map(str, arguments)], cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the source, with its wheel in `dist` and installed in `site`."""
    folder = tmp_path_factory.mktemp("wheel")
    for name in PACKAGED:
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=LITTER)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    shutil.copytree(folder / "source", folder / "work")
    python("-m", "build", "--no-isolation", "--outdir", "dist", "work", cwd=folder)
    [wheel] = folder.glob("dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel, cwd=folder)
    return folder


def test_the_wheel_holds_every_file_of_two_packages_and_nothing_else(built):
    [wheel] = built.glob("dist/*.whl")
    expected = {
        f"{package}/{path.relative_to(built / 'source' / folder).as_posix()}"
        for folder, package in PACKAGED.items()
        for path in (built / "source" / folder).rglob("*")
        if path.is_file()
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


def test_it_serves_and_plays(built, own_server, visitors):
    server = own_server("--ready", 0, env={"PYTHONPATH": str(built / "site")})
    page = visitors.open(server.url + "mawc")
    press(page, "Start the game")
    play_until([page], lambda: is_over(page))
    assert "Traceback" not in server.output


def test_its_lessons_run_untouched(built, tmp_path):
    env = {**os.environ, "PYTHONPATH": str(built / "site")}
    where = python("-c", "import pmgames.lessons as a, pmgames_widgets as b; print(a, b)", cwd=tmp_path, env=env)
    assert where.count(repr(str(built / "site"))[1:-1]) == 2
    python("-m", "pmgames", "lessons", "course", cwd=tmp_path, env=env)
    assert " passed" in python("-m", "pytest", "--nbval", "--nbval-current-env", "-q", "course", cwd=tmp_path, env=env)
