"""The Parade of Trades, after the dice game that Tommelein, Riley and Howell studied.

Trades follow each other through a building. Each week a die says how many rooms a trade could do, but it can do
only those that the trade before it had finished by the end of last week.
"""

from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from pmgames.errors import InputError
from pmgames.margins import margin

__all__ = ["averages"]  # a lesson imports it

TRADES = ("Framers", "Plumbers", "Electricians", "Plasterers", "Painters")
ROOMS = 100

Die = tuple[int, int]


class Turn(NamedTuple):
    """One trade's week. It rolls 0 while it is not on site."""

    rolled: int
    did: int
    done: int


@dataclass(frozen=True)
class Parade:
    weeks: list[list[Turn]]

    @property
    def weeks_on_site(self) -> int:
        """Of all the trades together: what the wages come to."""
        return sum(turn.rolled > 0 for week in self.weeks for turn in week)

    def lost_by(self, trade: int, weeks: int) -> int:
        """Rooms that a trade could have done in the first `weeks`, had they been ready for it."""
        turns = (week[trade] for week in self.weeks[:weeks])
        return sum(min(turn.rolled - turn.did, ROOMS - turn.done) for turn in turns)


def parade(die: Die, gap: int = 1, seed: int = 0) -> Parade:
    """Each trade arrives `gap` weeks after the one before. Its luck is its own, whenever it arrives."""
    if min(die) < 1 or gap < 1:
        raise InputError("A die's faces and the gap between trades must be 1 or more.")
    luck = [Random(f"{seed}/{trade}") for trade in TRADES]
    done = [0] * len(TRADES)
    weeks: list[list[Turn]] = []
    while done[-1] < ROOMS:
        week = []
        for place, (ready, so_far) in enumerate(zip([ROOMS, *done], done, strict=False)):
            rolled = luck[place].choice(die) if len(weeks) >= place * gap and so_far < ROOMS else 0
            did = min(rolled, ready - so_far)
            week.append(Turn(rolled, did, so_far + did))
        weeks.append(week)
        done = [turn.done for turn in week]
    return Parade(weeks)


class Averages(NamedTuple):
    weeks: float
    margin: float
    weeks_on_site: float


def averages(die: Die, gap: int = 1, buildings: int = 500) -> Averages:
    parades = [parade(die, gap, seed) for seed in range(buildings)]
    weeks = [len(one.weeks) for one in parades]
    return Averages(fmean(weeks), margin(weeks) or 0, fmean(one.weeks_on_site for one in parades))
