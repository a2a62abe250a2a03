"""A project with all that the user has set for it, and what follows from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pmgames.display import some
from pmgames.schedule import Project, RiskEvent, Schedule, analyse, cost_curve, crash, simulate, steps
from pmgames.schedule.crashing import MAX_CRASH_ACTIVITIES, MAX_CURVE_ACTIVITIES, CostCurve, CrashPlan, has_solver
from pmgames.schedule.exact import Number
from pmgames.schedule.passes import Step
from pmgames.schedule.risk import Simulation

QUICK_WORK = 50_000_000  # trials × (activities + links) that a page can wait for
UNNAMED, EDITED = "Your project", " (edited)"


@dataclass(frozen=True)
class RiskSettings:
    trials: int = 10_000
    seed: int = 1
    distribution: str = "pert"
    shorter: float = 10  # percent, for activities with no estimate
    longer: float = 30


@dataclass(frozen=True)
class Study:
    """It is replaced whole, so a change that fails leaves the last one standing, and Undo can go back to it."""

    planned: Project
    delays: Mapping[str, int] = field(default_factory=dict)
    risk: RiskSettings = RiskSettings()
    events: tuple[RiskEvent, ...] = ()
    deadline: Number | None = None
    target: Number | None = None
    overhead: Number | None = None
    typed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by form and field; not yet in use

    def differs_from(self, other: "Study") -> bool:
        return self != other or self.planned.warnings != other.planned.warnings

    def typing(self, form: str, fields: Mapping[str, str]) -> "Study":
        return replace(self, typed={name: text for name, text in {**self.typed, form: fields}.items() if text})

    def replanned(self, project: Project, ids: Mapping[str, str]) -> tuple["Study", list[str]]:
        """Delays and events follow their activities to their new `ids`. The sentences say which could not."""
        delays = {ids[id]: days for id, days in self.delays.items() if id in ids}
        said = [f"The what-if delay to {id} was removed." for id in self.delays if id not in ids]
        events = []
        for event in self.events:
            if event.activity is None or event.activity in ids:
                events.append(replace(event, activity=event.activity and ids[event.activity]))
            else:
                said.append(f"The risk event “{event.name}” was removed with {event.activity}.")
        return replace(self.typing("edit", {}), planned=project, delays=delays, events=tuple(events)), said

    @property
    def warnings(self) -> Sequence[str]:
        """The reader's. They stay through edits, which may or may not have answered them."""
        warnings, edited = self.planned.warnings, self.planned.name.endswith(EDITED)
        return (
            ["These notes are about the project as it was read, before your edits.", *warnings]
            if warnings and edited
            else warnings
        )

    def delays_listed(self, most: int = 8) -> str:
        return some([f"{id} takes {self.planned.span(days)} longer" for id, days in self.delays.items()], most)


@dataclass(frozen=True)
class Results:
    """Each is worked out when first wanted. Two are equal if they would give the same answers."""

    planned: Project
    delays: Mapping[str, int]
    risk: RiskSettings
    events: tuple[RiskEvent, ...]

    @classmethod
    def of(cls, study: Study) -> "Results":
        return cls(study.planned, study.delays, study.risk, study.events)

    @cached_property
    def project(self) -> Project:
        longer = {id: self.planned[id].duration + days for id, days in self.delays.items()}
        return self.planned.with_durations(longer) if longer else self.planned

    @cached_property
    def baseline(self) -> Schedule:
        return analyse(self.planned)

    @cached_property
    def schedule(self) -> Schedule:
        return analyse(self.project) if self.delays else self.baseline

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.schedule)

    @cached_property
    def unestimated(self) -> int:
        return sum(activity.estimate is None for activity in self.planned.activities)

    @property
    def most_trials(self) -> int:
        return min(100_000, QUICK_WORK // (len(self.planned.activities) + len(self.planned.links)))

    @property
    def trials(self) -> int:
        return min(self.risk.trials, self.most_trials)

    @cached_property
    def simulation(self) -> Simulation:
        risk = self.risk
        return simulate(
            self.project,
            trials=self.trials,
            seed=risk.seed,
            distribution=risk.distribution,
            spread=(round(risk.shorter / 100, 9), round(risk.longer / 100, 9)),
            events=self.events,
        )

    @cached_property
    def can_crash(self) -> bool:
        priced = {activity.id for activity in self.planned.activities if activity.crash}
        fits = len(self.planned.activities) <= MAX_CRASH_ACTIVITIES
        return (
            fits and bool(priced) and not any(id in self.planned and id not in priced for id in self.planned.unpriced)
        )

    @property
    def has_curve(self) -> bool:
        return self.can_crash and len(self.planned.activities) <= MAX_CURVE_ACTIVITIES and has_solver(self.planned)

    @cached_property
    def curve(self) -> CostCurve:
        return cost_curve(self.project)

    def crashed(self, target: Number | None, overhead: Number | None) -> CrashPlan | None:
        if target is None and overhead is not None:
            target = self.curve.best_duration(overhead)
        return None if target is None else crash(self.project, target)
