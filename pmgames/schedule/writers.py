"""Write a project, or a schedule with its dates, as CSV, XLSX or MS Project XML."""

import os
from collections.abc import Iterator
from pathlib import Path

from pmgames.errors import InputError
from pmgames.schedule.analysis import Schedule, Timing, analyse
from pmgames.schedule.exact import Number, plain, spell
from pmgames.schedule.mspdi_writer import mspdi_bytes
from pmgames.schedule.project import Project
from pmgames.schedule.readers.table_outline import needs_summary_column
from pmgames.tables import Cell, csv_bytes, xlsx_bytes
from pmgames.tables.files import write_whole


def write(source: Project | Schedule, path: str | os.PathLike[str]) -> None:
    """The format follows the name: .csv, .xlsx or .xml. `read` takes any of them back."""
    write_whole(Path(path), file_bytes(source, Path(path).suffix))


def file_bytes(source: Project | Schedule, suffix: str) -> bytes:
    match suffix.lower():
        case ".csv":
            return csv_bytes(plain_table(source))
        case ".xlsx":
            return xlsx_bytes({"Schedule": plain_table(source)})
        case ".xml":
            return mspdi_bytes(source if isinstance(source, Schedule) else analyse(source))
    raise InputError(f"A schedule cannot be written as {suffix!r}. End the name with .csv, .xlsx or .xml.")


def plain_table(source: Project | Schedule) -> Iterator[list[Cell]]:
    """The header, then a row for each activity. Columns that nothing uses are left out."""
    project = source.project if isinstance(source, Schedule) else source
    activities = project.activities
    columns: dict[str, list[Cell]] = {
        "id": [a.id for a in activities],
        "name": [a.name for a in activities],
        "duration" if project.unit == "day" else f"duration ({project.unit}s)": [_cell(a.duration) for a in activities],
        "predecessors": list(project.predecessors().values()),
    }
    if any(a.estimate for a in activities):
        for point in ("optimistic", "most_likely", "pessimistic"):
            columns[point] = [_cell(getattr(a.estimate, point)) if a.estimate else None for a in activities]
    if any(a.crash for a in activities):
        columns["crash_duration"] = [_cell(a.crash.duration) if a.crash else None for a in activities]
        columns["cost_per_period"] = [_cell(a.crash.cost_per_period) if a.crash else None for a in activities]
    if any(a.normal_cost for a in activities):
        columns["normal_cost"] = [_cell(a.normal_cost) for a in activities]
    if needs_summary_column(project):
        columns["summary"] = ["no"] * len(activities)
    if isinstance(source, Schedule):
        for result in Timing._fields[3:]:
            columns[result] = [plain(getattr(timing, result)) for timing in source]
        columns["critical"] = ["yes" if timing.critical else "no" for timing in source]
    yield list(columns)
    yield from map(list, zip(*columns.values(), strict=True))


def _cell(number: Number) -> Cell:
    """A third stays a third, as the text '0 1/3', so that what is critical survives the trip."""
    return plain(number) if 10_000 % number.denominator == 0 else spell(number)
