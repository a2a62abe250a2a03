"""Find the schedule in a sheet: under a header, sideways, or with no header at all."""

from collections.abc import Sequence
from dataclasses import replace

from pmgames.display import listed
from pmgames.errors import InputError
from pmgames.schedule.project import Project
from pmgames.schedule.readers.amounts import Amounts
from pmgames.schedule.readers.columns import Columns, find_columns, is_header
from pmgames.schedule.readers.common import choose, located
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


def read_table(sheets: Sequence[Sheet], choice: str | None) -> Project:
    if not sheets[0].name:
        return _read_sheet(sheets[0])
    headed = [sheet for sheet in sheets if _header(sheet.rows) is not None or _is_sideways(sheet)]
    candidates = sheets if choice or not headed else headed
    sheet = candidates[choose([sheet.name for sheet in candidates], choice)]
    with located(f"sheet {sheet.name!r}"):
        return _read_sheet(sheet)


def _header(rows: Sequence[Row]) -> int | None:
    return next((place for place, row in enumerate(rows[:_TITLE_ROWS]) if is_header(row.cells)), None)


def _is_sideways(sheet: Sheet) -> bool:
    headings = [row.cells[0] for row in sheet.rows if len(row.cells[0]) > 1]  # A, M and B are ids here
    if len(sheet.rows) > _TITLE_ROWS or not is_header(headings):
        return False
    # Activities may themselves be called "Task" or "Time", so a header across the top comes first.
    return not any(is_header([cell for cell in row.cells if len(cell) > 1]) for row in sheet.rows)


def _read_sheet(sheet: Sheet) -> Project:
    rows: Sequence[Row] = sheet.rows
    if (place := _header(rows)) is not None and not _is_sideways(sheet):
        header = rows[place].cells
        body = [row for row in rows[place + 1 :] if row.cells != header]  # printed tables repeat their header
        return read_rows(body, find_columns(header), sheet.separator)
    if _is_sideways(sheet):
        turned = [Row(column + 1, tuple(row.cell(column) for row in rows)) for column in range(sheet.width)]
        body = [row for row in turned[1:] if any(row.cells)]
        return read_rows(body, find_columns(turned[0].cells), sheet.separator, line="column")
    return _read_without_header(sheet)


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
    raise InputError(f"No header was recognised. {problem} {_ADD_HEADER}")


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
