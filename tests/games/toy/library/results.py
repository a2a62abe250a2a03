"""What games of Overrun come to."""

from dataclasses import dataclass
from statistics import fmean

from pmgames.games.overrun import GAME

from pmgames.core import play_series
from pmgames.display import Result


@dataclass
class Days(Result):
    by_seat: list[float]

    def tables(self):
        return [(["Seat", "Days"], list(enumerate(self.by_seat, 1)))]

    def to_json(self):
        return {"days": self.by_seat}


def debrief(match):
    return Days(list(match.state.days))


def simulate(*, players: int = 2, games=100, seed=0, content=None, record=None, progress=None):
    series = {"games": games, "seed": seed, "content": content, "record": record, "progress": progress}
    played = play_series(GAME, ["guesser"] * players, lambda match: match.state.days, **series)
    return Days([fmean(days) for days in zip(*played, strict=True)])
