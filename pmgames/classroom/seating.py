"""Who sits where in a class's current round. Each function runs inside a transaction that holds the class."""

from collections.abc import Sequence
from math import ceil
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Connection, select, update

from pmgames.classroom import schema
from pmgames.classroom.table import Sitter, open_table, restart_clocks
from pmgames.core import Match
from pmgames.core.content import check_content
from pmgames.core.names import seat_letter
from pmgames.core.protocol import AnyGame, Seat
from pmgames.games import get_game

T = TypeVar("T")

BOT_NAMES = tuple(f"Bot {seat_letter(seat)}" for seat in range(26))


class Place(Struct, frozen=True):
    """A seat in the current round, and who has it."""

    table_id: int
    table_number: int
    finished: bool
    seat: Seat
    sitter: Sitter


def split(people: Sequence[T], table_size: int) -> list[Sequence[T]]:
    """As few tables as will hold everyone, as evenly filled as can be."""
    tables = ceil(len(people) / table_size)
    return [people[len(people) * table // tables : len(people) * (table + 1) // tables] for table in range(tables)]


def places(db: Connection, class_id: int, round_number: int) -> list[Place]:
    tables, seats = schema.tables.c, schema.seats.c
    rows = db.execute(
        select(tables.id, tables.number, tables.finished, seats.seat, seats.name, seats.student_id, seats.bot)
        .join_from(schema.tables, schema.seats)
        .where(tables.class_id == class_id, tables.round == round_number)
        .order_by(tables.number, seats.seat)
    )
    return [Place(*row[:4], Sitter(*row[4:])) for row in rows]


def plan_of(db: Connection, class_id: int, round_number: int) -> Any:
    rounds = schema.rounds.c
    return db.execute(select(schema.rounds).where(rounds.class_id == class_id, rounds.number == round_number)).one()


def house_bot(game: AnyGame, seat: Seat) -> Sitter:
    return Sitter(BOT_NAMES[seat], bot=next(iter(game.bots)))


def add_table(db: Connection, plan: Any, number: int, people: Sequence[Sitter]) -> None:
    game = get_game(plan.game)
    sitters = [*people, *(house_bot(game, seat) for seat in range(len(people), plan.table_size))]
    content = check_content(game, plan.content, "The class's content")
    # The seats hold the names, so that removing a student leaves no trace of them in the opening record.
    match = Match(game, [""] * plan.table_size, seed=plan.seed, settings=plan.settings, content=content)
    open_table(db, match, sitters, class_id=plan.class_id, round=plan.number, number=number)


def seat_latecomer(db: Connection, plan: Any, student: Sitter) -> None:
    """Take a bot's seat in a running game, where people are fewest. With none free, open another table."""
    everyone = places(db, plan.class_id, plan.number)
    free = [place for place in everyone if place.sitter.student_id is None and not place.finished]
    if not free:
        return add_table(db, plan, max((place.table_number for place in everyone), default=0) + 1, [student])
    emptiest = max(free, key=lambda place: sum(other.table_id == place.table_id for other in free))
    return put(db, emptiest, student)


def put(db: Connection, place: Place, sitter: Sitter) -> None:
    restart_clocks(db, schema.tables.c.id == place.table_id)
    seats = schema.seats.c
    db.execute(
        update(schema.seats)
        .where(seats.table_id == place.table_id, seats.seat == place.seat)
        .values(name=sitter.name, student_id=sitter.student_id, bot=sitter.bot)
    )
