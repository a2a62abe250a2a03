"""How big a survey may be."""

from collections.abc import Iterable

from pmgames.errors import InputError
from pmgames.survey.responses import Column

MOST_RESPONDENTS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 5_000_000
MOST_DIFFERENT = 250_000  # each different answer to each question has to be read, and may be reported


def check_size(name: str, respondents: int, columns: int) -> None:
    if respondents > MOST_RESPONDENTS or columns > MOST_COLUMNS or respondents * columns > MOST_CELLS:
        raise too_big(name)


def check_variety(name: str, columns: Iterable[Column]) -> None:
    if sum(len(set(column.answers)) for column in columns if not column.aside) > MOST_DIFFERENT:
        raise InputError(
            f"{name} is too big: the limit is {MOST_DIFFERENT:,} different answers, counted question by question. "
            "Delete some columns of written answers."
        )


def too_big(name: str) -> InputError:
    return InputError(
        f"{name} is too big: the limit is {MOST_RESPONDENTS:,} responses, {MOST_COLUMNS} columns "
        f"and {MOST_CELLS:,} cells in all."
    )
