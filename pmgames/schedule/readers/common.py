"""What the readers share: saying where a fault is, asking for a choice, and reading stored numbers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, exact


class ChoiceNeeded(InputError):
    """The file holds several projects. A page can offer `choices`."""

    choices: Sequence[str] = ()


class ColumnsNeeded(InputError):
    """It is not clear which column is which. A page can show `headings` and ask."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place in front of any message: 'plan.csv, row 3: ...'."""
    try:
        yield
    except InputError as error:
        joint = ", " if str(error).startswith(("row ", "column ", "sheet ", "line ", "task ")) else ": "
        error.args = (f"{place}{joint}{error}",)
        raise


def choose(names: Sequence[str], choice: str | None) -> int:
    if choice is None and len(names) == 1:
        return 0
    for same in (str, str.casefold):
        if choice is not None and same(choice) in map(same, names):
            return list(map(same, names)).index(same(choice))
    problem = f"There are {len(names)} projects" if choice is None else f"There is no project {choice!r}"
    error = ChoiceNeeded(f"{problem}. Choose one (with --project, or project= in Python): {some(names, 40)}.")
    error.choices = names
    raise error


def stored_number(text: str, what: str) -> Number:
    """A number that a program wrote. Empty counts as 0."""
    if len(text) < 15 and (text.isdecimal() or not text):
        return int(text or 0)
    try:
        if len(text) > 40 or "e" in text.lower():
            raise ValueError
        return exact(Fraction(text.replace(",", ".") or 0), what)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{what} is {text[:40]!r}, which is not a number.") from None
