"""The site plan: its places, and the walks between them."""

from collections.abc import Iterator
from functools import cache

Place = str
Route = tuple[Place, ...]
"""The places stepped on, in order, without the starting square."""

STORAGE, CRANE = "storage", "crane"
ZONES = ("1", "2", "3", "4", "5", "6")
ALL_ZONES = frozenset(ZONES)
PLAN = (("1", STORAGE, "2"), ("3", "4", "5"), (CRANE, "6", None))
SQUARES = {place: (column, row) for row, line in enumerate(PLAN) for column, place in enumerate(line) if place}


@cache
def neighbours(place: Place, crane: bool) -> Route:
    """One step away: side to side or up and down, or any zone from the crane."""
    if place == CRANE:
        return ZONES
    column, row = SQUARES[place]
    beside = (other for other, (x, y) in SQUARES.items() if abs(x - column) + abs(y - row) == 1)
    return tuple(other for other in beside if crane or other != CRANE)


def walks(start: Place, dots: int, crane: bool) -> Iterator[Route]:
    """Every route of at most `dots` steps, shortest first. Other tokens are not considered."""
    routes: list[Route] = [()]
    yield from routes
    for _ in range(dots):
        routes = [(*route, step) for route in routes for step in neighbours(end_of(start, route), crane)]
        yield from routes


def end_of(start: Place, route: Route) -> Place:
    return route[-1] if route else start


@cache
def steps_to_cover(start: Place, zones: frozenset[Place], crane: bool) -> int:
    """The fewest steps that touch all of `zones`."""
    steps, reached = 0, {(start, zones - {start})}
    while all(left for _, left in reached):
        reached = {(step, left - {step}) for place, left in reached for step in neighbours(place, crane)}
        steps += 1
    return steps
