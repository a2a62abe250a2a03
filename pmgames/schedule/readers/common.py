"""What the readers share: saying where a fault is, asking for a choice, and saying what was ignored."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.analysis import analyse
from pmgames.schedule.exact import Number, exact, show, size
from pmgames.schedule.project import Project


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
    try:
        if len(text) > 40 or "e" in text.lower():
            raise ValueError
        return exact(Fraction(text.replace(",", ".") or 0), what)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{what} is {text[:40]!r}, which is not a number.") from None


def with_ignored(
    project: Project,
    ignored: Mapping[str, Sequence[str]],
    floats: Mapping[str, Number],
    duration: Number | None = None,
) -> Project:
    """Warn of what was ignored (and where), unless the file's own results show that it changed nothing."""
    schedule = analyse(project)
    rounding = Fraction(1, 100)
    differing = [id for id, days in floats.items() if size(schedule[id].total_float - days) > rounding]
    same_length = duration is None or size(duration - schedule.duration) <= rounding
    if len(floats) == len(project.activities) and not differing and same_length:
        return project
    warnings = [f"Ignored: {what}{f' (on {some(ids)})' if ids else ''}." for what, ids in ignored.items()]
    if warnings or differing or not same_length:
        note = "Only links and durations were used, so dates may differ from the file's own."
        if duration is not None and not same_length:
            note += f" The file stores a duration of {show(duration)} days."
        if differing:
            note += f" It stores another total float for {some(differing)}."
        warnings.append(note)
    return replace(project, warnings=[*project.warnings, *warnings])
