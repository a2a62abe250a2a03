"""PSPLIB's single-mode `.sm` files. Resources are not used."""

from pmgames.errors import InputError
from pmgames.schedule.project import Activity, Link, Project


def read_psplib(text: str) -> Project:
    lines = text.split("\n")
    links, jobs = [], []
    for line, (job, modes, expected, *successors) in _section(lines, "PRECEDENCE RELATIONS:"):
        if modes != 1:
            raise InputError(f"line {line}: job {job} has {modes} modes. Only single-mode files can be read.")
        if len(successors) != expected:
            raise InputError(f"line {line}: job {job} should list {expected} successors, not {len(successors)}.")
        jobs.append(str(job))
        links += [Link(str(job), str(successor)) for successor in successors]
    activities = [Activity(str(row[0]), row[2]) for _, row in _section(lines, "REQUESTS/DURATIONS:")]
    if sorted(jobs) != sorted(activity.id for activity in activities):
        raise InputError("The lists of successors and of durations name different jobs. Is the file cut short?")
    return Project(activities, links)


def _section(lines: list[str], title: str) -> list[tuple[int, list[int]]]:
    start = next((number for number, line in enumerate(lines, start=1) if title in line), None)
    if start is None:
        raise InputError(f"The section {title} is missing. Is the file cut short?")
    rows = []
    for number, line in enumerate(map(str.strip, lines[start:]), start=start + 1):
        if line.startswith("*"):
            break
        if line and not line.startswith(("jobnr", "--")):
            cells = line.split()
            if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 16 for cell in cells):
                raise InputError(f"line {number}: expected three or more whole numbers, not {line[:60]!r}.")
            rows.append((number, [int(cell) for cell in cells]))
    return rows
