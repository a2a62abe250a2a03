"""What was actually built, and when, read from a game's events."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from pmgames.core.protocol import Event, Seat


class Workday(Struct, frozen=True):
    day: int
    seat: Seat
    what: Literal["worked", "failed"]
    bought: int = 0
    """Days of float bought for the activity on this day."""


class Built(Struct):
    """One row of the Gantt chart. Days between its workdays were spent waiting."""

    phase: str
    name: str
    sequence: int
    workdays: list[Workday]


class AsBuilt(Struct, frozen=True):
    activities: list[Built]
    days: int
    days_traded: int
    takeovers: int


def as_built(events: Iterable[Event]) -> AsBuilt:
    activities: list[Built] = []
    in_phase: dict[str, Built] = {}
    days = traded = takeovers = bought = 0
    for event in events:
        facts = event.facts
        days = facts["day"]
        if event.kind == "phase":
            in_phase = {name: Built(facts["phase"], name, sequence, []) for name, sequence, _ in facts["dealt"]}
            activities += in_phase.values()
        elif event.kind == "traded":
            traded += facts["days"]
            bought += facts["days"]
        elif event.kind == "moved":
            in_phase[facts["activity"]].workdays.append(Workday(days, facts["seat"], "worked", bought))
            bought = 0
        elif event.kind == "takeover":
            in_phase[facts["activity"]].workdays.append(Workday(days, facts["seat"], "failed"))
            takeovers += 1
    return AsBuilt(activities, days, traded, takeovers)
