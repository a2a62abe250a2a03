"""What differs on other computers, by imitation: Windows's folders, and a system that has no Typst."""

import os
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from pmgames.classroom import Store
from pmgames.cli import folders, main
from tests.conftest import ROOT


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """A user's folder on Windows. The result is its AppData\\Local."""
    local = tmp_path / "AppData" / "Local"
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: local / name)
    return local


def store_in(folder, modified=0):
    Store(folder).close()
    os.utime(folder / "pmgames.sqlite", (modified, modified))
    return folder


def private(local, version):
    return local / f"Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0/LocalCache/Local/pmgames"


def test_a_new_store_on_windows_is_outside_appdata(windows, tmp_path):
    (windows / "pmgames").mkdir(parents=True)
    assert folders.default_data_folder() == tmp_path / "pmgames-data"


def test_a_store_in_appdata_is_used_until_it_is_copied_out(windows, tmp_path):
    old = store_in(windows / "pmgames")
    assert folders.default_data_folder() == old
    assert store_in(tmp_path / "pmgames-data") == folders.default_data_folder()


def test_the_latest_store_that_another_python_hid_is_found(windows):
    store_in(private(windows, "3.11"), modified=1_000_000)
    latest = store_in(private(windows, "3.12"), modified=3_000_000)
    store_in(private(windows, "3.13"), modified=2_000_000)
    assert folders.default_data_folder() == latest


@pytest.mark.parametrize(
    ("system", "machine", "wanted"), [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)]
)
def test_typst_is_installed_wherever_it_has_a_wheel(system, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (typst,) = (Requirement(line) for line in project["dependencies"] if line.startswith("typst"))
    assert typst.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted


def test_printing_without_typst_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.setattr("sys.argv", ["pmgames", "print", "float", "--output", str(tmp_path / "kit.pdf")])
    with pytest.raises(SystemExit, match=r"needs Typst.*Windows on ARM"):
        main()
    assert not list(tmp_path.iterdir())
