"""Small models whose odds can be counted exactly."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb

__all__ = ["chance_to_finish"]  # a lesson imports it

Odds = dict[int, Fraction]
"""Each outcome, lowest first, with its chance."""

CREW_DAYS = range(8, 13)
DIE = range(1, 7)
JOB_DAYS = 24


def combined(outcomes: range, times: int, combine: Callable[[Iterable[int]], int]) -> Odds:
    """The `sum` or the `max` of several equally likely draws."""
    ways = Counter({0: 1})
    for _ in range(times):
        before, ways = ways, Counter()
        for so_far, count in before.items():
            for outcome in outcomes:
                ways[combine((so_far, outcome))] += count
    return {outcome: Fraction(ways[outcome], ways.total()) for outcome in sorted(ways)}


def mean(odds: Odds) -> float:
    return float(sum(outcome * chance for outcome, chance in odds.items()))


def at_most(odds: Odds, limit: int) -> float:
    return float(sum(chance for outcome, chance in odds.items() if outcome <= limit))


def chance_to_finish(steps: int, days: int) -> float:
    """Of covering `steps` with one roll of a die a day."""
    return 1 - at_most(combined(DIE, days, sum), steps - 1)


def losses(risks: int, percent: int, loss: int) -> Odds:
    """The total lost to several independent risks of the same chance and size."""
    p = Fraction(percent, 100)
    return {hits * loss: comb(risks, hits) * p**hits * (1 - p) ** (risks - hits) for hits in range(risks + 1)}


def checks_and_rework(every: int, percent: int, check_hours: int = 8) -> tuple[float, float]:
    """The days spent on each, on average, in a job that is checked `every` so many days.

    Each day the work may go off course, unnoticed. A check finds that, and the work since is done again, once.
    """
    checks = JOB_DAYS / every
    spoiled = sum(1 - (1 - percent / 100) ** day for day in range(1, every + 1))
    return checks * check_hours / 8, checks * spoiled


def contest(better: int, worse: int, games: int) -> tuple[float, float, float]:
    """The chances that the player with the `better` win rate, in per cent, ends ahead, level and behind."""
    ours, theirs = ([float(chance) for chance in losses(games, rate, 1).values()] for rate in (better, worse))
    ahead = sum(chance * sum(theirs[:wins]) for wins, chance in enumerate(ours))
    level = sum(one * other for one, other in zip(ours, theirs, strict=True))
    return ahead, level, max(0, 1 - ahead - level)
