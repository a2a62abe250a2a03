"""A game as JSON: what it was played with, and every action and chance outcome in order."""

from typing import Any

import msgspec
from msgspec import Struct

from pmgames.core.protocol import Outcome, Seat
from pmgames.errors import InputError
from pmgames.tables.files import File, read_text

FORMAT_VERSION = 1


class Player(Struct, frozen=True):
    """A person, or with `bot`, the name of the bot that plays the seat."""

    name: str
    bot: str | None = None


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Either a seat's action or a chance outcome."""

    seat: Seat | None = None
    action: Any = None
    chance: Outcome | None = None


class Record(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    game: str
    rules_version: int
    players: tuple[Player, ...]
    settings: dict[str, str]
    seed: int
    """Needed only to play on: every outcome so far is among the steps."""
    content: dict[str, Any]
    steps: tuple[Step, ...]

    def to_json(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def read_record(file: File) -> tuple[str, Record]:
    """The file's name, for messages, and the record in it."""
    name, text = read_text(file, "a saved game")
    try:
        raw = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} is damaged, or is not a saved game ({error}).") from None
    version = raw.get("format_version") if isinstance(raw, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{name} is not a saved game: it has no format_version.")
    if version > FORMAT_VERSION:
        raise InputError(f"{name} was saved by a newer pmgames (format {version}). Upgrade pmgames to open it.")
    try:
        return name, msgspec.convert(raw, Record)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
