"""What a column holds, whatever its heading says."""

import re
from collections.abc import Callable
from unicodedata import normalize

from pmgames.survey.responses import Column
from pmgames.survey.wording import LONGEST

WHOLE = re.compile(r"(-?\d{1,18})(?:[.,]0+)?")
_SAMPLE = 200  # answers that tell what a column holds


def holds(column: Column, fits: Callable[[str], object], or_nothing: bool = False) -> bool:
    """Whether the column's answers fit, apart from a slip or two."""
    given = [normalize("NFKC", answer[:LONGEST]) for answer in column.answers[:_SAMPLE] if answer]
    return sum(bool(fits(answer)) for answer in given) > 0.85 * len(given) if given else or_nothing


def numbers_in(column: Column) -> list[int]:
    """The column's whole numbers, if it holds nothing else and none twice."""
    given = [answer for answer in column.answers if answer]
    numbers = [int(found[1]) for answer in given if (found := WHOLE.fullmatch(answer))]
    return numbers if len(set(numbers)) == len(given) else []


def runs_on(column: Column) -> bool:
    """Whether a column counts, as a tool's row numbers do: perhaps with gaps, and perhaps sorted since."""
    numbers = numbers_in(column)
    return bool(numbers) and max(numbers) - min(numbers) < 3 * len(numbers)


def in_order(column: Column) -> bool:
    """Whether a column's numbers rise or fall with the rows."""
    numbers = numbers_in(column)
    return bool(numbers) and numbers in (sorted(numbers), sorted(numbers, reverse=True))
