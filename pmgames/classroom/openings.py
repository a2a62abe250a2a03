"""How a table's game began: storing many at once, and reading one back. Tables with the same content share it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, insert

from pmgames.classroom import schema
from pmgames.core import Match, Player
from pmgames.core.content import check_content
from pmgames.core.protocol import AnyGame
from pmgames.core.record import Record
from pmgames.games import get_game


class Occupant(Struct, frozen=True):
    """Who has a seat: a student, a bot, or a bot standing in for a student."""

    name: str
    student_id: int | None = None
    bot: str | None = None

    @property
    def player(self) -> Player:
        return Player(self.name, self.bot)


class _Opening(Record, frozen=True, kw_only=True):
    """A record whose content is left as JSON, since that is nearly all of it."""

    content: Raw  # type: ignore[assignment]


def add_openings(db: Connection, games: Sequence[tuple[int, Match, Sequence[Occupant]]]) -> None:
    """Give new tables their games and seats. The games differ in nothing but their luck."""
    first = msgspec.json.decode(games[0][1].record().to_json(), type=_Opening)
    openings, seats = [], []
    for table_id, match, occupants in games:
        opening = replace(first, seed=match.seed, steps=tuple(match.steps))
        openings.append({"table_id": table_id, "record": opening.to_json().decode()})
        seats += [{"table_id": table_id, "seat": n, **asdict(who)} for n, who in enumerate(occupants)]
    db.execute(insert(schema.openings), openings)
    db.execute(insert(schema.seats), seats)


def read_opening(stored: str) -> Match:
    opening = msgspec.json.decode(stored, type=_Opening)
    game = get_game(opening.game)
    content = read_content(game.under(opening.rules_version), bytes(opening.content))
    return Match.from_record(game, opening, "Its opening", content=content)


@lru_cache(maxsize=16)
def read_content(game: AnyGame, stored: bytes) -> Any:
    return check_content(game, msgspec.json.decode(stored), "The game's content")
