"""What a table holds besides links and durations: progress, constraints, calendars, resources, and the rest."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import Project
from pmgames.schedule.readers import ignored
from pmgames.schedule.readers.amounts import BLANKS, fold
from pmgames.schedule.readers.columns import quoted
from pmgames.schedule.readers.table_outline import SPANNING_TYPES, SUMMARY_TYPES
from pmgames.schedule.readers.table_rows import Table
from pmgames.tables import Row

UNUSED = "Columns that were not used"

_HEADINGS = {
    ignored.CONSTRAINTS: r"constraint|no (earlier|later)|not (before|after)|must (start|finish)|\b[sf]n[el]t\b"
    r"|einschrank|contrainte|restric|vincol|beperking",
    ignored.DEADLINES: r"deadline|\bdue\b|stichtag|echeance|fecha limite|data limite|scadenza",
    ignored.PROGRESS: r"complet|actual|progress|status|\bdone\b|remaining|abgeschlossen|acheve|avance|conclu|voltooid",
    ignored.CALENDARS: r"[ck]alend",
    ignored.RESOURCES: r"res+ource|assign|coordinator|\bcrew|worker|recurso|risors",
    ignored.MANUAL: r"task.?mode|manual|vorgangsmodus|mode tache|modo d[ea] tar|modalita|taakmodus",
}
_SAYS_NOTHING = re.compile(
    r"0([.,]0+)? ?(%|d|days?)?|no|false|nv|not started|tk_notstart|future task|asap|auto.*|.* automati\w+"
    r"|as soon as possible|so fruh wie moglich|des que possible|lo antes posible|o mais breve possivel"
    r"|il piu presto possibile|zo snel mogelijk"
)
_PLAIN_TYPES = ("task", "task dependent", "activity", "milestone", "start milestone", "finish milestone")
_DATE = re.compile(r"(?:[A-Za-z]{2,3} )?\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}")
# Primavera puts A after a date that is actual, and a star after one that a constraint sets.
_MARKED_DATE = re.compile(_DATE.pattern + r"(?: [\d:]{4,8}(?: [AP]M)?)? ?(A|\*)")


def with_unused(project: Project, table: Table, rows: Mapping[str, Row]) -> Project:
    """Warn of all that was not used. `rows` are those of the activities and summaries, by id."""
    columns = table.columns
    held: dict[int, dict[str, str]] = defaultdict(dict)
    watched = {*columns.unused(), *(p for role in ("percent_done", "result") for p in columns.places.get(role, ()))}
    for id, row in rows.items():
        for place, cell in enumerate(row.cells):
            if place in watched and cell.casefold() not in BLANKS:
                held[place][id] = cell

    found: dict[str, dict[str, None]] = defaultdict(dict)
    unused = []
    for place, cells in sorted(held.items()):
        for id, cell in cells.items():
            if cell[-1] in "A*" and (marked := _MARKED_DATE.fullmatch(cell)):
                found[ignored.PROGRESS if marked[1] == "A" else ignored.CONSTRAINTS][id] = None
        heading = fold(columns.names[place][:80])
        if place in columns.places.get("result", ()):
            # An 'Earliest start' that is a date, or is given for only some rows, may be a constraint.
            dated = len(cells) < len(rows) or any(_DATE.match(cell) for cell in cells.values())
            unused += [place] if dated and re.search("start|finish", heading) else []
            continue
        what = next((what for what, words in _HEADINGS.items() if re.search(words, heading)), None)
        what = ignored.PROGRESS if place == columns.place("percent_done") else what
        if not what:
            unused.append(place)
        elif telling := [id for id, cell in cells.items() if not _SAYS_NOTHING.fullmatch(fold(cell[:80]))]:
            unused.append(place)
            if what != ignored.CALENDARS or len(telling) < len(rows) or len(set(cells.values())) > 1:
                found[what] |= dict.fromkeys(telling)

    remaining = _remaining(project, table, rows)
    if remaining:
        found[ignored.PROGRESS] |= dict.fromkeys(remaining)
    if remaining != {}:
        unused += columns.places.get("remaining", ())
    if {table.cell(row, "row_type").lower() for row in rows.values()} - {
        "",
        *_PLAIN_TYPES,
        *SUMMARY_TYPES,
        *SPANNING_TYPES,
    }:
        unused += columns.places["row_type"]
    warnings = []
    after = columns.places.get("predecessors", [-2])[-1] + 1
    if (spilled := set(held[after].values())) and spilled <= rows.keys() and not "".join(spilled).isdigit():
        warnings.append(
            f"The column {columns.names[after]!r} holds ids but was not read. If they are predecessors, "
            "list them in one cell, like 'A;B'."
        )
    if unused:
        warnings.append(f"{UNUSED}: {quoted([columns.names[place] for place in sorted(unused)])}.")
    return ignored.with_ignored(
        project.with_warnings(*warnings), {w: list(ids) for w, ids in found.items()}, remaining or {}
    )


def _remaining(project: Project, table: Table, rows: Mapping[str, Row]) -> dict[str, Number] | None:
    """The time left, for the activities where that is not their duration. None if it cannot be read."""
    if "remaining" not in table.columns and "percent_done" not in table.columns:
        return {}
    remaining: dict[str, Number] = {}
    try:
        shares = _shares_done(table, rows)
        for activity in (project[id] for id in rows if id in project):
            if table.filled(rows[activity.id], "remaining"):
                left = max(0, table.time(rows[activity.id], "remaining"))
            else:
                left = ratio(activity.duration * (1 - shares.get(activity.id, 0)), 1)
            if left != activity.duration:
                remaining[activity.id] = left
    except InputError:  # the dates do not depend on these cells, so the column is only named
        return None
    return remaining


def _shares_done(table: Table, rows: Mapping[str, Row]) -> dict[str, Number]:
    cells = {id: table.cell(row, "percent_done") for id, row in rows.items() if table.filled(row, "percent_done")}
    with suppress(InputError):
        done = {id: table.amounts.number(cell.rstrip("%"), "") for id, cell in cells.items()}
        # With no sign and nothing above 1, a 1 could be all of the work or a hundredth of it.
        if any(cell.endswith("%") for cell in cells.values()) or any(share > 1 for share in done.values()):
            return {id: ratio(min(max(share, 0), 100), 100) for id, share in done.items()}
    return {}
