"""A game of FLOAT! as a critical-path network: a node for each turn taken, and a link for each rule that held it back.

A turn is one company's day on one activity. The links are enough to give every turn the day on which it was played.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from pmgames.core.protocol import Event, Seat
from pmgames.games.float_game.site import ZONES, Place
from pmgames.schedule import Activity, Link, Project

Why = Literal["carried_on", "takeover", "phase", "company", "missed", "zone"]
"""Where several held a turn back equally, the chain follows the first of these."""


@dataclass(frozen=True)
class Turn:
    number: int
    event: int
    """Where it is among the game's events."""
    day: int
    seat: Seat
    place: tuple[bool, Seat]
    """Sorts the seats in the order in which they play each day."""
    phase: int
    activity: str
    sequence: int
    zones: tuple[Place, ...]
    failed: bool
    bought: int
    misses_next: bool
    waited: int
    """Days for which the company found no zone ready for this activity, since its last turn."""


class Hold(NamedTuple):
    """A turn can come no sooner than `gap` days after an earlier one."""

    why: Why
    before: Turn
    gap: int
    zone: Place | None = None

    @property
    def rank(self) -> tuple[int, int]:
        return get_args(Why).index(self.why), -self.before.number


def turns_taken(events: Sequence[Event]) -> list[Turn]:
    turns: list[Turn] = []
    sequences: dict[str, int] = {}
    waits: dict[Seat, Counter[str]] = {}
    phase, first_seat, bought, misses_next = -1, 0, 0, False
    for at, event in enumerate(events):
        facts = event.facts
        if event.kind == "phase":
            phase, waits = phase + 1, {}
            sequences = {name: sequence for name, sequence, _ in facts["dealt"]}
            _, first_seat = min((sequence, owner) for _, sequence, owner in facts["dealt"])
        elif event.kind == "waited":
            waits.setdefault(facts["seat"], Counter())[facts["activity"]] += 1
        elif event.kind == "event":
            bought, misses_next = 0, facts["effect"] == "skip"
        elif event.kind == "traded":
            bought += facts["days"]
        elif event.kind in ("moved", "takeover"):
            seat, name = facts["seat"], facts["activity"]
            turn = Turn(
                number=len(turns),
                event=at,
                day=facts["day"],
                seat=seat,
                place=(seat < first_seat, seat),
                phase=phase,
                activity=name,
                sequence=sequences[name],
                zones=facts.get("worked", ()),
                failed=event.kind == "takeover",
                bought=bought,
                misses_next=misses_next,
                waited=waits.pop(seat, Counter())[name],
            )
            turns.append(turn)
    return turns


def holds_on(turn: Turn, turns: Sequence[Turn], dealt: Sequence[tuple[str, int]]) -> list[Hold]:
    """One hold for each earlier turn that this one depends on. `dealt` is its phase's activities and sequences."""
    strongest: dict[int, Hold] = {}
    for hold in sorted(_holds(turn, turns[: turn.number], dealt), key=lambda hold: (-hold.gap, hold.rank)):
        strongest.setdefault(hold.before.number, hold)
    return list(strongest.values())


def _holds(turn: Turn, earlier: Sequence[Turn], dealt: Sequence[tuple[str, int]]) -> Iterator[Hold]:
    def gap(before: Turn) -> int:
        """Work can pass to a company that plays later on the same day."""
        return int(before.place >= turn.place)

    in_phase = [other for other in earlier if other.phase == turn.phase]
    own = [other for other in in_phase if other.activity == turn.activity]
    if own:
        yield Hold("takeover" if own[-1].failed else "carried_on", own[-1], gap(own[-1]))
    else:
        last_turns = {other.activity: other for other in earlier if other.phase == turn.phase - 1}
        yield from (Hold("phase", other, 1) for other in last_turns.values())

    if last := next((other for other in reversed(earlier) if other.seat == turn.seat), None):
        yield Hold("missed", last, 2) if last.misses_next else Hold("company", last, 1)

    lower = [name for name, sequence in dealt if sequence < turn.sequence]
    done_by = {(other.activity, zone): other for other in in_phase for zone in other.zones}
    ready = {
        zone: [done_by[name, zone] for name in lower]
        for zone in ZONES
        if lower and (turn.activity, zone) not in done_by and all((name, zone) in done_by for name in lower)
    }
    # A turn that did no zone still needed one to be ready, and the first to be so was enough.
    needed = turn.zones or sorted(ready, key=lambda zone: max(other.number for other in ready[zone]))[:1]
    yield from (Hold("zone", other, gap(other), zone) for zone in needed for other in ready.get(zone, ()))


def network(turns: Sequence[Turn], holds: Sequence[Sequence[Hold]]) -> Project:
    """Each turn lasts a day, and its id is its number. Day 1 runs from time 0 to time 1."""
    activities = [Activity(str(turn.number), 1, f"{turn.activity}, day {turn.day}") for turn in turns]
    links = [
        Link(str(hold.before.number), str(turn.number), "FS" if hold.gap else "SS", max(0, hold.gap - 1))
        for turn in turns
        for hold in holds[turn.number]
    ]
    return Project(activities, links, "FLOAT! as played")
