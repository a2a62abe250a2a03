"""One survey's answers, still as text, and what was left out on the way."""

from dataclasses import dataclass
from typing import NamedTuple

from pmgames.display import count


class Column(NamedTuple):
    header: str  # as in the file
    text: str  # the statement alone
    answers: tuple[str, ...]  # one for each respondent; empty if skipped
    aside: str = ""  # why it is no question, if the layout tells
    name: str = ""  # Qualtrics' own name for it, such as Q1


class LeftOut(NamedTuple):
    survey: str  # "Start" or "End"
    what: str  # "row", "column", "answer" or "sheet"
    where: str
    reason: str


@dataclass(frozen=True, slots=True, repr=False)
class Survey:
    """The responses in one export. Its length is the number of respondents."""

    name: str
    layout: str
    rows: tuple[int, ...]  # each respondent's row in the file
    columns: tuple[Column, ...]
    title: str = ""
    left_out: tuple[tuple[str, str, str], ...] = ()  # what, where, why
    warnings: tuple[str, ...] = ()
    private: bool = False  # from our own forms: no code or row is ever shown

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Survey {self.name!r} ({self.layout}): {count(len(self), 'respondent')}>"
