"""Summary tasks are not activities: a link on one passes to the activities inside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import Link, check_size

MAX_DEPTH = 100


def summaries(levels: Sequence[tuple[str, int]]) -> dict[str, list[str]]:
    """From (id, outline level) in the file's order: each summary's activities, at any depth."""
    inside: dict[str, list[str]] = {}
    above: list[tuple[str, int]] = []
    for place, (id, level) in enumerate(levels):
        while above and above[-1][1] >= level:
            above.pop()
        if place + 1 < len(levels) and levels[place + 1][1] > level:
            inside[id] = []
            above.append((id, level))
            if len(above) > MAX_DEPTH:
                raise InputError(f"The outline is more than {MAX_DEPTH} levels deep, which is the limit.")
        else:
            for summary, _ in above:
                inside[summary].append(id)
    return inside


def pass_links_down(
    links: Sequence[Link], inside: Mapping[str, Sequence[str]], lengths: Mapping[str, Number]
) -> tuple[list[Link], list[str]]:
    """The links between activities alone, and any warning. `lengths` are the summaries' own durations."""
    following: dict[str, set[str]] = {}
    preceding: dict[str, set[str]] = {}
    for link in links if inside else ():
        if link.kind == "FS" and link.lag >= 0:
            following.setdefault(link.predecessor, set()).add(link.successor)
            preceding.setdefault(link.successor, set()).add(link.predecessor)

    @cache
    def ends(id: str, end: str) -> list[str]:
        # Only the first or last activities of a summary need the link; the rest follow from them.
        members, beyond = set(inside.get(id, ())), following if end == "F" else preceding
        outer = [member for member in inside.get(id, ()) if members.isdisjoint(beyond.get(member, ()))]
        return outer or list(inside.get(id, [id]))

    result: list[Link] = []
    doubtful: dict[str, None] = {}
    for link in links:
        if link.predecessor not in inside and link.successor not in inside:
            result.append(link)
            continue
        befores, afters = ends(link.predecessor, link.kind[0]), ends(link.successor, link.kind[1])
        check_size(0, len(result) + len(befores) * len(afters))
        if link.kind[0] == "S" and len(befores) > 1:
            doubtful[link.predecessor] = None
        if link.kind[1] == "F" and len(afters) > 1:
            doubtful[link.successor] = None
        if link.percent and link.predecessor in inside:
            link = replace(link, lag=ratio(link.lag * lengths[link.predecessor], 100), percent=False)
        result += [replace(link, predecessor=before, successor=after) for before in befores for after in afters]
    warning = (
        f"A link from the start, or to the finish, of summary task {some(list(doubtful))} was applied to each "
        "of its first or last activities. That can be stricter than MS Project."
    )
    return list(dict.fromkeys(result)), [warning] if doubtful else []
