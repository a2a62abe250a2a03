"""XLSX workbooks, read as the text that their cells show.

openpyxl's `load_workbook` pads each row to its last formatted cell, leaves out which rows are hidden, and gives either
formulas or their results. So its readers of each part are called here directly, and a sheet is read once.
"""

import warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import cache
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser

from pmgames.errors import InputError
from pmgames.tables.archive import Archive
from pmgames.tables.sheet import Gatherer, Numeral, Sheet
from pmgames.tables.source import Source


def read_workbook(source: Source) -> list[Sheet]:
    try:
        with warnings.catch_warnings(), Archive(source) as archive:
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            names = archive.namelist()
            if not any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
                kind = "an OpenDocument file (.ods)" if "content.xml" in names else "not an XLSX workbook"
                raise InputError(f"{source.name} is {kind}. Open it and save the table as XLSX or CSV.")
            return list(_sheets(source, archive))
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in zipfile, zlib, XML or openpyxl, each its own way
        raise InputError(
            f"{source.name} is damaged, or is not a workbook. Open it and save it again as XLSX or CSV."
        ) from error


def _sheets(source: Source, archive: Archive) -> Iterator[Sheet]:
    reader = ExcelReader(BytesIO(source.data), read_only=True, keep_links=False)
    reader.archive = archive
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(archive, reader.wb)
    # Hidden sheets are counted too, and all before the stored texts, since those are allowed for by the cell.
    parts = [
        (sheet, archive.open(link.target))
        for sheet, link in reader.parser.find_sheets()
        if link.Type.endswith("/worksheet")
    ]
    reader.read_strings()
    gatherer = Gatherer(source.name)
    for sheet, xml in parts:
        if sheet.state == "visible":
            cells = _Cells(reader.wb, reader.shared_strings)
            rows = gatherer.gather(cells.records(xml))
            yield Sheet(sheet.name, rows, hidden=frozenset(cells.hidden))


class _Cells:
    """The filled cells of one sheet."""

    def __init__(self, book: Any, texts: list[str]) -> None:
        self.parent = book  # where openpyxl's cells look for their styles
        self.hidden: set[int] = set()
        self._parser = WorkSheetParser(None, texts, True, book.epoch, book._date_formats, book._timedelta_formats)
        self._style = cache(self._look_up_style)

    def records(self, xml: IO[bytes]) -> Iterator[tuple[int, list[str]]]:
        number = 0
        for _, row in iterparse(xml):
            if row.tag == ROW_TAG:
                number = int(float(row.get("r", number + 1)))
                if row.get("hidden") in ("1", "true"):
                    self.hidden.add(number)
                if filled := self._filled(row):
                    record = [""] * max(filled)
                    for column, text in filled.items():
                        record[column - 1] = text
                    yield number, record
                row.clear()

    def _filled(self, row: Any) -> dict[int, str]:
        filled: dict[int, str] = {}
        if not any(map(len, row)):
            return filled
        self._parser.col_counter = 0
        for element in row:
            cell = self._parser.parse_cell(element)
            if cell["value"] is not None:
                text = _text(cell["value"], *self._style(cell["style_id"] or 0))
            else:
                text = _uncalculated(element)
            if text:
                filled[cell["column"]] = text
        return filled

    def _look_up_style(self, style_id: int) -> tuple[str, int]:
        cell = ReadOnlyCell(self, 1, 1, None, style_id=style_id)
        return cell.number_format or "", int(cell.alignment.indent)


def _uncalculated(cell: Any) -> str:
    """A formula that has no result is shown itself, so that it is not mistaken for an empty cell."""
    formula = cell.find(FORMULA_TAG)
    gave_empty_text = cell.get("t") == "str" and cell.find(VALUE_TAG) is not None
    return "" if formula is None or gave_empty_text else f"={formula.text or '…'}"


def _text(value: Any, style: str, indent: int) -> str:
    if isinstance(value, str):
        return value and " " * indent + value.replace("_x000D_", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if style.endswith("%"):
            return f"{value * 100:.15g}%"
        if isinstance(value, int):
            return Numeral(str(value).zfill(len(style) if not style.strip("0") else 0))
        return Numeral(f"{value:.15g}")  # the digits a spreadsheet keeps: 0.1 + 0.2 shows as 0.3
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
