"""The end of a week in many games at once. This is the one rule that is stated again, in NumPy, for speed.

The playouts, the analyst and its outlook all use it, and a test holds it to `rules.apply`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pmgames.games.mawc.content import FULL, Content

Array = NDArray[Any]
Numbers = Any
"""An array, or for one game a plain number, on which NumPy's own functions would be ten times slower."""


def where(condition: Numbers, then: Numbers, otherwise: Numbers) -> Numbers:
    if isinstance(condition, np.ndarray):
        return np.where(condition, then, otherwise)
    return then if condition else otherwise


def clip(value: Numbers, low: int, high: int) -> Numbers:
    if isinstance(value, np.ndarray):
        return np.minimum(np.maximum(value, low), high)
    return low if value < low else high if value > high else value


class WeekEnd(NamedTuple):
    budget: Numbers
    efficiency: Numbers
    streak: Numbers
    lost: Numbers
    """Broke or collapsed, which counts before anything else."""
    delivered: Numbers


def end_of_week(
    content: Content, budget: Numbers, efficiency: Numbers, streak: Numbers, cost: Numbers, points: Numbers
) -> WeekEnd:
    """Where projects stand once they have paid `cost` and gained `points` of efficiency."""
    money = budget - cost
    level = clip(efficiency + points, 0, FULL)
    weeks_at_full = where(level == FULL, streak + 1, 0)
    lost = (money <= 0) | (level < content.lose_below)
    return WeekEnd(money, level, weeks_at_full, lost, weeks_at_full == content.weeks_to_win)
