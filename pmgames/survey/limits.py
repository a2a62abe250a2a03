"""How big a survey may be."""

from pmgames.errors import InputError

MOST_RESPONDENTS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 5_000_000


def check_size(name: str, respondents: int, columns: int) -> None:
    if respondents > MOST_RESPONDENTS or columns > MOST_COLUMNS or respondents * columns > MOST_CELLS:
        raise too_big(name)


def too_big(name: str) -> InputError:
    return InputError(
        f"{name} is too big: the limit is {MOST_RESPONDENTS:,} responses, {MOST_COLUMNS} columns "
        f"and {MOST_CELLS:,} cells in all."
    )
