"""The explorer's controls, and which results each view shows."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Literal

from pmgames.errors import InputError
from pmgames.schedule import Project, RiskEvent, example, parse, read
from pmgames.schedule.exact import Number, ratio, show, spell
from pmgames.schedule.examples import TITLES
from pmgames.schedule.readers.amounts import Amounts
from pmgames.schedule.readers.common import ChoiceNeeded
from pmgames.schedule.writers import file_bytes, plain_table
from pmgames.tables import Source, csv_bytes
from pmgames_widgets.figures import gantt, network, report
from pmgames_widgets.figures.boxes import MOST_IN_FULL
from pmgames_widgets.figures.document import Section, cost_section, first_rows, risk_section
from pmgames_widgets.figures.look import least_float
from pmgames_widgets.pages.explorer.study import RiskSettings, Study
from pmgames_widgets.screen import Screen, render

View = Literal["network", "gantt", "passes", "risk", "cost", "edit"]

MOST_ROWS = 300  # in a table, a menu or the editor
MOST_EVENTS = 20
EDITED = ("id", "name", "duration", "predecessors", "optimistic", "most_likely", "pessimistic")
PRICED = ("crash_duration", "cost_per_period", "normal_cost")


class Controls(Screen):
    def __init__(self, project: Project | None, show_section: Callable[[Section], None]) -> None:
        super().__init__()
        self.use_style("pages/explorer/style.css")
        self._show_section = show_section
        self._shown: tuple[object, ...] = ()
        self.view: View = "network"
        self.revision = 0
        self.own = project  # kept while an example is open
        self._open(project or example("treehouse"), "own" if project else "treehouse")
        self.refresh()

    def _open(self, project: Project, origin: str) -> None:
        self.study, self.origin = Study(project), origin
        if origin == "own":
            self.own = project
        self.chosen = max(self.study.schedule, key=lambda timing: timing.total_float).id
        self.step, self.most, self.small = 0, 150, False
        self.deadline: Number | None = None
        self.target: Number | None = None
        self.overhead: Number | None = None
        self.waiting: Source | None = None
        self.choices: list[str] = []
        self.revision += 1

    def draw(self) -> str:
        drawing = (self.chosen, self.step, self.most, self.small)
        state = (self.study, self.view, drawing, self.deadline, self.target, self.overhead)
        if state != self._shown:
            self.section, self._shown = self._section(), state
            self._show_section(self.section)
        study = self.study
        menu = least_float(study.baseline, MOST_ROWS, self.chosen)
        return render(
            "pages/explorer/controls.html",
            page=self,
            study=study,
            projects=({"own": self.own.name or "Your project"} if self.own else {}) | TITLES,
            activities={timing.id: study.planned[timing.id].label[:50] for timing in menu},
            longest_delay=max(10, ceil(study.baseline[self.chosen].total_float) + 5, *study.delays.values()),
            grid=self._grid() if self.view == "edit" else None,
            show=show,
            typed=lambda number: "" if number is None else spell(number),
        )

    def _section(self) -> Section:
        study, schedule = self.study, self.study.schedule
        dates = {"Dates and float" + first_rows(study.project, MOST_ROWS): schedule.table(MOST_ROWS)}
        match self.view:
            case "network":
                boxes = partial(network, schedule, most=self.most, highlight=self.chosen, small=self.small)
                narrow = boxes(down=True) if len(schedule.activities) <= MOST_IN_FULL else None
                return Section("", schedule.summary(), [boxes()], dates, narrow)
            case "gantt":
                bars = gantt(schedule, most=self.most, highlight=self.chosen, baseline=study.baseline)
                return Section("", schedule.summary(), [bars], dates)
            case "passes":
                done = study.steps[: self.step]
                latest = done[-1].activity if done else None
                boxes = partial(network, schedule, most=MOST_IN_FULL, highlight=latest, steps=done)
                return Section("", "", [boxes()], {}, boxes(down=True))
            case "risk":
                return risk_section(study.simulation, self.deadline, MOST_ROWS)
            case "cost":
                try:
                    return cost_section(study.curve, study.crashed(self.target, self.overhead), self.overhead)
                except InputError as error:  # no prices, or too big: the view says so in place of a curve
                    return Section("", str(error), [], {})
        return Section("", "", [], {})

    def _grid(self) -> tuple[list[str], list[list[str]]] | None:
        """The project's cells, and empty rows to add to."""
        project = self.study.planned
        if len(project.activities) > MOST_ROWS:
            return None
        header, *rows = plain_table(project)
        names = [str(name).partition(" ")[0] for name in header]
        filled = [{n: "" if c is None else str(c) for n, c in zip(names, row, strict=True)} for row in rows]
        columns = [*EDITED, *PRICED]
        return columns, [[row.get(name, "") for name in columns] for row in [*filled, {}, {}]]

    def _time(self, text: str, what: str) -> Number | None:
        return Amounts(unit=self.study.project.unit).time(text.strip(), what) if text.strip() else None

    def do_view(self, view: View) -> None:
        self.view = view

    def do_project(self, value: str) -> None:
        self._open(self.own if value == "own" and self.own else example(value), value)

    def do_upload(self, file: Source) -> None:
        try:
            self._open(read(file), "own")
        except ChoiceNeeded as question:
            self.waiting, self.choices = file, list(question.choices)

    def do_pick(self, choice: str) -> None:
        if self.waiting:
            self._open(read(self.waiting, choice), "own")

    def do_paste(self, text: str) -> None:
        self._open(replace(parse(text), name="Your project"), "own")
        self.view = "network"

    def do_edit(self, **cells: str) -> None:
        old, columns = self.study.planned, [*EDITED, *PRICED]
        header = [f"{name} ({old.unit}s)" if name == "duration" else name for name in columns]
        rows = [[cells.get(f"{name}-{row}", "") for name in columns] for row in range(len(cells) // len(columns))]
        edited = read(Source("The table", csv_bytes([header, *rows])))
        self._open(replace(edited, name=old.name.removesuffix(" (edited)") + " (edited)"), "own")
        self.view = "network"

    def do_choose(self, value: str) -> None:
        self.chosen = self.study.planned[value].id

    def do_delay(self, value: int) -> None:
        delays = {id: days for id, days in {**self.study.delays, self.chosen: value}.items() if days > 0}
        study = replace(self.study, delays=delays)
        _ = study.schedule
        self.study, self.target = study, None

    def do_nudge(self, by: int) -> None:
        self.do_delay(self.study.delays.get(self.chosen, 0) + by)

    def do_reset(self) -> None:
        self.study, self.target = replace(self.study, delays={}), None

    def do_most(self, value: int) -> None:
        self.most = min(max(value, 1), MOST_ROWS)

    def do_small(self, value: bool) -> None:
        self.small = value

    def do_step(self, by: int) -> None:
        self.step = min(max(self.step + by, 0), len(self.study.steps))

    def do_simulate(
        self, trials: int, seed: int, distribution: str, deadline: str, shorter: float = 10, longer: float = 30
    ) -> None:
        if not 1 <= trials <= self.study.most_trials:
            raise InputError(
                f"This page runs 1 to {self.study.most_trials:,} trials of this project. "
                "For more, use the command: pmgames risk."
            )
        due = self._time(deadline, "The deadline")
        self._use_risk(RiskSettings(trials, seed, distribution, shorter, longer, self.study.risk.events))
        self.deadline = due

    def do_add_event(self, name: str, chance: str, impact: str, activity: str) -> None:
        risk = self.study.risk
        if len(risk.events) >= MOST_EVENTS:
            raise InputError(f"This page holds up to {MOST_EVENTS} events.")
        probability = ratio(Amounts().number(chance.strip().removesuffix("%"), "The chance"), 100)
        delay = self._time(impact, "The impact") or 0
        event = RiskEvent(name.strip()[:60] or "Event", probability, delay, activity or None)
        self._use_risk(replace(risk, events=(*risk.events, event)))

    def do_drop_event(self, place: int) -> None:
        risk = self.study.risk
        self._use_risk(replace(risk, events=tuple(e for n, e in enumerate(risk.events) if n != place)))

    def _use_risk(self, risk: RiskSettings) -> None:
        study = replace(self.study, risk=risk)
        _ = study.simulation  # refuse bad settings before they replace good ones
        self.study = study

    def do_crash(self, target: str, overhead: str) -> None:
        goal = self._time(target, "The target")
        rate = Amounts().money(overhead, "The overhead") if overhead.strip() else None
        self.study.curve.summary(rate)  # these refuse a negative overhead and an impossible target
        self.study.crashed(goal, rate)
        self.target, self.overhead = goal, rate

    def do_download(self, suffix: Literal[".csv", ".xlsx", ".xml", ".html"]) -> None:
        name = re.sub(r"\W+", "-", self.study.project.name).strip("-")[:60] or "project"
        self.download(name + suffix, self._report() if suffix == ".html" else file_bytes(self.study.schedule, suffix))

    def _report(self) -> bytes:
        study = self.study
        curve = plan = None
        with suppress(InputError):  # a project without prices has no cost section
            curve, plan = study.curve, study.crashed(self.target, self.overhead)
        # A spread that nobody chose would put invented risk into a report.
        uncertain = self.view == "risk" or not study.unestimated
        simulation = study.simulation if uncertain else None
        html = report(
            study.project, simulation=simulation, deadline=self.deadline, curve=curve, plan=plan, overhead=self.overhead
        )
        return html.encode("utf-8")
