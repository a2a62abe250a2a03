"""The zip archive that a workbook is, held to the limits before openpyxl is given any part of it."""

from io import BytesIO
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pmgames.errors import InputError
from pmgames.tables.sheet import MAX_CELLS, MAX_LINES, too_big
from pmgames.tables.source import Source

MAX_UNPACKED_BYTES = 200_000_000
MAX_OTHER_TAGS = 200_000  # styles, names, merged ranges and all else that is not a cell
_TAGS_IN_A_CELL = 4  # itself, its value, and the two of a formula or a stored text
_MOST_ATTRIBUTES = 50
_LONGEST_FORMAT = 500  # openpyxl looks for dates in a number format in quadratic time
_CHUNK = 1 << 19  # no honest tag or text is this long


class Archive(ZipFile):
    """Counts the tags of each part as it is opened: openpyxl takes many times as long, and keeps most in memory."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        self._bytes = self._tags = self._rows = self._cells = self._row_began = 0
        super().__init__(BytesIO(source.data))
        self._check_size(sum(part.file_size for part in self.infolist()))

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        part = self.getinfo(name)
        self._bytes += part.file_size  # many sheets can name the same part
        self._check_size(self._bytes)
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without bound
            raise ValueError("not packed as a workbook is")
        with super().open(part) as stream:
            xml = stream.read(part.file_size)
        self._check_cells(self._cells + xml.count(b"<c ") + xml.count(b"<c>"))  # the usual excess, seen at a glance
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count
        parser.StartDoctypeDeclHandler = self._refuse
        for start in range(0, len(xml), _CHUNK):
            before = self._tags
            parser.Parse(xml[start : start + _CHUNK])
            if self._tags == before and start + _CHUNK < len(xml):
                self._refuse()
            self._check()
        return BytesIO(xml)

    def _check_size(self, unpacked: int) -> None:
        if unpacked > MAX_UNPACKED_BYTES:
            raise too_big(self._name, MAX_UNPACKED_BYTES // 1_000_000, "MB once unpacked")

    def _count(self, tag: str, attributes: dict[str, str]) -> None:
        self._tags += 1
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            self._cells += 1
        elif tag in ("row", "si"):  # openpyxl lets go of a row, or a stored text, once it is read
            self._rows += tag == "row"
            self._row_began = self._tags
        elif tag == "numFmt" and len(attributes.get("formatCode", "")) > _LONGEST_FORMAT:
            self._refuse()
        if len(attributes) > _MOST_ATTRIBUTES:
            self._refuse()

    def _check_cells(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise too_big(self._name, MAX_CELLS, "cells, formatted empty ones included")

    def _check(self) -> None:
        self._check_cells(self._cells)
        if self._rows > MAX_LINES:
            raise too_big(self._name, MAX_LINES, "rows, formatted empty ones included")
        others = self._tags - self._rows - _TAGS_IN_A_CELL * self._cells
        if max(others, self._tags - self._row_began) > MAX_OTHER_TAGS:
            self._refuse()

    def _refuse(self, *_: object) -> None:
        raise InputError(
            f"{self._name} holds far more formatting or other data than a table needs. "
            "Copy the table into a new workbook, or save it as CSV."
        )
