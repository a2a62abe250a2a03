"""The party game's cards as a spreadsheet. A deck that a sheet leaves out is the shipped one."""

import re
import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from pmgames.errors import InputError
from pmgames.games.snafu.content import Content
from pmgames.tables import Cell, Row, Sheet, Source, csv_bytes, read_sheets, xlsx_bytes

SHIPPED = Path(__file__).with_name("standard.toml")

COLUMNS = ("deck", "text", "name", "effect", "amount", "draw", "question")
FIELDS = {
    "title": ("text",),
    "queries": ("text", "draw"),
    "answers": ("text",),
    "stuff": ("name", "effect", "text", "amount"),
    "plan": ("text", "effect"),
    "do": ("text", "effect"),
    "glossary": ("name", "text", "question"),
}
OPTIONAL = {"queries": ("draw",), "stuff": ("text", "amount"), "glossary": ("question",)}
OTHER_DECK_NAMES = {
    **dict.fromkeys(("query", "question", "questions"), "queries"),
    **dict.fromkeys(("stuff_happens", "sh"), "stuff"),
    **dict.fromkeys(("term", "terms"), "glossary"),
    "answer": "answers",
}
OTHER_COLUMN_NAMES = {"type": "deck", "kind": "deck", "card": "text", "card_text": "text", "meaning": "text"}
TITLE_ROWS = 20

Card = tuple[str, str, dict[str, str]]
"""Where it was found, its deck as typed, and its cells by column."""


def write_sheet(content: Content, suffix: str) -> bytes:
    raw = msgspec.to_builtins(content) | {"title": [content.title]}
    rows: list[list[Cell]] = [list(COLUMNS)]
    for deck in FIELDS:
        for card in raw[deck]:
            fields = card if isinstance(card, dict) else {"text": card}
            rows.append([deck, *(fields.get(column) or None for column in COLUMNS[1:])])
    return xlsx_bytes({"Cards": rows}) if suffix == ".xlsx" else csv_bytes(rows)


def read_sheet(source: Source) -> dict[str, Any]:
    decks: dict[str, list[Any]] = {}
    for sheet in read_sheets(source):
        for place, typed, cells in _cards(sheet, source.name):
            if not (deck := _deck(typed)):
                fault = f'there is no deck "{typed}"' if typed else f'"{next(iter(cells.values()))}" has no deck'
                raise InputError(f"{place}: {fault}. Choose from: {', '.join(FIELDS)}.")
            decks.setdefault(deck, []).append(_fields(place, deck, cells))
    title = decks.pop("title", ["Your cards"])[0]
    if not decks:
        raise InputError(
            f'{source.name} has no cards under a header that can be read. Head two columns "deck" and "text", '
            'or "queries" and "answers".'
        )
    return tomllib.loads(SHIPPED.read_text(encoding="utf-8")) | decks | {"title": title}


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def _deck(text: str) -> str | None:
    key = _key(text).removesuffix("_cards").removesuffix("_card")
    return key if key in FIELDS else OTHER_DECK_NAMES.get(key)


def _cards(sheet: Sheet, file: str) -> Iterator[Card]:
    """A row for each card, with its deck in a column or in the tab's name; or a column for each deck."""
    where = f'{file}, sheet "{sheet.name}"' if sheet.name else file
    tab = sheet.name if _deck(sheet.name) else ""
    if not (header := _header(sheet)):
        if tab:
            raise InputError(f'{where} has no header. Put "text" above its cards.')
        return
    columns = _columns(header)
    if twice := next((name for name in COLUMNS if columns.count(name) > 1), None):
        raise InputError(f'{where}, row {header.number}: two columns are headed "{twice}". Keep one.')
    for row in sheet.rows[sheet.rows.index(header) + 1 :]:
        place = f"{where}, row {row.number}"
        if row.cells == header.cells:
            continue
        _check_width(row, header, place)
        cells = [(name, cell) for name, cell in zip(columns, row.cells, strict=False) if cell]
        if not _card_a_row(header):
            yield from ((place, deck, {"text": cell}) for deck, cell in cells if _deck(deck))
        elif fields := {name: cell for name, cell in cells if name in COLUMNS}:
            yield place, fields.pop("deck", tab), fields


def _columns(row: Row) -> list[str]:
    return [OTHER_COLUMN_NAMES.get(key, key) for key in map(_key, row.cells)]


def _card_a_row(header: Row) -> bool:
    return bool({"text", "effect"} & set(_columns(header)))


def _header(sheet: Sheet) -> Row | None:
    """The first row that names a card’s fields; or else the first that names decks, unless it is a mere title."""
    rows = sheet.rows[:TITLE_ROWS]
    decks = {row: {_deck(cell) for cell in row.cells if cell} for row in rows}
    return next(
        chain(
            (row for row in rows if _card_a_row(row)),
            (row for row in rows if {"queries", "answers"} <= decks[row]),
            (row for row in rows if decks[row] <= {"queries", "answers"}),
        ),
        None,
    )


def _check_width(row: Row, header: Row, place: str) -> None:
    first = next(column for column, cell in enumerate(header.cells) if cell)  # row numbers may stand before it
    for column, cell in enumerate(row.cells):
        if cell and column > first and not header.cell(column):
            raise InputError(
                f'{place}: "{cell}" is under no heading. Give its column one, or put quotes around text with a comma.'
            )


def _fields(place: str, deck: str, cells: dict[str, str]) -> Any:
    """One card as TOML would give it."""
    card: dict[str, Any] = dict(cells)
    place += "".join(f' ("{label[:60]}")' for label in [cells.get("name") or cells.get("text")] if label)
    for name in ("amount", "draw"):
        if name in cells:
            if not (number := re.fullmatch(r"\+?(\d{1,3})([.,]0{1,2})?", cells[name])):
                raise InputError(f'{place}: the field {name} must be a whole number or empty, not "{cells[name]}".')
            card[name] = int(number[1])
    if "effect" in cells:
        card["effect"] = _key(cells["effect"])
    card = {name: value for name, value in card.items() if value != 0}
    for name in card:
        if name not in FIELDS[deck]:
            raise InputError(f'{place}: {deck} has no use for the field {name}. Delete "{cells[name]}".')
    for name in FIELDS[deck]:
        if name not in card and name not in OPTIONAL.get(deck, ()):
            raise InputError(f"{place}: a card in {deck} needs the field {name}.")
    return card["text"] if FIELDS[deck] == ("text",) else card
