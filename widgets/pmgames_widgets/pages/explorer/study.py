"""What the explorer is looking at. It is replaced whole, so a change that fails leaves the last one standing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pmgames.schedule import Project, RiskEvent, Schedule, analyse, cost_curve, crash, simulate, steps
from pmgames.schedule.crashing import CostCurve, CrashPlan
from pmgames.schedule.exact import Number
from pmgames.schedule.passes import Step
from pmgames.schedule.risk import Simulation

QUICK_WORK = 50_000_000  # trials × (activities + links) that a page can wait for


@dataclass(frozen=True, eq=False)
class RiskSettings:
    trials: int = 10_000
    seed: int = 1
    distribution: str = "pert"
    shorter: float = 10  # percent, for activities with no estimate
    longer: float = 30
    events: tuple[RiskEvent, ...] = ()


@dataclass(frozen=True, eq=False)
class Study:
    planned: Project
    delays: Mapping[str, int] = field(default_factory=dict)
    risk: RiskSettings = RiskSettings()

    @cached_property
    def project(self) -> Project:
        longer = {id: self.planned[id].duration + days for id, days in self.delays.items()}
        return self.planned.with_durations(longer) if longer else self.planned

    @cached_property
    def baseline(self) -> Schedule:
        return analyse(self.planned)

    @cached_property
    def schedule(self) -> Schedule:
        return analyse(self.project)

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.schedule)

    @cached_property
    def unestimated(self) -> int:
        return sum(activity.estimate is None for activity in self.planned.activities)

    @property
    def most_trials(self) -> int:
        return min(100_000, QUICK_WORK // (len(self.planned.activities) + len(self.planned.links)))

    @cached_property
    def simulation(self) -> Simulation:
        risk = self.risk
        return simulate(
            self.project,
            trials=min(risk.trials, self.most_trials),
            seed=risk.seed,
            distribution=risk.distribution,
            spread=(risk.shorter / 100, risk.longer / 100),
            events=risk.events,
        )

    @cached_property
    def curve(self) -> CostCurve:
        return cost_curve(self.project)

    def crashed(self, target: Number | None, overhead: Number | None) -> CrashPlan | None:
        if target is None and overhead is not None:
            target = self.curve.best_duration(overhead)
        return None if target is None else crash(self.project, target)
