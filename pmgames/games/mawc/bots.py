"""Three project managers. `view.effect(move)` gives a move's cost, efficiency and weeks, for a team as for a card."""

from collections.abc import Sequence
from random import Random

from pmgames.games.mawc.advice import usual_move
from pmgames.games.mawc.state import Actions, State, spends_on_schedule


def _without_on_schedule(moves: Sequence[Actions]) -> list[Actions]:
    return [move for move in moves if not spends_on_schedule(move)]


def thrifty(view: State, moves: Sequence[Actions], rng: Random) -> Actions:
    """Takes whatever costs least, then whatever adds fewest weeks. Never spends On Schedule."""
    return min(_without_on_schedule(moves), key=lambda move: ((effect := view.effect(move)).cost, effect.weeks))


def investor(view: State, moves: Sequence[Actions], rng: Random) -> Actions:
    """Takes whatever gives most efficiency, then whatever adds fewest weeks. Never spends On Schedule."""
    return min(_without_on_schedule(moves), key=lambda move: (-(effect := view.effect(move)).efficiency, effect.weeks))


def analyst(view: State, moves: Sequence[Actions], rng: Random) -> Actions:
    """Works out which move leaves the best chance of winning, from the money, time and cards that are left."""
    return moves[0] if len(moves) == 1 else usual_move(view)
