"""What a game's record teaches. Each game has one module here, with a function `debrief(match)`."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol

from pmgames.core import Match
from pmgames.errors import InputError
from pmgames.games import replay
from pmgames.tables.files import File

__all__ = ["debrief"]

MODULES = {
    "float": "float_game",
    "mawc": "mawc",
    "snafu": "snafu",
}
"""Each game's name, and its module here."""


class Debrief(Protocol):
    """What every game's debrief can do. Each has figures of its own besides."""

    def to_json(self) -> Mapping[str, Any]: ...

    def summary(self) -> Sequence[str]:
        """The findings, as lines of plain words."""

    def tables(self) -> Sequence[tuple[Sequence[str], Sequence[Sequence[object]]]]:
        """Each a header and its rows."""

    def _repr_html_(self) -> str: ...


def debrief(game: Match | File) -> Debrief:
    """Debrief a match, or the record saved in a file."""
    match = game if isinstance(game, Match) else replay(game)
    if match.game.name not in MODULES:
        raise InputError(f"{match.game.title} has no debrief.")
    result: Debrief = import_module(f"{__name__}.{MODULES[match.game.name]}").debrief(match)
    return result
