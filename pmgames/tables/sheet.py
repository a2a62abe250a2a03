"""Rows of text cells, numbered as a spreadsheet would number them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pmgames.errors import InputError

MAX_ROWS = 250_000
MAX_CELLS = 5_000_000

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060]")
_ODD_SPACE = re.compile("[\u00a0\u2007\u2009\u202f]")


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
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", cell)))
    return cell.strip()


def gather(records: Iterable[Sequence[str]], file: str) -> tuple[Row, ...]:
    rows: list[Row] = []
    seen = 0
    for number, record in enumerate(records, start=1):
        seen += len(record)
        if seen > MAX_CELLS or len(rows) >= MAX_ROWS:
            raise InputError(
                f"{file} is too big: the limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. "
                "Delete the rows and columns that are not needed."
            )
        cells = [tidy(cell) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            typed = record[: len(cells)]
            indents = tuple(len(cell) - len(cell.lstrip()) for cell in typed)
            numbers = tuple(column for column, cell in enumerate(typed) if type(cell) is Numeral)
            rows.append(Row(number, tuple(cells), indents if any(indents) else (), numbers))
    return tuple(rows)
