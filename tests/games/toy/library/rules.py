"""Everyone allows spare days for a job, and then a die says how late it runs. The fewest days in all win."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from pmgames.core import Action, Chance, Decide, Event, Over
from pmgames.core.content import Scenario


class Content(Scenario, frozen=True, kw_only=True):
    jobs: Annotated[int, Meta(ge=1, le=9)]


class Allow(Action, frozen=True, tag="allow"):
    days: int


class State(Struct, frozen=True):
    jobs_left: int
    days: tuple[int, ...]
    allowed: tuple[int | None, ...]


def start(content, seats, settings):
    return State(content.jobs, (0,) * seats, (None,) * seats)


def pending(state):
    if not state.jobs_left:
        return Over(tuple(seat for seat, days in enumerate(state.days) if days == min(state.days)))
    undecided = tuple(seat for seat, days in enumerate(state.allowed) if days is None)
    return Decide(undecided, f"job {state.jobs_left}") if undecided else Chance("delay", {1: 1, 2: 1, 3: 1})


def legal(state, seat):
    return [Allow(days) for days in range(4)]


def apply(state, seat, action):
    return replace(state, allowed=(*state.allowed[:seat], action.days, *state.allowed[seat + 1 :])), ()


def resolve(state, delay, penalty=2):
    """A day that was not allowed for counts double."""
    taken = (allowed + penalty * max(0, delay - allowed) for allowed in state.allowed)
    days = tuple(before + more for before, more in zip(state.days, taken, strict=True))
    return State(state.jobs_left - 1, days, (None,) * len(days)), (Event("late", {"days": delay}),)


def guesser(view, moves, rng):
    """Allows any number of days."""
    return rng.choice(moves)
