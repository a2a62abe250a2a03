"""Recognise a schedule table's headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pmgames.display import listed, some
from pmgames.errors import InputError
from pmgames.schedule.readers.amounts import UNITS, fold
from pmgames.schedule.readers.common import ColumnsNeeded

ROLES = {
    "id": "Id",
    "name": "Name",
    "duration": "Duration",
    "predecessors": "Predecessors",
    "successors": "Successors",
    "optimistic": "Optimistic duration",
    "most_likely": "Most likely duration",
    "pessimistic": "Pessimistic duration",
    "crash_duration": "Crash duration",
    "normal_cost": "Normal cost",
    "crash_cost": "Crash cost",
    "cost_per_period": "Cost of each period saved",
    "level": "Outline level",
    "from_event": "Arrow's start event",
    "to_event": "Arrow's end event",
}
"""What a column can be, with a label for a menu."""

Chosen = Mapping[str, str]
"""The user's word on which column is which: a heading for a role, or "" for none."""

# Compared without case, accents, spaces, punctuation, a final s, or a unit.
_HEADINGS = {
    "id": "id, activity id, task id, act id, code, activity code, task code, no, nr, number, task number, "
    "activity number, task no, activity no, #, key, letter, codigo",
    "activity": "activity, activities, task, job, act, node, step, item, actividad, atividade, tarea, tarefa, "
    "tache, activite, vorgang, aktivitat, attivita",
    "name": "name, task name, activity name, title, nombre, nome, nom, vorgangsname, bezeichnung",
    "description": "description, desc, activity description, task description, label, descripcion, descricao, "
    "beschreibung",
    "duration": "duration, dur, time, length, normal duration, normal time, original duration, planned duration, "
    "expected duration, estimated duration, est duration, expected time, estimated time, activity time, "
    "completion time, time required, time estimate, activity duration, task duration, estimate, "
    "duracion, duracao, duree, dauer, durata, duur, tiempo",
    "predecessors": "predecessor, pred, immediate predecessor, predecessor id, predecessor activity, "
    "predecessor activities, preceding activity, preceding activities, preceding task, preceded by, "
    "precedence, depends on, depends, dependency, dependencies, dep, prerequisite, prereq, after, requires, "
    "follows, waits for, predecesor, predecesores, predecesora, predecessora, predecessores, precedente, "
    "predecesseur, antecedent, vorganger, predecessori",
    "successors": "successor, succ, immediate successor, followed by, sucesor, sucesores, successeur, nachfolger",
    "optimistic": "optimistic, opt, best case, best, min, minimum, a, o, optimista",
    "most_likely": "most likely, most, likely, ml, most probable, mode, realistic, m, mas probable",
    "pessimistic": "pessimistic, pess, pes, worst case, worst, max, maximum, b, p, pesimista",
    "crash_duration": "crash duration, crash time, crashed duration, crash",
    "normal_cost": "normal cost, cost",
    "crash_cost": "crash cost, crashed cost",
    "cost_per_period": "cost per period, cost per, crash cost per period, crash cost per, cost slope, slope",
    "level": "outline level",
    "from_event": "from, from event, from node, start event, start node, tail, i",
    "to_event": "to, to event, to node, end event, end node, head, j",
}
ESTIMATES = ("optimistic", "most_likely", "pessimistic")


def _key(words: Sequence[str]) -> str:
    return "".join(words).removesuffix("s")


_ROLES = {_key(name.split()): role for role, names in _HEADINGS.items() for name in names.split(", ")}


@dataclass
class Columns:
    places: dict[str, int]  # by role
    units: dict[str, str] = field(default_factory=dict)
    others: dict[int, str] = field(default_factory=dict)  # headings that mean nothing to us, by place
    width: int = 0


def _heading(text: str) -> tuple[str | None, str | None]:
    """Its role and its unit: 'Duration (weeks)' is ('duration', 'week')."""
    folded = fold(text[:80]).replace("/", " per ")
    words = re.findall(r"[a-z0-9#]+", re.sub(r"[(\[].*", "", folded))
    spelled = re.findall(r"[a-z]+", folded)
    unit = next((UNITS[word] for word in spelled[1:] if word in UNITS), None)
    if _key(words) in _ROLES:
        return _ROLES[_key(words)], unit
    bare = [word for word in words if word not in UNITS and word not in ("in", "en", "working", "work")]
    if not bare and any(len(word) > 2 and word in UNITS for word in words):
        return "duration", next(UNITS[word] for word in words if word in UNITS)
    if _key(bare) in _ROLES:
        return _ROLES[_key(bare)], unit
    if bare[-1:] in (["time"], ["duration"], ["estimate"]) and _ROLES.get(_key(bare[:-1])) in ESTIMATES:
        return _ROLES[_key(bare[:-1])], unit
    return None, None


def is_header(cells: Sequence[str]) -> bool:
    roles = {_heading(cell)[0] for cell in cells[:200]}
    timed = "duration" in roles or roles.issuperset(ESTIMATES)
    named = not roles.isdisjoint(("id", "activity", "name", "description"))
    return timed + named + ("predecessors" in roles) + (roles >= {"from_event", "to_event"}) >= 2


def column_names(cells: Sequence[str]) -> list[str]:
    """What the user calls each column: its heading, or 'column 3' where that is empty or repeated."""
    first = {cell: place for place, cell in reversed(list(enumerate(cells)))}
    return [cell if cell and first[cell] == place else f"column {place + 1}" for place, cell in enumerate(cells)]


def _chosen_places(cells: Sequence[str], chosen: Chosen) -> dict[str, int]:
    names = column_names(cells)
    known = {f"column {place + 1}": place for place in range(len(cells))}
    known |= {fold(name): place for place, name in enumerate(names)} | {name: p for p, name in enumerate(names)}
    places = {}
    for role, heading in chosen.items():
        if role not in ROLES:
            raise InputError(f"A column cannot be the {role!r}. It can be: {listed(ROLES, 'or')}.")
        if heading:
            places[role] = known.get(heading, known.get(fold(heading.strip()), -1))
            if places[role] < 0:
                raise ColumnsNeeded(f"There is no column {heading!r}. There are {some(list(map(repr, names)), 20)}.")
    return places


def find_columns(cells: Sequence[str], chosen: Chosen) -> Columns:
    given = _chosen_places(cells, chosen)
    headings = [_heading(cell) for cell in cells]
    columns = Columns({}, width=len(cells))
    columns.units = {role: unit for role, place in given.items() if (unit := headings[place][1])}
    headings = [(None, None) if p in given.values() or h[0] in chosen else h for p, h in enumerate(headings)]
    for role in _HEADINGS:
        places = [place for place, (found, _) in enumerate(headings) if found == role]
        if len(places) > 1:
            exactly = [p for p in places if _key(re.findall("[a-z]+", fold(cells[p]))) == _key(role.split("_"))]
            if len(exactly) != 1 and role not in ("name", "description"):
                first, second = (cells[place] for place in places[:2])
                raise ColumnsNeeded(
                    f"The columns {first!r} and {second!r} could both be the {role}. Rename or delete one."
                )
            places = exactly or places
        if places:
            columns.places[role] = places[0]
            if unit := headings[places[0]][1]:
                columns.units[role] = unit
    columns.others = {place: cell for place, cell in enumerate(cells) if cell and not headings[place][0]}
    columns.others = {place: cell for place, cell in columns.others.items() if place not in given.values()}

    # "Activity" or "Name" is the id where there is no better one, and otherwise the name.
    naming = [columns.places.pop(r) for r in ("id", "activity", "name", "description") if r in columns.places]
    columns.places |= zip((role for role in ("id", "name") if role not in chosen), naming, strict=False)
    columns.places |= given
    return columns
