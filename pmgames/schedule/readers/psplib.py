"""PSPLIB's single-mode `.sm` files."""

import re
from collections.abc import Iterator

from pmgames.errors import InputError
from pmgames.schedule.project import MAX_ACTIVITIES, MAX_LINKS, Activity, Link, Project, check_size

_MOST_RESOURCES = 100


def read_psplib(text: str) -> Project:
    links: list[Link] = []
    jobs = []
    for job, modes, expected, *successors in _section(text, "PRECEDENCE RELATIONS:", MAX_LINKS):
        if modes != 1:
            raise InputError(f"Job {job} has {modes} modes. Only single-mode files can be read.")
        if len(successors) != expected:
            raise InputError(f"Job {job} should list {expected} successors, not {len(successors)}.")
        jobs.append(str(job))
        check_size(0, len(links) + len(successors))
        links += [Link(str(job), str(successor)) for successor in successors]
    activities, limited = [], False
    for job, _, duration, *needs in _section(text, "REQUESTS/DURATIONS:", _MOST_RESOURCES):
        activities.append(Activity(str(job), duration))
        limited |= any(needs)
    if sorted(jobs) != sorted(activity.id for activity in activities):
        raise InputError("The lists of successors and of durations name different jobs. Is the file cut short?")
    warning = "Ignored: resources and their limits. Kept within those limits, the project may take longer."
    return Project(activities, links, warnings=[warning] if limited else [])


def _section(text: str, title: str, most: int) -> Iterator[list[int]]:
    """The rows of numbers under a title: three in each, and up to `most` more."""
    if title not in text:
        raise InputError(f"The section {title} is missing. Is the file cut short?")
    for count, match in enumerate(re.compile(r"\S.*").finditer(text, text.index(title))):
        line = match[0]
        if line.startswith("*"):
            return
        if count > MAX_ACTIVITIES + 2:
            raise InputError(f"There are more than {MAX_ACTIVITIES:,} jobs, which is the limit.")
        if count and not line.startswith(("jobnr", "--")):
            cells = line.split(maxsplit=most + 2)
            if len(cells) < 3 or not all(cell.strip().isdecimal() and len(cell) < 16 for cell in cells):
                number = text.count("\n", 0, match.start()) + 1
                raise InputError(f"line {number}: expected from 3 to {most + 3:,} whole numbers, not {line[:60]!r}.")
            yield [int(cell) for cell in cells]
