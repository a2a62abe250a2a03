"""All of a class's games side by side, known only by their numbers, with questions to discuss."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from importlib import import_module
from typing import NamedTuple

from pmgames.core import Match
from pmgames.debrief.rewind import unnamed
from pmgames.display import NO_MATHS, Table, html_table, listed
from pmgames.errors import InputError

__all__ = ["compare"]

MODULES = {"float": "classes_float", "mawc": "classes_mawc", "snafu": "classes_snafu"}
"""Each game's module has `compare(matches, progress)`. Any other game is compared by its standings alone."""

Progress = Callable[[int, int], None]
"""Told how much of the work is done, and how much there is."""


class Question(NamedTuple):
    text: str
    game: int | None = None
    """The number of the game that it is about, from 1."""
    move: int = 0
    """The point of that game to look at."""


class Figure(NamedTuple):
    title: str
    svg: str
    note: str


@dataclass(frozen=True, repr=False)
class ClassDebrief:
    findings: Sequence[str]
    figures: Sequence[Figure]
    questions: Sequence[Question]
    games: Table
    """A row for each game, which starts with its number."""
    tables: Sequence[Table] = ()

    def __repr__(self) -> str:
        return f"<Class debrief: {' '.join(self.findings)}>"

    def _repr_html_(self) -> str:
        parts = [
            f"<p>{escape(' '.join(self.findings))}</p>",
            *(f"<p><b>{escape(title)}</b></p>{svg}<p>{escape(note)}</p>" for title, svg, note in self.figures),
            f"<ol>{''.join(f'<li>{escape(question.text)}</li>' for question in self.questions)}</ol>",
            *(html_table(header, rows) for header, rows in (*self.tables, self.games)),
        ]
        return f'<div class="{NO_MATHS}">{"".join(parts)}</div>'


def compare(matches: Sequence[Match], progress: Progress | None = None) -> ClassDebrief:
    """Compare games of one kind, finished or not. They are numbered from 1 in the order given.

    `progress` is told how much is done, and how much there is.
    """
    if not matches:
        raise InputError("There are no games to compare.")
    if len(titles := dict.fromkeys(match.game.title for match in matches)) > 1:
        raise InputError(f"These are games of {listed(titles)}. Compare one kind at a time.")
    first = matches[0]
    for number, match in enumerate(matches, 1):
        if (match.content, match.settings, len(match.players)) != (first.content, first.settings, len(first.players)):
            raise InputError(f"Game {number} has other cards, settings or seats than game 1. Compare like with like.")
    games = [unnamed(match) for match in matches]
    if first.game.name not in MODULES:
        rows: list[list[object]] = [[number, match.status()] for number, match in enumerate(games, 1)]
        return ClassDebrief([how_many_finished(games)], [], [], (["Game", "Result"], rows))
    module = import_module(f"{__package__}.{MODULES[first.game.name]}")
    result: ClassDebrief = module.compare(games, progress or (lambda done, total: None))
    return result


def how_many_finished(matches: Sequence[Match]) -> str:
    return f"Games finished: {sum(match.over for match in matches)} of {len(matches)}."
