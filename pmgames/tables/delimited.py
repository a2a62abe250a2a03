"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from pmgames.errors import InputError
from pmgames.tables.sheet import MAX_CELL_LENGTH, MAX_COLUMNS, MAX_LINES, Gatherer, Sheet, too_big
from pmgames.tables.spaced import split_at_spaces
from pmgames.tables.writing import unguard

_SEPARATORS = "\t;,|"  # a tie goes to the one less likely to occur inside a cell
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*\n', re.IGNORECASE)
_RULE = re.compile(r"^(?:[ |+:]*+[-=]{3}[-= |+:]*+|```\w*+)$", re.MULTILINE)  # Markdown's rules and fences
_SAMPLE_LINES, _SAMPLE_LENGTH = 2000, 1_000_000
MAX_LINE_LENGTH = 1_000_000


def read_delimited(text: str, file: str, *, spaces: bool) -> Sheet:
    hint = _EXCEL_HINT.match(text)
    if hint:
        text = text[hint.end() :]
    lines = _lines(text, file)
    sample = _sample(lines)
    separator = hint[1] if hint else _separator(sample, spaces)
    if separator == "|":
        lines = [line.lstrip(" ").removeprefix("|") for line in lines]
    records = split_at_spaces(lines, sample) if separator == " " else _records(lines, separator or "\0", file)
    return Sheet("", Gatherer(file).gather(enumerate(records, start=1)), separator)


def _lines(text: str, file: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise too_big(file, MAX_LINES, "lines, empty ones included")
    lines = [line + "\n" for line in _RULE.sub("", text).split("\n")]
    if max(map(len, lines)) > MAX_LINE_LENGTH + 1:
        raise too_big(file, MAX_LINE_LENGTH, "characters in a line")
    return lines


def _sample(lines: list[str]) -> list[str]:
    first = list(islice((line for line in lines if not line.isspace()), _SAMPLE_LINES))
    return first[: bisect_left(list(accumulate(map(len, first))), _SAMPLE_LENGTH) + 2]


def _separator(sample: list[str], spaces: bool) -> str:
    """The separator that cuts the most rows into the same number of cells."""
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
        best = max(scores, key=scores.__getitem__)
        return " " if spaces and _only_in_lists(best, sample) else best
    # A table shorter than the notes above it.
    for separator in _SEPARATORS:
        counts = [line.count(separator) for line in sample[-2:]]
        if len(counts) == 2 and counts[0] == counts[1] > 1:
            return separator
    return " " if spaces else ""


def _only_in_lists(separator: str, sample: list[str]) -> bool:
    """Whether a mark is missing from the header and always follows a number between spaces, as in `C 4 A,B`."""
    starts = (line.partition(separator)[0].split()[1:] for line in sample if separator in line)
    numbered = (any(word[0].isdigit() for word in words) for words in starts)
    return separator in ",;" and separator not in sample[0] and all(numbered)


def _records(lines: list[str], separator: str, file: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = number = 0
    try:
        for record in reader:
            if len(record) > MAX_COLUMNS:
                raise too_big(f"{file}, row {number + 1},", MAX_COLUMNS, "columns")
            cells = record
            if any(record):
                spanned = lines[start : reader.line_num]
                # A stray quote would swallow the rows after it, so a cell with line breaks must close properly.
                if len(spanned) > 1 or "\n" in record[-1]:
                    list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
                if any("'" in line for line in spanned):
                    cells = [cell and unguard(cell) for cell in record]
                if lines[start].startswith(" ") or separator + " " in lines[start]:
                    cells = _indented(cells, lines[start], separator)
            start, number = reader.line_num, number + 1
            yield cells
    except csv.Error as error:
        raise InputError(
            f'{file}, row {number + 1}: a quotation mark (") is never closed, or a cell has more than '
            f"{MAX_CELL_LENGTH:,} characters: {lines[start].strip()[:60]}"
        ) from error


def _indented(cells: list[str], line: str, separator: str) -> list[str]:
    """Put back the spaces that were skipped before each cell, since they can mark an outline."""
    typed = next(csv.reader([line], delimiter=separator))
    if len(typed) != len(cells):
        return cells
    return [raw if raw.lstrip(" ") == cell else cell for raw, cell in zip(typed, cells, strict=True)]
