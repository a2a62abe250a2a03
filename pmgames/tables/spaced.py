"""Text with nothing but spaces between its cells, as typed by hand or copied from a PDF."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from pmgames.tables.sheet import MAX_COLUMNS

_LINED_UP_CELL = re.compile(r"\S++(?:[^\S\t]\S++)*+")
_GAP = re.compile(r"(?<![,;\s])\s+")  # "A, B" is one list


def split_at_spaces(lines: list[str], sample: list[str]) -> Iterator[list[str]]:
    """Columns lined up with several spaces may hold single spaces inside their cells."""
    if sum("  " in line.strip() for line in sample) <= 0.8 * len(sample):
        yield from (_GAP.split(line.strip(), MAX_COLUMNS) for line in lines)
        return
    starts, ends = _columns(sample)
    for line in lines:
        cells = _LINED_UP_CELL.findall(line)
        yield (1 < len(cells) < len(starts) and _placed(line, starts, ends)) or cells


def _placed(line: str, starts: list[int], ends: list[int]) -> list[str]:
    """A short row with each cell in the one column that it stands under; nothing if that is unclear."""
    placed: dict[int, str] = {}
    for cell in _LINED_UP_CELL.finditer(line):
        first, last = bisect_right(ends, cell.start()), bisect_left(starts, cell.end()) - 1
        if first != last or first in placed:
            return []
        placed[first] = cell[0]
    return [placed.get(column, "") for column in range(max(placed) + 1)]


def _columns(sample: list[str]) -> tuple[list[int], list[int]]:
    """Where the columns of the fullest rows start and end; nothing if they run into each other."""
    rows = [list(_LINED_UP_CELL.finditer(line)) for line in sample]
    width = max(map(len, rows))
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    spans = [(min(cell.start() for cell in column), max(cell.end() for cell in column)) for column in columns]
    if any(end >= start for (_, end), (start, _) in pairwise(spans)):
        return [], []
    return [start for start, _ in spans], [end for _, end in spans]
