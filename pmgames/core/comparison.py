"""What a comparison of a class's games holds. Games are known only by their numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pmgames.core.match import Match
from pmgames.display import Block, Shown, Table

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
class ClassDebrief(Shown):
    findings: Sequence[str]
    figures: Sequence[Figure]
    questions: Sequence[Question]
    games: Table
    """A row for each game, which starts with its number."""
    tables: Sequence[Table] = ()

    def __repr__(self) -> str:
        return f"<Class debrief: {' '.join(self.findings)}>"

    def blocks(self) -> Iterator[Block]:
        yield " ".join(self.findings)
        for figure in self.figures:
            yield from figure
        yield from (f"{number}. {question.text}" for number, question in enumerate(self.questions, 1))
        yield from (*self.tables, self.games)


def how_many_finished(matches: Sequence[Match]) -> str:
    return f"Games finished: {sum(match.over for match in matches)} of {len(matches)}."
