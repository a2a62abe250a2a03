"""Handing out the lessons."""

from importlib.resources import files
from pathlib import Path

from pmgames.errors import InputError
from pmgames.tables.files import write_whole

LESSONS = Path(str(files("pmgames.lessons")))


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Return the names copied, and those left as the user has them."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        if (folder / lesson.name).exists():
            kept.append(lesson.name)
        else:
            write_whole(folder / lesson.name, lesson.read_bytes())
            copied.append(lesson.name)
    return copied, kept
