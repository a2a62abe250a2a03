"""Rows of text cells, numbered as a spreadsheet would number them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import NamedTuple

from pmgames.errors import InputError

MAX_ROWS = 250_000
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 5_000_000
MAX_LINES = 1_100_000  # empty ones too: a spreadsheet may save all of its 1,048,576
MAX_CELL_LENGTH = 32_767  # as in Excel
MAX_TEXT = 100_000_000  # a workbook stores a text once, however many cells show it

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060]")
_ODD_SPACE = re.compile("[\u00a0\u2007\u2009\u202f]")
_PILED_ACCENTS = re.compile(r"[^\w\s\x00-\x7f]{32}")  # putting these in order takes quadratic time


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    indents: tuple[int, ...] = ()  # the spaces that stood before each cell; empty if there were none
    numbers: tuple[int, ...] = ()  # the columns that a workbook holds as numbers, whose point is a decimal point

    def cell(self, column: int | None) -> str:
        """The text in a column; empty if there is no such column or the row stops short of it."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def indent(self, column: int | None) -> int:
        return self.indents[column] if column is not None and column < len(self.indents) else 0


class Numeral(str):
    """How a workbook tells `gather` that a cell is a number, and not text that looks like one."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that hold anything. Cells are trimmed, and a row ends at its last filled cell."""

    name: str  # empty for a text file
    rows: tuple[Row, ...]
    separator: str = ""  # empty for a workbook or a single column
    hidden: frozenset[int] = frozenset()  # the numbers of a workbook's hidden rows, which are among `rows`

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def tidy(cell: str) -> str:
    if not cell.isprintable():
        cell = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", cell))
    if not cell.isascii() and not _PILED_ACCENTS.search(cell):
        cell = unicodedata.normalize("NFC", cell)
    return cell.strip()


def too_big(file: str, most: int, things: str) -> InputError:
    return InputError(f"{file} is too big: the limit is {most:,} {things}. Delete what is not needed.")


@dataclass(slots=True)
class Gatherer:
    """Tidies the rows of one file, and holds all its sheets together to the limits."""

    file: str
    rows: int = 0
    cells: int = 0
    text: int = 0

    def gather(self, records: Iterable[tuple[int, Sequence[str]]]) -> tuple[Row, ...]:
        return tuple(row for number, record in records if any(record) and (row := self._row(number, record)))

    def _row(self, number: int, record: Sequence[str]) -> Row | None:
        typed = tuple(record[: len(record) - next(compress(count(), reversed(record)))])
        self._charge(number, typed)
        whole = "".join(typed)
        cells = list(map(str.strip if whole.isascii() and whole.isprintable() else tidy, typed))
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            return None
        self.rows += 1
        if self.rows > MAX_ROWS:
            raise too_big(self.file, MAX_ROWS, "rows")
        tidied, typed = tuple(cells), typed[: len(cells)]
        indents = () if tidied == typed else tuple(len(cell) - len(cell.lstrip()) for cell in typed)
        numeric = Numeral in map(type, typed)
        numbers = tuple(column for column, cell in enumerate(typed) if type(cell) is Numeral) if numeric else ()
        return Row(number, tidied, indents if any(indents) else (), numbers)

    def _charge(self, number: int, typed: Sequence[str]) -> None:
        length = sum(map(len, typed))
        self.cells += len(typed)
        self.text += length
        if len(typed) > MAX_COLUMNS:
            raise too_big(f"{self.file}, row {number},", MAX_COLUMNS, "columns")
        if length > MAX_CELL_LENGTH and max(map(len, typed)) > MAX_CELL_LENGTH:
            raise too_big(f"{self.file}, row {number},", MAX_CELL_LENGTH, "characters in a cell")
        if self.cells > MAX_CELLS:
            raise too_big(self.file, MAX_CELLS, "cells")
        if self.text > MAX_TEXT:
            raise too_big(self.file, MAX_TEXT, "characters")
