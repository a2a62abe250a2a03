"""Crashing as a linear programme. HiGHS solves it in floats; its cuts are turned back into exact numbers.

It takes what is too big for `flow`, and percentage lags. The variables are each activity's cut, then each
activity's start, then the project's finish.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from scipy.sparse import coo_array

from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import Project

Cuts = Mapping[str, Number]
Floats = NDArray[np.float64]


class Programme:
    def __init__(self, project: Project) -> None:
        self.activities = activities = project.activities
        size = len(activities)
        self.room = [a.duration - a.crash.duration if a.crash else 0 for a in activities]
        prices = np.array([float(a.crash.cost_per_period) if a.crash else 0 for a in activities])
        # In units of a typical price, so that the solver's tolerances suit any currency.
        self.money = float(np.median(prices[prices > 0])) if prices.any() else 1.0
        self.prices = np.concatenate([prices / self.money, np.zeros(size + 1)])

        rows: list[dict[int, Number]] = []
        limits: list[Number] = []
        for number, before, after in project.network.sweep:
            link = project.links[number]
            to_finish = int(link.kind[1] == "F")
            rows.append({size + before: 1, before: -link.share, size + after: -1, after: to_finish})
            limits.append(to_finish * activities[after].duration - link.share * activities[before].duration - link.wait)
        for place in project.open_ends():
            rows.append({size + place: 1, place: -1, 2 * size: -1})
            limits.append(-activities[place].duration)
        entries = [(float(v), row, column) for row, terms in enumerate(rows) for column, v in terms.items() if v]
        values, *places = zip(*entries, strict=True)
        self.matrix = coo_array((values, places), shape=(len(rows), 2 * size + 1)).tocsc()
        self.limits = np.array(limits, dtype=float)
        self.ticks = lcm(*{time.denominator for time in (*limits, *self.room)})

    def fastest(self, keep: Cuts | None = None) -> Cuts:
        costs = np.zeros_like(self.prices)
        costs[-1] = 1
        return self._exact(self._solve(costs, self._bounds(keep)))

    def best(self, overhead: Number) -> Cuts:
        costs = self.prices.copy()
        costs[-1] = float(overhead) / self.money
        return self._exact(self._solve(costs, self._bounds(None)))

    def cheapest(self, target: Number, keep: Cuts | None = None) -> Cuts:
        bounds = self._bounds(keep)
        bounds[-1, 1] = float(target)
        solution = self._solve(self.prices, bounds)
        free = (self.prices == 0) & (solution > 0)
        free[len(self.activities) :] = False
        if free.any():  # a cut that costs nothing is still made only where it is needed
            paid = self.prices > 0
            bounds[paid] = solution[paid, None]
            bounds[:-1, 1] = np.where(np.isfinite(bounds[:-1, 1]), solution[:-1], np.inf)
            solution = self._solve(free.astype(float), bounds)
        return self._exact(solution, target.denominator)

    def _bounds(self, keep: Cuts | None) -> Floats:
        cuts = [((keep or {}).get(a.id, 0), room) for a, room in zip(self.activities, self.room, strict=True)]
        return np.array(cuts + [(0, np.inf)] * (len(cuts) + 1), dtype=float)

    def _solve(self, costs: Floats, bounds: Floats) -> Floats:
        # The simplex method ends on a corner, whose coordinates are simple fractions.
        result = linprog(costs, A_ub=self.matrix, b_ub=self.limits, bounds=bounds, method="highs-ds")
        if not result.success:
            raise InputError(
                "Crashing could not be solved: the durations or costs differ too much in size. "
                f"Round them and try again. ({result.message})"
            )
        return np.asarray(result.x)

    def _exact(self, solution: Floats, denominator: int = 1) -> Cuts:
        ticks = lcm(self.ticks, denominator)
        cuts = {}
        for activity, room, value in zip(self.activities, self.room, solution.tolist(), strict=False):
            if value < 1e-9:
                continue
            if value > room - 1e-9:
                cuts[activity.id] = ratio(room, 1)
            else:
                # Cuts are whole ticks, unless percentage lags divide them further.
                cuts[activity.id] = ratio((Fraction(value) * ticks).limit_denominator(100_000), ticks)
        return cuts
