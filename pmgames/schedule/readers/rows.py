"""Turn a table's rows into a project, once it is known which column is which."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio, show
from pmgames.schedule.project import MAX_ACTIVITIES, Activity, Crash, Estimate, Link, Project, check_size
from pmgames.schedule.readers.amounts import BLANKS, DAYS_IN, UNITS, Amounts
from pmgames.schedule.readers.columns import ESTIMATES, Columns
from pmgames.schedule.readers.common import ColumnsNeeded, located
from pmgames.schedule.readers.outline import pass_links_down, summaries
from pmgames.schedule.readers.predecessors import Predecessors
from pmgames.tables import Row

_TIMES = ("duration", *ESTIMATES, "crash_duration")
_COSTS = ("normal_cost", "crash_cost", "cost_per_period")
_LAG_HEADING = re.compile(r"(lag|lead)s?( ?\(.*\)| days)?|lag time", re.IGNORECASE)
_TOTAL = re.compile(r"((grand|project) )?(totals?|sum)( (duration|time|days))?:?", re.IGNORECASE)


def read_rows(rows: Sequence[Row], columns: Columns, separator: str, line: str = "row") -> Project:
    if len(rows) > MAX_ACTIVITIES + 100:
        check_size(len(rows))
    return _Table(rows, columns, separator, line).project()


class _Table:
    def __init__(self, rows: Sequence[Row], columns: Columns, separator: str, line: str) -> None:
        self.columns, self.places, self.line = columns, dict(columns.places), line
        self.warnings: list[str] = []
        linked = "predecessors" in self.places or "successors" in self.places
        self.arrows = not linked and self.places.keys() >= {"from_event", "to_event"}
        self._check_columns(linked)
        self.rows = self._rejoin(self._without_notes(rows), separator)
        numeric = [self.places[role] for role in (*_TIMES, *_COSTS) if role in self.places]
        unit = next((columns.units[role] for role in _TIMES if role in columns.units), None)
        self.amounts = Amounts((row.cell(place) for row in self.rows for place in numeric), separator, unit)

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.places.get(role))

    def filled(self, row: Row, role: str) -> bool:
        return role in self.places and self.cell(row, role).casefold() not in BLANKS

    def project(self) -> Project:
        ids = self._ids()
        self._check_ignored(set(ids))
        inside = summaries(self._levels(ids)) if "level" in self.places else {}
        activities = []
        for id, row in zip(ids, self.rows, strict=True):
            with located(f"{self.line} {row.number}"):
                blank = id in inside and not self.filled(row, "duration")
                activities.append(Activity(id, 0) if blank else self._activity(id, row))
        links = self._arrow_links(ids) if self.arrows else self._links(activities)
        links, doubts = pass_links_down(links, inside, {a.id: a.duration for a in activities if a.id in inside})
        return Project(
            [activity for activity in activities if activity.id not in inside],
            links,
            unit=self.amounts.unit,
            warnings=[*self.warnings, *self.amounts.warnings(), *doubts],
        )

    def _check_columns(self, linked: bool) -> None:
        others = self.columns.others
        unknown = f" Not recognised: {some([repr(name) for name in others.values()])}." if others else ""
        estimates = [role for role in ESTIMATES if role in self.places]
        if "id" not in self.places and not self.arrows:
            raise ColumnsNeeded(f"No column names the activities. Head one 'id'.{unknown}")
        if "duration" not in self.places and len(estimates) < 3:
            raise ColumnsNeeded(
                "No column holds durations. Head one 'duration', or three 'optimistic', 'most_likely' "
                f"and 'pessimistic'.{unknown}"
            )
        if len(estimates) == 2 and "most_likely" not in estimates:
            self.warnings.append("There is no most_likely column, so the duration was used as the most likely.")
            self.places["most_likely"] = self.places["duration"]
        elif 0 < len(estimates) < 3:
            missing = " or ".join(role for role in ESTIMATES if role not in estimates)
            self.warnings.append(f"There is no {missing} column, so three-point estimates were left out.")
            self.places = {role: place for role, place in self.places.items() if role not in estimates}
        if not linked and not self.arrows:
            if others:
                raise ColumnsNeeded(f"No column holds predecessors. Head one 'predecessors'.{unknown}")
            self.warnings.append("There is no predecessors column, so every activity starts at 0.")

    def _check_ignored(self, ids: set[str]) -> None:
        """A column that is not read must not hold something that would change the dates."""
        for place, heading in self.columns.others.items():
            values = {row.cell(place) for row in self.rows} - {"0", *BLANKS}
            words = {value.lower() for value in values}
            lags = _LAG_HEADING.fullmatch(heading) and any(word.lstrip("+-")[:1].isdigit() for word in words)
            if lags or (words - {"fs"} and words <= {"fs", "ss", "ff", "sf"}):
                raise InputError(
                    f"The column {heading!r} seems to describe links. Write kinds and lags with each "
                    "predecessor instead, like 'A SS+2', and delete the column."
                )
            if heading.lower().rstrip("s").endswith("unit") and {UNITS.get(w, "day") for w in words} - {"day"}:
                raise InputError(
                    f"The column {heading!r} seems to hold units of time. Write them with each duration "
                    "instead, like '2 weeks', and delete the column."
                )
            if (
                self.places.get("predecessors") == place - 1
                and values
                and values <= ids
                and not "".join(values).isdigit()
            ):
                self.warnings.append(
                    f"The column {heading!r} holds ids but was not read. If they are predecessors, "
                    "list them in one cell, like 'A;B'."
                )

    def _without_notes(self, rows: Sequence[Row]) -> list[Row]:
        """Leave out totals, and headings or notes that stand alone in a row."""
        place = self.places.get("id")
        spaced_ids = any(" " in row.cell(place) for row in rows if len(row.cells) > 1)
        last = next((row for row in reversed(rows) if len(row.cells) > 1), None)
        kept, notes = [], []
        for row in rows:
            first, *rest = [cell for cell in row.cells if cell]
            prose = not rest and " " in first and not (spaced_ids and first == row.cell(place))
            total = _TOTAL.fullmatch(first) and not self.filled(row, "predecessors") and row is last
            if prose or total or (first.startswith("# ") and not any(cell[0].isdigit() for cell in rest)):
                notes.append(f"{self.line} {row.number} ({first[:30]!r})")
            else:
                kept.append(row)
        if notes:
            self.warnings.append(f"Left out as notes or totals: {some(notes)}.")
        return kept

    def _rejoin(self, rows: list[Row], separator: str) -> list[Row]:
        """An unquoted list in the last column spills into cells that have no heading."""
        width = self.columns.width
        spilled = [row for row in rows if len(row.cells) > width]
        if not spilled:
            return rows
        where = f"{self.line} {some([row.number for row in spilled])}"
        if self.places.get("predecessors") == width - 1:
            self.warnings.append(f"Cells past the last heading were read as more predecessors ({where}).")
            joint = " " if separator == " " else ";"
            return [
                r._replace(cells=(*r.cells[: width - 1], joint.join(r.cells[width - 1 :]).strip(joint))) for r in rows
            ]
        if separator:
            raise InputError(
                f"{self.line} {spilled[0].number}: there are more cells than headings. If a cell holds "
                f"{separator!r}, put it in quotation marks."
            )
        self.warnings.append(f"Cells past the last heading were left out ({where}).")
        return rows

    def _ids(self) -> list[str]:
        seen: dict[str, int] = {}
        for row in self.rows:
            id = self.cell(row, "id")
            if self.arrows and not id:
                id = f"{self.cell(row, 'from_event')}-{self.cell(row, 'to_event')}"
            if not id:
                raise InputError(f"{self.line} {row.number}: there is no id. Give it one, or delete it.")
            if id in seen:
                raise InputError(
                    f"The id {id} is used twice, in {self.line}s {seen[id]} and {row.number}. "
                    "Give each activity its own id."
                )
            seen[id] = row.number
        return list(seen)

    def _levels(self, ids: list[str]) -> list[tuple[str, int]]:
        levels = []
        for id, row in zip(ids, self.rows, strict=True):
            with located(f"{self.line} {row.number}"):
                levels.append((id, int(self.amounts.number(self.cell(row, "level"), "The outline level"))))
        return levels

    def _time(self, row: Row, role: str) -> Number:
        return self.amounts.time(self.cell(row, role), f"The {role} value", self.columns.units.get(role))

    def _money(self, row: Row, role: str) -> Number:
        return self.amounts.money(self.cell(row, role), f"The {role} value")

    def _activity(self, id: str, row: Row) -> Activity:
        estimate = None
        timed = self.filled(row, "duration")
        if self.filled(row, "optimistic") or self.filled(row, "pessimistic"):
            if missing := [role for role in ESTIMATES if not self.filled(row, role)]:
                raise InputError(f"{id} has no {missing[0]} estimate. Give all three, or none.")
            estimate = Estimate(*(self._time(row, role) for role in ESTIMATES))
        if timed:
            duration = self._time(row, "duration")
        elif estimate:
            duration = estimate.mean
        elif self.filled(row, "most_likely"):
            duration = self._time(row, "most_likely")
        else:
            raise InputError(f"{id} has no duration. Write 0 if it is a milestone.")
        cost = self._money(row, "normal_cost") if self.filled(row, "normal_cost") else 0
        crash = self._crash(id, row, duration, cost) if self.filled(row, "crash_duration") else None
        return Activity(id, duration, self.cell(row, "name"), estimate, crash, cost)

    def _crash(self, id: str, row: Row, duration: Number, normal: Number) -> Crash:
        shortest = self._time(row, "crash_duration")
        if shortest >= duration:
            return Crash(shortest, 0)
        if self.filled(row, "cost_per_period"):
            period = self.columns.units.get("cost_per_period", self.amounts.unit)
            rate = self._money(row, "cost_per_period") * DAYS_IN[self.amounts.unit]
            return Crash(shortest, ratio(rate, DAYS_IN[period]))
        if not (self.filled(row, "crash_cost") and self.filled(row, "normal_cost")):
            raise InputError(
                f"{id} has a crash duration but no price. Give cost_per_period, or both normal_cost and crash_cost."
            )
        crashed = self._money(row, "crash_cost")
        if crashed < normal:
            raise InputError(
                f"The crash_cost of {id} ({show(crashed)}) is less than its normal_cost ({show(normal)}). "
                "It should be the whole cost when crashed, not the extra."
            )
        return Crash(shortest, ratio(crashed - normal, duration - shortest))

    def _links(self, activities: list[Activity]) -> list[Link]:
        ids = [activity.id for activity in activities]
        aliases = [(activity.name, activity.id) for activity in activities]
        # A table copied from MS Project often leaves its row numbers behind.
        by_position = "name" not in self.places and not any(id[0].isdigit() or len(id) < 3 for id in ids)
        if by_position:
            aliases = [(str(number), id) for number, id in enumerate(ids, start=1)]
        reader = Predecessors(ids, aliases, self.amounts)
        links: list[Link] = []
        for id, row in zip(ids, self.rows, strict=True):
            with located(f"{self.line} {row.number}"):
                links += reader.links(self.cell(row, "predecessors"), id)
                if "successors" in self.places:
                    onward = reader.links(self.cell(row, "successors"), id)
                    links += [replace(link, predecessor=id, successor=link.predecessor) for link in onward]
            check_size(0, len(links))
        if by_position and reader.aliases_used:
            self.warnings.append(f"Predecessors were read as positions in the table: 1 is {ids[0]}.")
        if text := reader.run_together:
            self.warnings.append(f"Ids that run together were split: {text} was read as {';'.join(text)}.")
        return links

    def _arrow_links(self, ids: list[str]) -> list[Link]:
        arriving = defaultdict(list)
        for id, row in zip(ids, self.rows, strict=True):
            if not (self.cell(row, "from_event") and self.cell(row, "to_event")):
                raise InputError(f"{self.line} {row.number}: an arrow needs both a from and a to event.")
            arriving[self.cell(row, "to_event")].append(id)
        self.warnings.append("Each row was read as an arrow from one event to another.")
        links: list[Link] = []
        for id, row in zip(ids, self.rows, strict=True):
            links += [Link(before, id) for before in arriving[self.cell(row, "from_event")]]
            check_size(0, len(links))
        return links
