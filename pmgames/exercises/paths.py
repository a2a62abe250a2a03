"""Every path through a small network, as a beginner would list them."""

from pmgames.errors import InputError
from pmgames.schedule import Project
from pmgames.schedule.exact import Number, show

MOST_ACTIVITIES = 15

Path = tuple[str, ...]


def check_small(project: Project) -> Project:
    if not isinstance(project, Project):
        raise InputError("Give a project, as made by parse, read or example.")
    if len(project.activities) > MOST_ACTIVITIES or any(link.label for link in project.links):
        raise InputError(
            f"The lessons draw up to {MOST_ACTIVITIES} activities, with plain finish-to-start links. "
            "Open this project in the schedule explorer instead."
        )
    return project


def onward(project: Project, path: Path) -> list[str]:
    """Where a path can go next; for an empty one, where it can begin."""
    if path:
        return [link.successor for link in project.links if link.predecessor == path[-1]]
    return [id for id, before in project.predecessors().items() if not before]


def paths(project: Project, start: Path = ()) -> list[Path]:
    return [path for id in onward(project, start) for path in paths(project, (*start, id))] or [start]


def length(project: Project, path: Path) -> Number:
    return sum(project[id].duration for id in path)


def working(project: Project, path: Path) -> str:
    """'A → B: 2 + 3 = 5'."""
    days = " + ".join(show(project[id].duration) for id in path)
    return f"{' → '.join(path)}: {days}" + (f" = {show(length(project, path))}" if len(path) > 1 else "")
