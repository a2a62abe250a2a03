"""Crashing: the cheapest way to finish sooner, when each period saved on an activity has a fixed price."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from pmgames.display import html_table, listed, some
from pmgames.errors import InputError
from pmgames.schedule.analysis import Schedule, analyse
from pmgames.schedule.exact import Number, exact, plain, ratio, show
from pmgames.schedule.project import Project

if TYPE_CHECKING:
    from pmgames.schedule.flow import Flow
    from pmgames.schedule.programme import Programme

MAX_CRASH_ACTIVITIES = 10_000
MAX_CURVE_ACTIVITIES = 1_000
MAX_GREEDY_STEPS = 1_000
MAX_FLOW_ACTIVITIES = 100  # past this, the linear programme is much the faster


@dataclass(frozen=True, repr=False)
class CrashPlan:
    project: Project  # before crashing
    cuts: Mapping[str, Number]  # the time saved on each activity that is shortened
    schedule: Schedule  # after crashing

    @property
    def duration(self) -> Number:
        return self.schedule.duration

    @property
    def costs(self) -> dict[str, Number]:
        prices = {a.id: a.crash.cost_per_period for a in self.project.activities if a.crash}
        return {id: ratio(cut * prices[id], 1) for id, cut in self.cuts.items()}

    @property
    def extra_cost(self) -> Number:
        return ratio(sum(self.costs.values()), 1)

    def summary(self) -> str:
        span = self.project.span(self.duration)
        if not self.cuts:
            return f"The project already finishes in {span}, at no extra cost."
        return f"Finishing in {span} costs {show(self.extra_cost)} extra."

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = []
        for id, cost in self.costs.items():
            times = (self.project[id].duration, self.schedule[id].duration, self.cuts[id], cost)
            rows.append([self.project[id].label, *map(show, times)])
        return ["Shorten", "From", "To", "Saves", "Extra cost"], rows

    def to_dict(self) -> dict[str, object]:
        return {
            "duration": plain(self.duration),
            "unit": self.project.unit,
            "extra_cost": plain(self.extra_cost),
            "cuts": {id: plain(cut) for id, cut in self.cuts.items()},
            "warnings": list(self.project.warnings),
        }

    def __repr__(self) -> str:
        return f"<CrashPlan: {self.summary()}>"

    def _repr_html_(self) -> str:
        return html_table(*self.table(), self.summary())


class Point(NamedTuple):
    duration: Number
    extra_cost: Number


@dataclass(frozen=True, repr=False)
class CostCurve:
    """The corners of the time-cost curve, from the normal duration to the shortest. It is straight between."""

    project: Project
    points: Sequence[Point]

    @property
    def normal_duration(self) -> Number:
        return self.points[0].duration

    @property
    def shortest_duration(self) -> Number:
        return self.points[-1].duration

    @property
    def normal_cost(self) -> Number:
        return sum(activity.normal_cost for activity in self.project.activities)

    def extra_cost(self, duration: Number | float) -> Number:
        target = exact(duration, "A target")
        if target < self.shortest_duration:
            raise _impossible(self.project, target, self.shortest_duration)
        for longer, shorter in pairwise(self.points):
            if shorter.duration <= target < longer.duration:
                return ratio(longer.extra_cost + (longer.duration - target) * _price(longer, shorter), 1)
        return self.points[0].extra_cost

    def best_duration(self, overhead: Number | float) -> Number:
        """The duration that costs least in all, if each period costs `overhead`. Of equals, the longest."""
        rate = _overhead(overhead)
        return min(self.points, key=lambda point: point.extra_cost + rate * point.duration).duration

    def total_cost(self, duration: Number | float, overhead: Number | float) -> Number:
        """Normal costs, the extra cost of crashing, and overhead."""
        return ratio(self.normal_cost + self.extra_cost(duration) + _overhead(overhead) * exact(duration), 1)

    def summary(self, overhead: Number | float | None = None) -> str:
        span, (shortest, cost) = self.project.span, self.points[-1]
        text = f"The project can be cut from {span(self.normal_duration)} to {span(shortest)}, for {show(cost)} extra."
        if len(self.points) == 1:
            text = f"The project takes {span(shortest)}, and crashing cannot shorten it."
        if overhead is None:
            return text
        best = self.best_duration(overhead)
        parts = [f"{show(self.normal_cost)} of normal costs"] if self.normal_cost else []
        parts += [f"{show(self.extra_cost(best))} for crashing", f"{show(_overhead(overhead) * best)} of overhead"]
        return (
            f"{text} With an overhead of {show(overhead)} for each {self.project.unit}, {span(best)} is cheapest: "
            f"{show(self.total_cost(best, overhead))} in all. That is {listed(parts)}."
        )

    def table(self) -> tuple[list[str], list[list[str]]]:
        prices = ["", *(show(_price(*pair)) for pair in pairwise(self.points))]
        rows = [[*map(show, point), price] for point, price in zip(self.points, prices, strict=True)]
        return ["Duration", "Extra cost", f"Cost of each {self.project.unit} saved"], rows

    def to_dict(self) -> dict[str, object]:
        return {
            "normal_duration": plain(self.normal_duration),
            "shortest_duration": plain(self.shortest_duration),
            "curve": [{"duration": plain(time), "extra_cost": plain(cost)} for time, cost in self.points],
        }

    def __repr__(self) -> str:
        return f"<CostCurve: {self.summary()}>"

    def _repr_html_(self) -> str:
        return html_table(*self.table(), self.summary())


def crash(project: Project, target: Number | float) -> CrashPlan:
    """The cheapest plan that finishes by `target`."""
    goal, normal = exact(target, "A target"), analyse(project)
    if goal >= normal.duration:
        return CrashPlan(project, {}, normal)
    programme = _programme(project, MAX_CRASH_ACTIVITIES, "Crashing")
    # Not simply everything crashed: shortening an activity that is tied by its finish can delay the project.
    shortest = _plan(project, programme.fastest()).duration
    if goal < shortest:
        raise _impossible(project, goal, shortest)
    return _plan(project, programme.cheapest(goal))


def cost_curve(project: Project, *, greedy: bool = False, progress: Callable[[int], None] | None = None) -> CostCurve:
    """The least extra cost of every possible duration. `progress` is told what percentage is done.

    With `greedy`, the cost of the way done by hand instead: save one period at a time as cheaply as possible,
    and never give back a cut. That can cost more.
    """
    programme = _programme(project, MAX_CURVE_ACTIVITIES, "The whole time-cost curve")
    normal = Point(analyse(project).duration, 0)
    shortest = _plan(project, programme.fastest()).duration
    if greedy:
        return CostCurve(project, _greedy(project, programme, normal, shortest))

    def point(cuts: Mapping[str, Number]) -> Point:
        plan = _plan(project, cuts)
        return Point(plan.duration, plan.extra_cost)

    # The curve is convex. So the plan that is best at a chord's own price is a corner below it, if any is.
    points = [normal]
    pending = [point(programme.cheapest(shortest))] if shortest < normal.duration else []
    while pending:
        longer, shorter = points[-1], pending[-1]
        price = _price(longer, shorter)
        found = point(programme.best(price))
        if shorter.duration < found.duration < longer.duration and _price(longer, found) < price:
            pending.append(found)
            continue
        if len(points) > 1 and _price(points[-2], longer) == price:
            points.pop()
        points.append(pending.pop())
        if progress:
            progress(100 * (normal.duration - shorter.duration) // (normal.duration - shortest))
    return CostCurve(project, points)


def _greedy(project: Project, programme: "Flow | Programme", normal: Point, shortest: Number) -> list[Point]:
    if normal.duration - shortest > MAX_GREEDY_STEPS:
        raise InputError(f"Greedy crashing is limited to saving {project.span(MAX_GREEDY_STEPS)}.")
    points = [normal]
    cuts: Mapping[str, Number] = {}
    while True:
        reachable = _plan(project, programme.fastest(keep=cuts)).duration
        if reachable >= points[-1].duration:
            return points
        target = max(reachable, ceil(points[-1].duration) - 1)
        cuts = programme.cheapest(target, keep=cuts)
        points.append(Point(target, _plan(project, cuts).extra_cost))


def has_solver(project: Project) -> bool:
    """False only where SciPy is missing, as in a browser, and the project needs it."""
    return _is_flow(project) or find_spec("scipy") is not None


def _is_flow(project: Project) -> bool:
    return len(project.activities) <= MAX_FLOW_ACTIVITIES and not any(link.percent for link in project.links)


def _programme(project: Project, limit: int, job: str) -> "Flow | Programme":
    """The project alone decides which solver it gets, so that a browser gives the same plan as an installation."""
    if unpriced := [id for id in project.unpriced if id in project and not project[id].crash]:
        raise InputError(
            f"There is a crash duration but no price for {some(unpriced)}. "
            "Give cost_per_period, or both normal_cost and crash_cost."
        )
    if not any(activity.crash for activity in project.activities):
        raise InputError(
            f"No activity can be shortened, so the shortest duration is {project.span(analyse(project).duration)}. "
            "Add a crash_duration column, with either cost_per_period, or normal_cost and crash_cost."
        )
    if len(project.activities) > limit:
        raise InputError(f"{job} is limited to {limit:,} activities; there are {len(project.activities):,}.")
    if _is_flow(project):
        from pmgames.schedule.flow import Flow

        return Flow(project)
    if not has_solver(project):
        raise InputError(
            f"Here, crashing is limited to {MAX_FLOW_ACTIVITIES} activities and to lags that are not percentages. "
            "For this project, use pmgames installed on a computer."
        )
    from pmgames.schedule.programme import Programme

    return Programme(project)


def _plan(project: Project, cuts: Mapping[str, Number]) -> CrashPlan:
    shortened = project.with_durations({id: project[id].duration - cut for id, cut in cuts.items()})
    return CrashPlan(project, cuts, analyse(shortened))


def _price(longer: Point, shorter: Point) -> Number:
    return ratio(shorter.extra_cost - longer.extra_cost, longer.duration - shorter.duration)


def _overhead(value: Number | float) -> Number:
    if (rate := exact(value, "An overhead")) < 0:
        raise InputError(f"An overhead cannot be negative ({show(rate)}).")
    return rate


def _impossible(project: Project, target: Number, shortest: Number) -> InputError:
    return InputError(
        f"The project cannot finish in {project.span(target)}: the shortest duration is {project.span(shortest)}."
    )
