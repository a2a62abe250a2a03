"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pmgames.errors import InputError
from pmgames.tables.sheet import Sheet, gather
from pmgames.tables.writing import unguard

_SEPARATORS = "\t;,|"  # a tie goes to the one less likely to occur inside a cell
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*\n', re.IGNORECASE)
_RULE = re.compile(r"^(?:[ |+:]*[-=]{3}[-= |+:]*|```\w*)$", re.MULTILINE)  # Markdown's rules and fences


def read_delimited(text: str, file: str, *, spaces: bool) -> Sheet:
    hint = _EXCEL_HINT.match(text)
    if hint:
        text = text[hint.end() :]
    lines = [line + "\n" for line in _RULE.sub("", text).split("\n")]
    separator = hint[1] if hint else _separator(lines, spaces)
    if separator == " ":
        return Sheet("", gather(_split_at_spaces(lines), file), separator)
    if separator == "|":
        lines = [line.lstrip(" ").removeprefix("|") for line in lines]
    return Sheet("", gather(_records(lines, separator or "\0", file), file), separator)


def _separator(lines: list[str], spaces: bool) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    sample = list(islice((line for line in lines if line.strip()), 2000))
    scores = {}
    for separator in _SEPARATORS:
        try:
            widths = [len(row) for row in csv.reader(sample, delimiter=separator, skipinitialspace=True)]
        except csv.Error:
            continue  # reading it for real will name the row
        split = [width for width in widths if width > 1]
        if not split or len(split) < len(widths) / 2:
            continue
        if separator == "\t" and len(split) > 0.7 * len(widths):
            return separator
        rows, usual = max((rows, width) for width, rows in Counter(split).items())
        scores[separator] = (len(split) / len(widths)) ** 4 * (len(split) + rows) * min(usual, 3)
    if scores:
        return max(scores, key=scores.__getitem__)
    # A table shorter than the notes above it.
    for separator in _SEPARATORS:
        counts = [line.count(separator) for line in sample[-2:]]
        if len(counts) == 2 and counts[0] == counts[1] > 1:
            return separator
    return " " if spaces else ""


def _split_at_spaces(lines: list[str]) -> list[list[str]]:
    """Columns lined up with several spaces may hold single spaces inside their cells."""
    filled = [line.strip() for line in lines if line.strip()]
    lined_up = sum("  " in line for line in filled) > 0.8 * len(filled)
    gap = re.compile(r"\s{2,}|\t" if lined_up else r"(?<![,;])\s+")
    return [gap.split(line.strip()) for line in lines]


def _records(lines: list[str], separator: str, file: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = number = 0
    try:
        for record in reader:
            # A stray quote would swallow the rows after it, so a cell with line breaks must close properly.
            if any("\n" in cell for cell in record):
                spanned = lines[start : reader.line_num]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            cells = [unguard(cell) for cell in record]
            if lines[start].startswith(" ") or separator + " " in lines[start]:
                cells = _indented(cells, lines[start], separator)
            start, number = reader.line_num, number + 1
            yield cells
    except csv.Error as error:
        raise InputError(
            f'{file}, row {number + 1}: a quotation mark (") is never closed, or a cell is far too long: '
            f"{lines[start].strip()[:60]}"
        ) from error


def _indented(cells: list[str], line: str, separator: str) -> list[str]:
    """Put back the spaces that were skipped before each cell, since they can mark an outline."""
    typed = next(csv.reader([line], delimiter=separator))
    if len(typed) != len(cells):
        return cells
    return [raw if raw.lstrip(" ") == cell else cell for raw, cell in zip(typed, cells, strict=True)]
