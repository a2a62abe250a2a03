"""A MAWC bot made of numbers, for students who write no code."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pmgames.games.mawc.state import Actions, State, spends_on_schedule


@dataclass(frozen=True)
class Recipe:
    """Puts a price in dollars on everything, and takes the move that is worth most."""

    point: int
    """What it would pay for a point of efficiency."""
    week: int
    """What it would pay to avoid an added week."""
    on_schedule: int
    """What spending On Schedule must gain."""
    reserve: int
    """With less money than this, points and weeks are worth nothing to it."""

    def __call__(self, view: State, moves: Sequence[Actions], rng: Random) -> Actions:
        return max(moves, key=lambda move: self.worth(view, move))

    def worth(self, view: State, move: Actions) -> int:
        effect = view.effect(move)
        gained = view.efficiency_after(effect) - view.efficiency
        extras = self.point * gained - self.week * effect.weeks if view.budget >= self.reserve else 0
        return extras - effect.cost - self.on_schedule * spends_on_schedule(move)
