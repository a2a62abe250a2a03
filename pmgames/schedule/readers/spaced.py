"""A table copied from a PDF has only spaces between its cells, and names of several words."""

import re
from collections.abc import Sequence

from pmgames.errors import InputError
from pmgames.schedule.readers.amounts import BLANKS, UNITS, fold, three_points
from pmgames.schedule.readers.cell_words import is_endpoint
from pmgames.schedule.readers.heading_words import NAMING, meaning
from pmgames.tables import Row, Sheet

ADVICE = "Only spaces separate this table's cells. Put a semicolon between them, or paste it into a spreadsheet first."

MOST_WORDY_ROWS = 2000
_MOST_WORDS = 60
_AMOUNT = re.compile(r"[$€£]?[\d.,/]*\d ?[^\W\d]{0,9}\.?\??")


def at_spaces(sheet: Sheet, most: int | None = None) -> tuple[Row, ...]:
    """The rows cut at spaces, rather than where they were."""
    lines = ((row.number, " ".join(f"{sheet.separator} ".join(row.cells).split())) for row in sheet.rows[:most])
    return tuple(Row(number, tuple(re.split("(?<![,;]) ", line, maxsplit=_MOST_WORDS))) for number, line in lines)


def regrouped(words: Sequence[str], rows: Sequence[Row]) -> tuple[Sequence[str], Sequence[Row], list[str]]:
    """The header and rows with their words gathered into cells, and a warning if that took any guessing."""
    if len(words) > _MOST_WORDS:
        return words, rows, []
    ids = {row.cells[0] for row in rows}
    coded = len(ids) == len(rows) and all(len(id) < 4 or any(map(str.isdigit, id)) or is_endpoint(id) for id in ids)
    header = _headings(words, coded)
    roles = [meaning(heading).role for heading in header]
    naming = next((place for place, role in enumerate(roles) if role not in NAMING), 0)
    tail = roles[naming:]
    if naming not in (1, 2) or not all(tail) or set(tail) & set(NAMING) or tail.count("predecessors") > 1:
        return header, rows, []
    if naming == 1 and (coded or tail[-1] != "predecessors"):
        return header, rows, []

    if sum(len(row.cells) > len(header) for row in rows) > MOST_WORDY_ROWS:
        raise InputError(f"Over {MOST_WORDY_ROWS:,} rows have more words than there are headings. {ADVICE}")
    fitted = [_fitted(row, naming - 1, tail, ids if naming == 2 else None) for row in rows]
    if fitted == list(rows):
        return header, rows, []
    return header, fitted, ["Only spaces separate the cells, so each name was taken to end where its figures begin."]


def _headings(words: Sequence[str], coded: bool) -> list[str]:
    """The longest runs of words that are headings. A first one such as 'Task Duration' may be two."""
    header: list[str] = []
    start = 0
    while start < len(words):
        stops = range(min(start + 5, len(words)), start + 1, -1)
        stop = next((stop for stop in stops if _is_heading(words[start:stop])), start + 1)
        role = meaning(" ".join(words[start:stop])).role
        if not start and (role == "duration" or (coded and role in ("name", "description"))):
            stop = 1
        header.append(" ".join(words[start:stop]))
        start = stop
    return header


def _is_heading(words: Sequence[str]) -> bool:
    text = " ".join(words)
    if "(" in text:  # whatever follows a bracket would pass for a part of it
        return text.find(")") == len(text) - 1 and bool(meaning(text).role)
    # Any words would pass beside 'Lag', and 'Days' may be a column of its own.
    return meaning(text).role not in ("", "lag") and (meaning(text).role == "duration" or not meaning(text).unit)


def _fitted(row: Row, first: int, tail: Sequence[str], ids: set[str] | None) -> Row:
    """The row with its name, which begins at word `first`, in one cell. Unchanged if nothing fits."""
    words: list[str] = []
    for word in row.cells[:_MOST_WORDS]:
        after_number = len(words) > first + 1 and words[-1][-1].isdigit()
        if after_number and len(word) > 1 and fold(word).rstrip(".?") in UNITS:
            words[-1] += f" {word}"
        else:
            words.append(word)
    fits = [
        (*words[:first], " ".join(words[first:stop]), *cells)
        for stop in range(first + 1, len(words))
        if not _is_plain_word(words[stop], ids) and (cells := _tail(words[stop:], tail, ids))
    ]
    if "predecessors" in tail:  # a name that swallows the predecessor is the less likely reading
        fits = [cells for cells in fits if cells[first + 1 + tail.index("predecessors")]] or fits
    if len(fits) > 1 and any(word.isdecimal() for word in fits[1][first][len(fits[0][first]) :].split()):
        raise InputError(f"row {row.number}: the name could be {fits[0][first]!r} or {fits[1][first]!r}. {ADVICE}")
    if not fits or len(row.cells) > _MOST_WORDS:
        return row
    return Row(row.number, fits[0] if fits[0][-1] else fits[0][:-1])


def _is_plain_word(word: str, ids: set[str] | None) -> bool:
    return word.isalpha() and word.casefold() not in BLANKS and word not in (ids or ())


def _tail(words: list[str], roles: Sequence[str], ids: set[str] | None) -> list[str] | None:
    """One word for each figure, and what is left over for the predecessors."""
    cells = list(words)
    if "predecessors" in roles:
        place = roles.index("predecessors")
        listed = words[place : place + max(0, len(words) - len(roles) + 1)]
        cells[place : place + len(listed)] = [" ".join(listed)]
        if listed and " ".join(listed).casefold() not in BLANKS and not _are_links(listed, ids):
            return None
    figures = [cell for cell, role in zip(cells, roles, strict=False) if role != "predecessors"]
    if len(cells) == len(roles) and all(map(_is_figure, figures)):
        return cells
    return None


def _is_figure(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text[:60]) or three_points(text)) or text.casefold() in BLANKS


def _are_links(words: Sequence[str], ids: set[str] | None) -> bool:
    if ids is None:
        return True
    parts = [part for part in re.split("[,; ]", " ".join(words)) if part and part not in ("and", "&")]
    named = [re.sub(r"(FS|SS|FF|SF)?([-+][\d.]+\w*)?$", "", part[:60]) for part in parts]
    return bool(named) and named[0] in ids and all(id in ids or not id or id in UNITS for id in named)
