"""Find a table's header and rows: under titles, under a header of two rows, sideways, or above another table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from pmgames.schedule.project import check_size
from pmgames.schedule.readers.amounts import BLANKS, three_points
from pmgames.schedule.readers.heading_words import NAMING, is_header, meaning
from pmgames.schedule.readers.spaced import at_spaces, regrouped
from pmgames.tables import Row, Sheet

_TITLE_ROWS = 50


@dataclass(frozen=True)
class Layout:
    header: Sequence[str]  # all empty if there is none
    rows: Sequence[Row]
    separator: str
    line: str = "row"  # what a row is called
    fields: Sequence[str] = ()  # Primavera's own names for the columns
    notes: Sequence[str] = ()
    titles: Sequence[Row] = ()  # the rows above the header


def find_layout(sheet: Sheet) -> Layout:
    if _is_sideways(sheet.rows):
        check_size(sheet.width - 1)
        turned = [_column(sheet.rows, place) for place in range(sheet.width)]
        return Layout(turned[0].cells, [row for row in turned[1:] if any(row.cells)], sheet.separator, "column")
    place = _header(sheet.rows)
    if not sheet.name and place is None and _header(spaced := at_spaces(sheet, _TITLE_ROWS)) is not None:
        sheet = replace(sheet, rows=at_spaces(sheet), separator=" ")  # its commas were only those in its lists
        place = _header(spaced)
    rows = sheet.rows
    if place is None and (place := _unknown_header(rows)) is None:
        start = next((place for place, row in enumerate(rows) if len(row.cells) > 1), 0)
        return Layout([""] * sheet.width, rows[start:], sheet.separator)

    layout = _with_second_header(Layout(rows[place].cells, rows[place + 1 :], sheet.separator, titles=rows[:place]))
    layout = _until_next_table(layout)
    if sheet.separator == ",":
        layout = replace(layout, rows=[_with_brackets_whole(row) for row in layout.rows])
    if sheet.separator == " ":
        header, body, notes = regrouped(layout.header, layout.rows)
        layout = replace(layout, header=header, rows=body, notes=[*layout.notes, *notes])
    return layout


def _has_number(row: Row) -> bool:
    return any(cell[:1].isdigit() for cell in row.cells)


def _is_primavera(row: Row) -> bool:
    return "pred_task_id" in row.cells or ("task_code" in row.cells and any("_hr_cnt" in cell for cell in row.cells))


def _header(rows: Sequence[Row]) -> int | None:
    return next((p for p, row in enumerate(rows[:_TITLE_ROWS]) if is_header(row.cells) or _is_primavera(row)), None)


def _unknown_header(rows: Sequence[Row]) -> int | None:
    """The first row of full width, if it holds only words."""
    widths = Counter(len(row.cells) for row in rows[:_TITLE_ROWS] if len(row.cells) > 1)
    usual = widths.most_common(1)[0][0] if widths else 1
    place = next(place for place, row in enumerate(rows) if len(row.cells) >= usual)
    return None if _has_number(rows[place]) else place


def _is_sideways(rows: Sequence[Row]) -> bool:
    if len(rows) > _TITLE_ROWS or not is_header([row.cells[0] for row in rows if len(row.cells[0]) > 1]):
        return False  # A, M and B are ids here
    # Activities may themselves be called "Task" or "Time", so a header across the top comes first.
    return not any(is_header([cell for cell in row.cells if len(cell) > 1]) for row in rows)


def _column(rows: Sequence[Row], place: int) -> Row:
    numbers = tuple(line for line, row in enumerate(rows) if row.cell(place)[-4:-3] == "." and _is_number(row, place))
    return Row(place + 1, tuple(row.cell(place) for row in rows), numbers=numbers)


def _is_number(row: Row, place: int) -> bool:
    at = bisect_left(row.numbers, place)
    return row.numbers[at : at + 1] == (place,)


def _with_second_header(layout: Layout) -> Layout:
    """Primavera puts titles under its field names. People put units, or 'Time' and 'Cost' under 'Crash'."""
    if not layout.rows or _has_number(second := layout.rows[0]):
        return layout
    if _is_primavera(Row(0, tuple(layout.header))):
        if any(" " in cell or "(" in cell for cell in second.cells):
            return replace(layout, header=second.cells, rows=layout.rows[1:], fields=layout.header)
        return layout
    if second.cells[0].casefold() not in BLANKS:
        return layout
    upper, header, merged = "", [], False
    for top, lower in zip_longest(layout.header, second.cells, fillvalue=""):
        upper = top or upper
        known = [heading for heading in (f"{upper} {lower}", lower) if meaning(heading).role]
        adds = bool(known) and lower.casefold() not in BLANKS
        header.append(known[0] if adds else top or lower)
        merged |= adds and meaning(known[0]).role not in NAMING
    return replace(layout, header=header, rows=layout.rows[1:]) if merged else layout


def _until_next_table(layout: Layout) -> Layout:
    """Printed tables repeat their header. GanttProject lists its resources under a header of their own."""
    header = [cell.casefold() for cell in layout.header]
    known = set(header) - {""}
    rows: list[Row] = []
    for row in layout.rows:
        cells = [] if _has_number(row) else [cell.casefold() for cell in row.cells]
        if cells == header or (cells and not any(map(str.isalnum, "".join(cells)))):  # or a row of dashes
            continue
        if len({cell for cell in cells if len(cell) > 1} & known) > 1:
            if rows and len(rows[-1].cells) == 1 and rows[-1].number == row.number - 1:
                rows.pop()  # its title
            note = f"Another table starts at row {row.number} ({', '.join(row.cells)[:60]}). It was not used."
            return replace(layout, rows=rows, notes=[note])
        rows.append(row)
    return replace(layout, rows=rows)


def _with_brackets_whole(row: Row) -> Row:
    """An estimate such as (3, 4, 6) falls into three cells unless it has quotation marks."""
    for place, cell in enumerate(row.cells[:-2]):
        if cell[:1] == "(" and ")" not in cell and three_points(whole := ", ".join(row.cells[place : place + 3])):
            return row._replace(cells=(*row.cells[:place], whole, *row.cells[place + 3 :]))
    return row
