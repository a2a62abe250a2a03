"""XLSX workbooks, read as the text that their cells show."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any

from pmgames.errors import InputError
from pmgames.tables.sheet import Numeral, Sheet, gather
from pmgames.tables.source import Source

MAX_UNPACKED_BYTES = 200_000_000

_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_PLAIN_INLINE = re.compile(rb't="inlineStr"([^>]*)><is><t(?: [^>]*)?>([^<]*)</t></is>')


def read_workbook(source: Source) -> list[Sheet]:
    try:
        uncalculated = _inspect(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return list(_sheets(source, uncalculated))
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in zipfile, zlib, XML or openpyxl, each its own way
        raise InputError(
            f"{source.name} is damaged, or is not a workbook. Open it and save it again as XLSX or CSV."
        ) from error


def _inspect(source: Source) -> bool:
    """Refuse what is not a workbook or unpacks too far. Say whether any formula lacks its result."""
    with zipfile.ZipFile(BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 1_000_000
            raise InputError(f"{source.name} is too big: the limit is {limit} MB once unpacked.")
        names = archive.namelist()
        if not any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
            kind = "an OpenDocument file (.ods)" if "content.xml" in names else "not an XLSX workbook"
            raise InputError(f"{source.name} is {kind}. Open it and save the table as XLSX or CSV.")
        sheets = (name for name in names if name.startswith("xl/worksheets/"))
        return any(_UNCALCULATED.search(archive.read(name)) for name in sheets)


def _simplified(source: Source) -> bytes:
    """The same cells in a form that openpyxl reads in half the time.

    It parses a sheet twice if no size is stated, and treats every inline text as rich text.
    """
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(source.data)) as archive, zipfile.ZipFile(packed, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            data = archive.read(name)
            if name.startswith("xl/worksheets/"):
                data = data.replace(b"<sheetData", b'<dimension ref="A1"/><sheetData', 1)
                data = _PLAIN_INLINE.sub(rb't="str"\1><v>\2</v>', data)
            copy.writestr(name, data)
    return packed.getvalue()


def _sheets(source: Source, uncalculated: bool) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    data = _simplified(source)
    values = load_workbook(BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(BytesIO(data), read_only=True) if uncalculated else None
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        records = _records(sheet)
        if formulas:
            # Show the formula itself, so that it is not mistaken for an empty cell.
            records = (
                [value or formula for value, formula in zip(shown, typed, strict=True)]
                for shown, typed in zip(records, _records(formulas[sheet.title], sheet), strict=True)
            )
        yield Sheet(sheet.title, gather(records, source.name), hidden=_hidden_rows(sheet))


def _hidden_rows(sheet: Any) -> frozenset[int]:
    """openpyxl does not pass these on when it reads a row at a time."""
    from defusedxml.ElementTree import iterparse

    with sheet._get_source() as xml:
        data = xml.read()
    hidden = set()
    if b'hidden="1"' in data or b'hidden="true"' in data:
        for _, element in iterparse(BytesIO(data)):
            if element.tag.endswith("}row") and element.get("hidden") in ("1", "true"):
                hidden.add(int(element.get("r", 0)))
            element.clear()
    return frozenset(hidden)


def _records(sheet: Any, results: Any = None) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs store a wrong size
    if results is None:
        return ([_text(cell) for cell in row] for row in sheet.iter_rows())
    # A formula whose result is the empty text has been calculated, and stays empty.
    return (
        [_text(cell) if result.data_type == "n" else "" for cell, result in zip(*rows, strict=True)]
        for rows in zip(sheet.iter_rows(), results.iter_rows(), strict=True)
    )


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return " " * int(cell.alignment.indent) + value.replace("_x000D_", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        style = cell.number_format or ""
        if style.endswith("%"):
            return f"{value * 100:.15g}%"
        if isinstance(value, int):
            return Numeral(str(value).zfill(len(style) if set(style) == {"0"} else 0))
        return Numeral(f"{value:.15g}")  # the digits a spreadsheet keeps: 0.1 + 0.2 shows as 0.3
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
