"""The lessons' questions: a TOML file a lesson, kept out of the notebooks so that no answer is in sight."""

import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import msgspec

from pmgames.errors import InputError
from pmgames.exercises.asking import Question

FOLDER = Path(__file__).with_name("questions")


@cache
def questions() -> dict[str, Question]:
    found: dict[str, Question] = {}
    for file in sorted(FOLDER.glob("*.toml")):
        entries = tomllib.loads(file.read_text(encoding="utf-8"))
        tables = entries.pop("tables", {})
        for name, entry in entries.items():
            found[name] = msgspec.convert(entry | {"table": tables.get(entry.get("table"), "")}, Question)
    return found


def question(name: str) -> Question:
    """A lesson's question, by the name that its notebook uses."""
    if name not in questions():
        near = "".join(f" Did you mean {other!r}?" for other in get_close_matches(str(name), questions(), 1))
        raise InputError(f"There is no question called {name!r}.{near}")
    return questions()[name]
