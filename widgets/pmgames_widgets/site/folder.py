"""Writing the site. It replaces only what an earlier build wrote, and keeps a list for the next."""

import json
from contextlib import suppress
from pathlib import Path

from pmgames.errors import InputError
from pmgames.tables.files import write_whole
from pmgames_widgets.site.packs import Files

LIST = "pmgames-site.json"
HARMLESS = {"CNAME", "Thumbs.db", "desktop.ini"}


def written_before(folder: Path) -> set[str]:
    """Refuses a folder that holds somebody else's files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the site.")
    with suppress(OSError, ValueError, KeyError, TypeError):
        return {str(name) for name in json.loads((folder / LIST).read_bytes())["files"]}
    if any(not (file.name.startswith(".") or file.name in HARMLESS) for file in folder.glob("*")):
        raise InputError(f"{folder} holds files that pmgames site did not write. Name a new or empty folder.")
    return set()


def write_site(folder: Path, files: Files) -> None:
    before = written_before(folder)
    if theirs := [name for name in files if name not in before and files[name] and (folder / name).exists()]:
        raise InputError(f"{folder / theirs[0]} was not written by pmgames site, which needs that name. Move it.")

    def write(name: str, data: bytes) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)

    write(LIST, json.dumps({"files": sorted({*before, *files})}).encode())  # so that a broken build can be repeated
    for name, data in files.items():
        write(name, data)
    for name in before - set(files):
        if (folder / name).resolve().is_relative_to(folder.resolve()) and (folder / name).is_file():
            (folder / name).unlink()
    write(LIST, json.dumps({"files": sorted(files)}).encode())
