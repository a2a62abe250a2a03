"""How far a simulated figure may be from the true one. Every margin is half the width of a 95% interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import stdev

Z = 1.96


def margin(values: Sequence[float]) -> float | None:
    """Of the mean. One value says nothing about it."""
    return Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else None


def share_margin(share: float, trials: int) -> float:
    """It reaches the far end of Wilson's interval, so it is honest near 0 and 1 too."""
    spread = Z * Z / trials
    middle = (share + spread / 2) / (1 + spread)
    return abs(middle - share) + sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
