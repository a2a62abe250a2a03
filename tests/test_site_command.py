"""`pmgames site` where it needs no download. tests/browser/test_site.py builds it and plays."""

import json

import pytest

from pmgames.errors import InputError
from pmgames_widgets.site import site
from pmgames_widgets.site.folder import LIST, write_site
from pmgames_widgets.site.runtime import FILES


@pytest.fixture(autouse=True)
def no_tools(tmp_path, monkeypatch):
    monkeypatch.setenv("PMGAMES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")


def test_without_npm_it_says_how_to_get_it_and_writes_nothing(tmp_path):
    with pytest.raises(InputError, match=r"npm is needed.*Install Node.*--pyodide PATH"):
        site(tmp_path / "public")
    assert not (tmp_path / "public").exists()


def test_it_names_a_path_that_is_not_the_pyodide_that_it_needs(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for path, words in (("nowhere", "does not exist"), ("notes.txt", "is not Pyodide"), (".", "is not Pyodide")):
        with pytest.raises(InputError, match=words):
            site(tmp_path / "public", pyodide=tmp_path / path)
    for name in FILES:
        (tmp_path / name).write_text(json.dumps({"info": {"abi_version": "2024_0", "python": "3.12.7"}}))
    with pytest.raises(InputError, match=r"for Python 3\.12\.7"):
        site(tmp_path / "public", pyodide=tmp_path)


def test_it_refuses_somebody_elses_folder(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_building_again_replaces_only_its_own_files(tmp_path):
    folder = tmp_path / "public"
    write_site(folder, {"index.html": b"1", "packs/old.bin": b"1"})
    (folder / "syllabus.html").write_text("mine")
    write_site(folder, {"index.html": b"2", "packs/new.bin": b"2"})
    assert {file.name for file in folder.rglob("*.*")} == {LIST, "index.html", "new.bin", "syllabus.html"}
    with pytest.raises(InputError, match=r"syllabus\.html was not written by"):
        write_site(folder, {"syllabus.html": b"ours"})


def test_faulty_cards_and_lessons_are_named_before_anything_is_fetched(tmp_path):
    (tmp_path / "cards.toml").write_text('title = "Ours"')
    with pytest.raises(InputError, match=r"cards\.toml does not say which"):
        site(tmp_path / "public", content=[tmp_path / "cards.toml"])
    with pytest.raises(InputError, match="holds no notebook"):
        site(tmp_path / "public", lessons=tmp_path)
    (tmp_path / "cranes.ipynb").write_text('{"cells": []}')
    with pytest.raises(InputError, match=r"cranes\.ipynb is not a lesson"):
        site(tmp_path / "public", lessons=tmp_path)
