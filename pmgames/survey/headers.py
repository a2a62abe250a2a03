"""Find a table's header: under any titles, and on one row or, from Qualtrics and SurveyMonkey, on several."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pmgames.errors import InputError
from pmgames.survey import surveymonkey
from pmgames.survey.labels import USUAL, is_label, is_rating, parts
from pmgames.survey.moments import is_moment
from pmgames.survey.wording import key
from pmgames.tables import Row, Sheet

MOST_TITLE_ROWS = 50

_FIRST_HEADINGS = ("code", "id", "timestamp")
_QUALTRICS_NAME = re.compile(r"Q\d+(_\w+)?|V\d+|ResponseI[dD]|StartDate")


class Header(NamedTuple):
    above: Sequence[Row]
    cells: tuple[str, ...]
    body: Sequence[Row]
    names: Sequence[str] = ()  # Qualtrics' own, from the row above
    choices: tuple[str, ...] = ()  # SurveyMonkey's row below


def find_header(sheet: Sheet, name: str) -> Header:
    rows = sheet.rows
    for at, (first, second) in enumerate(pairwise(rows[:MOST_TITLE_ROWS])):
        if surveymonkey.is_header(first, second) and not any(map(is_label, first.cells)):
            return Header(rows[:at], first.cells, rows[at + 2 :], choices=second.cells)
    at = _header_row(sheet, name)
    first, rest = rows[at], rows[at + 1 :]
    imports = [index for index, row in enumerate(rest[:2]) if any(c.startswith('{"ImportId"') for c in row.cells)]
    named = [cell for cell in first.cells if _QUALTRICS_NAME.fullmatch(cell)]
    # A typed sheet may be headed Q1, Q2…, but then its second row is a student's.
    worded = bool(rest) and filled(rest[0]) >= filled(first) and not answered(rest[0]) and not _dated(rest[0])
    if imports == [1] or (worded and not imports and any(not name.startswith("Q") or "_" in name for name in named)):
        names = [first.cell(index) for index in range(len(rest[0].cells))]
        return Header(rows[:at], rest[0].cells, rest[1 + len(imports) :], names)
    return Header(rows[:at], first.cells, rest[len(imports) :])


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def answered(row: Row) -> bool:
    """Whether a row holds ratings. A heading may be a number too: Canvas heads its points with `1.0`."""
    if key(row.cell(0)) in _FIRST_HEADINGS:
        return False
    numbers = sum(parts(cell)[1] == "" for cell in row.cells if cell)
    return any(map(is_label, row.cells)) or 2 * numbers >= filled(row)


def _dated(row: Row) -> bool:
    return any(map(is_moment, row.cells[:4]))


def _only_sounds_like_answers(row: Row, below: Sequence[Row]) -> bool:
    """“Easy” is a label, but above digits or above “Agree” it is a heading."""
    labelled = [index for index, cell in enumerate(row.cells) if is_label(cell)]
    for index in labelled:
        word = parts(row.cell(index))[1]
        under = {parts(other.cell(index))[1] for other in below if is_rating(other.cell(index))}
        if not under or any(word in scale.spellings and under & scale.spellings.keys() for scale in USUAL):
            return False
    return bool(labelled)


def _header_row(sheet: Sheet, name: str) -> int:
    top = sheet.rows[:MOST_TITLE_ROWS]
    widest = max(map(filled, top))
    wide = [index for index, row in enumerate(top) if filled(row) > 0.6 * widest]
    headings = [index for index in wide if not answered(top[index])]
    if _only_sounds_like_answers(top[wide[0]], top[wide[0] + 1 :]):
        return wide[0]
    answers = next((index for index in wide if headings and index > headings[0] and index not in headings), len(top))
    # In a narrow table a title is as wide as the header, which is then the one nearer the answers.
    if widest <= 3 and headings and answers < len(top) and not _QUALTRICS_NAME.fullmatch(top[headings[0]].cell(0)):
        above = [index for index in headings if index < answers]
        apart = [index for index in above[1:] if top[index].number > top[index - 1].number + 1]
        named = [index for index in above if key(top[index].cell(0)) in _FIRST_HEADINGS]
        headings = above[-1:] if widest == 1 else named or apart[-1:] or above
    if not headings or any(is_label(cell) for row in top[: headings[0]] if filled(row) == widest for cell in row.cells):
        raise InputError(
            f"{name} has no header: row {top[wide[0]].number} already holds answers. "
            "Add a row above it with each column's statement."
        )
    return headings[0]
