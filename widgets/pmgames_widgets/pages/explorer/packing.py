"""A project and its history as text for a browser to keep, and back. Every number stays exact."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import astuple
from fractions import Fraction
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pmgames.errors import InputError
from pmgames.schedule import Activity, Crash, Estimate, Link, Project, RiskEvent
from pmgames.schedule.exact import Number, exact
from pmgames_widgets.pages.explorer.desk import History, Step
from pmgames_widgets.pages.explorer.study import RiskSettings, Study

FORMAT = 1
MOST_UNPACKED = 50_000_000
ROOM_FOR_STEPS = 200_000  # characters; past that, the steps furthest from the present are left out

Exact = int | tuple[int, int]


class _Plan(Struct):
    name: str
    unit: str
    warnings: list[str]
    unpriced: list[str]
    activities: list[tuple[str, Exact, str, tuple[Exact, Exact, Exact] | None, tuple[Exact, Exact] | None, Exact]]
    links: list[tuple[str, str, str, Exact, bool]]


class _Step(Struct):
    what: str
    plan: int
    delays: dict[str, int]
    risk: RiskSettings
    events: list[tuple[str, Exact, Exact, str | None]]
    goals: tuple[Exact | None, Exact | None, Exact | None]  # the deadline, the target and the overhead
    typed: dict[str, dict[str, str]]


class _Record(Struct):
    format: int
    id: str
    aside: str
    follows: list[str]
    plans: list[str]  # each packed once, however many steps share it
    steps: list[_Step]
    at: int


class Unpacked(NamedTuple):
    id: str
    history: History
    follows: list[str]  # the keys of earlier versions of it


_encode = msgspec.json.Encoder(enc_hook=Fraction.as_integer_ratio).encode


class Packer:
    """Packs one project again and again, and so holds on to its packed plans."""

    def __init__(self) -> None:
        self._plans: dict[int, tuple[Project, str]] = {}

    def pack(self, name: str, history: History, follows: list[str]) -> str:
        projects = {id(step.study.planned): step.study.planned for step in history.steps}
        self._plans = {key: self._plans.get(key) or (p, _pack_plan(p)) for key, p in projects.items()}
        reach = len(history.steps)
        while True:
            first = max(0, history.at - reach)
            plans: dict[str, int] = {}
            steps = [
                _step(step, plans.setdefault(self._plans[id(step.study.planned)][1], len(plans)))
                for step in history.steps[first : history.at + reach + 1]
            ]
            record = {"format": FORMAT, "id": name, "aside": history.aside, "plans": list(plans), "steps": steps}
            text = _encode(record | {"at": history.at - first, "follows": follows}).decode()
            if not reach or len(text) - max(map(len, plans)) <= ROOM_FOR_STEPS:
                return text
            reach //= 2


def unpack(text: str) -> Unpacked | None:
    """None if it is damaged, or was written by a later version."""
    try:
        record = msgspec.json.decode(text, type=_Record)
        if record.format != FORMAT or not 0 <= record.at < len(record.steps):
            return None
        plans = list(map(_unpack_plan, record.plans))
        steps = tuple(Step(step.what, _study(step, plans[step.plan])) for step in record.steps)
    except (msgspec.DecodeError, InputError, zlib.error, ValueError, LookupError, ZeroDivisionError):
        return None
    return Unpacked(record.id, History(steps, record.at, record.aside), record.follows)


def _number(value: Exact) -> Number:
    return value if isinstance(value, int) else exact(Fraction(*value))


def _pack_plan(project: Project) -> str:
    activities = [
        (a.id, a.duration, a.name, a.estimate and astuple(a.estimate), a.crash and astuple(a.crash), a.normal_cost)
        for a in project.activities
    ]
    links = [(k.predecessor, k.successor, k.kind, k.lag, k.percent) for k in project.links]
    plan = {"name": project.name, "unit": project.unit, "warnings": project.warnings, "unpriced": project.unpriced}
    return b64encode(zlib.compress(_encode(plan | {"activities": activities, "links": links}))).decode()


def _unpack_plan(text: str) -> Project:
    plan = msgspec.json.decode(zlib.decompressobj().decompress(b64decode(text), MOST_UNPACKED), type=_Plan)
    activities = [
        Activity(
            id,
            _number(duration),
            name,
            estimate and Estimate(*map(_number, estimate)),
            crash and Crash(*map(_number, crash)),
            _number(cost),
        )
        for id, duration, name, estimate, crash, cost in plan.activities
    ]
    links = [Link(before, after, kind, _number(lag), percent) for before, after, kind, lag, percent in plan.links]
    return Project(activities, links, plan.name, plan.unit, plan.warnings, plan.unpriced)


def _step(step: Step, plan: int) -> dict[str, object]:
    study = step.study
    return {
        "what": step.what,
        "plan": plan,
        "delays": study.delays,
        "risk": study.risk,
        "events": [(event.name, event.probability, event.impact, event.activity) for event in study.events],
        "goals": (study.deadline, study.target, study.overhead),
        "typed": study.typed,
    }


def _study(step: _Step, planned: Project) -> Study:
    events = tuple(RiskEvent(name, _number(chance), _number(impact), id) for name, chance, impact, id in step.events)
    for id in (*step.delays, *(event.activity for event in events if event.activity)):
        planned.position(id)  # refuses an id that is not there
    deadline, target, overhead = (None if goal is None else _number(goal) for goal in step.goals)
    return Study(planned, step.delays, step.risk, events, deadline, target, overhead, step.typed)
