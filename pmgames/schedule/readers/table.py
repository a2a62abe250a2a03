"""Find the schedule in a sheet: under a header, sideways, or with no header at all."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from pmgames.display import listed
from pmgames.errors import InputError
from pmgames.schedule.project import Project
from pmgames.schedule.readers.amounts import Amounts
from pmgames.schedule.readers.columns import Chosen, Columns, column_names, find_columns, is_header
from pmgames.schedule.readers.common import ColumnsNeeded, choose, located
from pmgames.schedule.readers.rows import read_rows
from pmgames.tables import Row, Sheet

_TITLE_ROWS = 50
_LAYOUTS: tuple[tuple[str, ...], ...] = (
    ("id", "duration"),
    ("id", "duration", "predecessors"),
    ("id", "predecessors", "duration"),
    ("id", "name", "duration", "predecessors"),
    ("id", "name", "predecessors", "duration"),
    ("id", "outline code", "name", "duration", "predecessors"),
)
_ADD_HEADER = (
    "Add a first row that names the columns: id, duration, predecessors "
    "(or from, to, duration, if each row is an arrow between two events)."
)


@dataclass(frozen=True)
class Headings:
    """What a page needs in order to ask which column is which."""

    names: Sequence[str]  # as `columns` takes them: 'column 3' where there is no heading
    samples: Mapping[str, Sequence[str]]  # by name: a few of its cells
    roles: Mapping[str, str]  # the name of each role's column, as recognised


def read_table(sheets: Sequence[Sheet], choice: str | None, chosen: Chosen) -> Project:
    sheet = _choose_sheet(sheets, choice)
    with located(f"sheet {sheet.name!r}") if sheet.name else nullcontext():
        header, body, line = _split(sheet)
        if not any(header) and not chosen:
            return _read_without_header(sheet)
        return read_rows(body, find_columns(header, chosen), sheet.separator, line)


def table_headings(sheets: Sequence[Sheet], choice: str | None) -> Headings:
    header, body, _ = _split(_choose_sheet(sheets, choice))
    names = column_names(header)
    samples = {name: [row.cell(p) for row in body[:50] if row.cell(p)][:3] for p, name in enumerate(names)}
    try:
        places = find_columns(header, {}).places
    except ColumnsNeeded:
        places = {}
    return Headings(names, samples, {role: names[place] for role, place in places.items()})


def _choose_sheet(sheets: Sequence[Sheet], choice: str | None) -> Sheet:
    if not sheets[0].name:
        return sheets[0]
    headed = [sheet for sheet in sheets if _header(sheet.rows) is not None or _is_sideways(sheet)]
    candidates = sheets if choice or not headed else headed
    return candidates[choose([sheet.name for sheet in candidates], choice)]


def _header(rows: Sequence[Row]) -> int | None:
    return next((place for place, row in enumerate(rows[:_TITLE_ROWS]) if is_header(row.cells)), None)


def _is_sideways(sheet: Sheet) -> bool:
    headings = [row.cells[0] for row in sheet.rows if len(row.cells[0]) > 1]  # A, M and B are ids here
    if len(sheet.rows) > _TITLE_ROWS or not is_header(headings):
        return False
    # Activities may themselves be called "Task" or "Time", so a header across the top comes first.
    return not any(is_header([cell for cell in row.cells if len(cell) > 1]) for row in sheet.rows)


def _split(sheet: Sheet) -> tuple[Sequence[str], Sequence[Row], str]:
    """The headings, the rows under them, and what such a row is called."""
    rows: Sequence[Row] = sheet.rows
    if _is_sideways(sheet):
        turned = [Row(column + 1, tuple(row.cell(column) for row in rows)) for column in range(sheet.width)]
        return turned[0].cells, [row for row in turned[1:] if any(row.cells)], "column"
    if (place := _header(rows)) is None:
        place = next((place for place, row in enumerate(rows) if len(row.cells) > 1), 0)
        if any(cell[:1].isdigit() for cell in rows[place].cells):
            return [""] * sheet.width, rows[place:], "row"
    header = rows[place].cells
    return header, [row for row in rows[place + 1 :] if row.cells != header], "row"  # printed tables repeat it


def _read_without_header(sheet: Sheet) -> Project:
    """Try the usual orders of columns, and accept one only if no other fits."""
    start = next((place for place, row in enumerate(sheet.rows) if len(row.cells) > 1), 0)
    rows = sheet.rows[start:]
    readings: list[tuple[tuple[str, ...], Project]] = []
    faults: list[str] = []
    for layout in _LAYOUTS:
        if len(layout) != sheet.width or not _times(rows, layout.index("duration")):
            continue
        if "name" in layout and _times(rows, layout.index("name")):
            continue
        columns = Columns({role: place for place, role in enumerate(layout)}, width=len(layout))
        try:
            readings.append((layout, read_rows(rows, columns, sheet.separator)))
        except InputError as error:
            faults.append(f"Read as {', '.join(layout)}, it fails: {error}")
    if len(readings) == 1:
        layout, project = readings[0]
        note = f"There is no header, so the columns were read as {listed(layout)}."
        return replace(project, warnings=[note, *project.warnings])
    if readings:
        problem = f"The columns could be {' or '.join(', '.join(layout) for layout, _ in readings)}."
    else:
        problem = faults[0] if faults else f"Row {rows[0].number} is {', '.join(rows[0].cells)[:100]!r}."
    raise ColumnsNeeded(f"No header was recognised. {problem} {_ADD_HEADER}")


def _times(rows: Sequence[Row], column: int) -> bool:
    """Whether a column starts with a time and mostly goes on so."""

    def is_time(row: Row) -> bool:
        try:
            Amounts().time(row.cell(column), "")
        except InputError as error:
            return "ambiguous" in str(error)
        return True

    found = [is_time(row) for row in rows[:50]]
    return found[0] and sum(found) > len(found) / 2
