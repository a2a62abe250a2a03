"""Experiments on a small project: trace its paths, work its passes, delay it and crash it."""

from math import ceil

from pmgames.errors import InputError
from pmgames.exercises.paths import Path, check_small, length, onward, paths, working
from pmgames.schedule import Project, Schedule, analyse, cost_curve, steps
from pmgames.schedule.exact import Number, show
from pmgames_widgets.pages.lessons.drawing import Drawing
from pmgames_widgets.pages.lessons.part import Part
from pmgames_widgets.screen import CANNOT

MOST_DELAY = 9


class Network(Part):
    """A project as boxes and arrows."""

    template, title = "network", "The network"

    def __init__(self, project: Project, *, prices: bool = False) -> None:
        self.drawing = Drawing(project, prices=prices)


class Paths(Part):
    """Tap the boxes to trace each path."""

    template, title = "paths", "Trace the paths"

    def __init__(self, project: Project) -> None:
        self.project, self.drawing, self.all = project, Drawing(project), paths(project)
        self.path: Path = ()
        self.found: list[Path] = []

    @property
    def next(self) -> list[str]:
        return onward(self.project, self.path) or onward(self.project, ())

    def sums(self) -> list[tuple[str, bool]]:
        """Each path found, and whether it is now known to be the longest."""
        longest = analyse(self.project).duration if len(self.found) == len(self.all) else None
        return [(working(self.project, path), length(self.project, path) == longest) for path in self.found]

    def so_far(self) -> str:
        return working(self.project, self.path)

    def do_tap(self, id: str) -> None:
        if id in onward(self.project, ()):
            self.path = (id,)
        elif id in self.next:
            self.path += (id,)
        elif id in self.path:
            self.path = self.path[: self.path.index(id) + 1]
        else:
            raise InputError(f"Follow the arrows: tap {' or '.join(self.next)} next.")
        if self.path in self.all and self.path not in self.found:
            self.found.append(self.path)


class Passes(Part):
    """The forward pass a box at a time; or, with `backward`, the backward pass."""

    template, title = "passes", "One box at a time"

    def __init__(self, project: Project, *, backward: bool = False) -> None:
        self.drawing, self.schedule, self.backward = Drawing(project, dates=True), analyse(project), backward
        self.steps = [step for step in steps(self.schedule) if (step.direction == "backward") == backward]
        self.done = 0

    def dates(self) -> dict[str, list[str]]:
        """Early start and finish, then late start and finish, as far as they are known."""
        worked = {step.activity for step in self.steps[: self.done]}
        return {
            t.id: [show(time) for time in t[3:7]][: 2 * self.backward + 2 * (t.id in worked)] for t in self.schedule
        }

    def do_next(self) -> None:
        self.done = min(self.done + 1, len(self.steps))

    def do_back(self) -> None:
        self.done = max(self.done - 1, 0)


class Delays(Part):
    """A Gantt chart whose activities can be made longer or shorter. With `free`, free float is shown too."""

    template, title = "gantt", "Change the durations"
    priced = False

    def __init__(self, project: Project, *, free: bool = False) -> None:
        self.project, self.plan, self.free = check_small(project), analyse(project), free
        self.changes: dict[str, int] = {}

    @property
    def schedule(self) -> Schedule:
        durations = {id: self.project[id].duration + change for id, change in self.changes.items()}
        return analyse(self.project.with_durations(durations))

    @property
    def days_shown(self) -> int:
        return ceil(max(self.plan.duration + (1 if self.priced else 5), self.schedule.duration + 1))

    def allows(self, id: str, by: int) -> bool:
        change = self.changes.get(id, 0) + by
        return change == 0 or (change <= MOST_DELAY and self.project[id].duration + change >= 1)

    def news(self) -> str:
        now, span = self.schedule.duration, self.project.span
        slip = now - self.plan.duration
        return f"{span(now)}: " + (
            f"{span(slip)} late" if slip > 0 else f"{span(-slip)} early" if slip < 0 else "as planned"
        )

    def do_change(self, id: str, by: str) -> None:
        if id not in self.project or by not in ("1", "-1"):
            raise InputError(CANNOT)
        if self.allows(id, int(by)):
            self.changes[id] = self.changes.get(id, 0) + int(by)

    def do_reset(self) -> None:
        self.changes = {}


class Crashing(Delays):
    """Pay to shorten activities, and try to match the lowest price for each finish."""

    title, priced = "Buy time", True

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.curve = cost_curve(project)
        self.best: dict[Number, Number] = {}

    @property
    def cost(self) -> Number:
        crashes = {activity.id: activity.crash for activity in self.project.activities}
        return sum(-change * crash.cost_per_period for id, change in self.changes.items() if (crash := crashes[id]))

    def allows(self, id: str, by: int) -> bool:
        activity, change = self.project[id], self.changes.get(id, 0) + by
        return activity.crash is not None and activity.crash.duration - activity.duration <= change <= 0

    def news(self) -> str:
        return f"{self.project.span(self.schedule.duration)}, for ${show(self.cost)} extra"

    def records(self) -> list[list[str]]:
        return [
            [
                self.project.span(days),
                f"${show(cost)}",
                "✓ The lowest possible" if cost == self.curve.extra_cost(days) else "It can be done for less",
            ]
            for days, cost in sorted(self.best.items(), reverse=True)
        ]

    def do_change(self, id: str, by: str) -> None:
        super().do_change(id, by)
        if (days := self.schedule.duration) < self.plan.duration:
            self.best[days] = min(self.cost, self.best.get(days, self.cost))
