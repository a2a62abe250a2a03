"""One table's game in the store: an append-only log, with one door for people, bots and time-outs."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, insert, select, update

from pmgames.classroom import schema
from pmgames.classroom.store import Store
from pmgames.core import IllegalMove, Match, Player
from pmgames.core.protocol import Action, Seat
from pmgames.core.record import Record, Step
from pmgames.errors import InputError
from pmgames.games import get_game

BOT_SECONDS = 0.8  # long enough to follow a bot's move

_REVISION = select(schema.tables.c.revision).where(schema.tables.c.id == bindparam("id"))
_TABLE = select(schema.tables).where(schema.tables.c.id == bindparam("id"))
_SEATS = select(schema.seats).where(schema.seats.c.table_id == bindparam("id")).order_by(schema.seats.c.seat)
_MOVES = (
    select(schema.moves.c.steps)
    .where(schema.moves.c.table_id == bindparam("id"), schema.moves.c.number > bindparam("after"))
    .order_by(schema.moves.c.number)
)
_ADD_MOVE = insert(schema.moves)
_CHANGE_TABLE = update(schema.tables).where(schema.tables.c.id == bindparam("table_id"))
_CLASS = select(schema.classes).where(schema.classes.c.id == bindparam("id"))


class Gone(InputError):
    """What a page was showing has been deleted."""


class Sitter(Struct, frozen=True):
    """Who has a seat: a student, a bot, or a bot standing in for a student."""

    name: str
    student_id: int | None = None
    bot: str | None = None


class Visit(Struct):
    """The work of one transaction at a table."""

    match: Match
    room: Any
    """The class's row, if the table is in one."""
    asked: dict[Seat, tuple[str, float]]
    moves: list[dict[str, Any]] = []

    def play(self, seat: Seat, action: Any, question: str | None = None, by_bot: bool = True) -> None:
        before = len(self.match.steps)
        self.match.act(seat, action, question)
        steps = msgspec.json.encode(self.match.steps[before:]).decode()
        self.moves.append({"seat": seat, "by_bot": by_bot, "steps": steps})

    def open_questions(self) -> dict[Seat, tuple[str, float]]:
        """Each with the time at which it was first asked."""
        now = {seat: (self.match.question(seat) or "", time.time()) for seat in self.match.waiting_for}
        return now | {seat: old for seat, old in self.asked.items() if old[0] == self.match.question(seat)}


def open_table(db: Connection, match: Match, sitters: Sequence[Sitter], **place: Any) -> int:
    """Store a game as it stands. `place` is its class, round and number, or its secret."""
    now = time.time()
    asked = [[seat, match.question(seat), now] for seat in match.waiting_for]
    due = now + BOT_SECONDS if "class_id" in place else None  # the referee works out the rest
    row = insert(schema.tables).values(finished=match.over, asked=asked, due=due, **place)
    table_id: int = db.execute(row.returning(schema.tables.c.id)).scalar_one()
    db.execute(insert(schema.openings).values(table_id=table_id, record=match.record().to_json().decode()))
    rows = [{"table_id": table_id, "seat": seat, **msgspec.structs.asdict(s)} for seat, s in enumerate(sitters)]
    db.execute(insert(schema.seats), rows)
    return table_id


class StoredTable:
    """A copy of one table, kept in step with the store. `match` only ever holds moves that are safely stored."""

    def __init__(self, store: Store, table_id: int) -> None:
        self.store, self.id = store, table_id
        self.revision = -1
        self._moves = 0
        with store.reading() as db:
            opening = db.scalar(select(schema.openings.c.record).where(schema.openings.c.table_id == table_id))
            if opening is None:
                raise Gone("This game has been deleted.")
            record = msgspec.json.decode(opening, type=Record)
            self.match = Match.from_record(get_game(record.game), record)
            self._read(db)

    def catch_up(self) -> bool:
        """Take in what others have done. Return whether there was anything."""
        with self.store.reading() as db:
            if db.scalar(_REVISION, {"id": self.id}) == self.revision:
                return False
            self._read(db)
        return True

    def _read(self, db: Connection, lock: bool = False) -> None:
        row = db.execute(_TABLE.with_for_update() if lock else _TABLE, {"id": self.id}).first()
        if row is None:
            raise Gone("This game has been deleted.")
        if row.revision == self.revision:
            return
        sitters = tuple(Sitter(s.name, s.student_id, s.bot) for s in db.execute(_SEATS, {"id": self.id}))
        moves = db.scalars(_MOVES, {"id": self.id, "after": self._moves}).all()
        match = self.match.copy()
        for steps in moves:
            match.follow(msgspec.json.decode(steps, type=list[Step]))
        match.players = tuple(Player(sitter.name, sitter.bot) for sitter in sitters)
        self.match, self.sitters, self._moves = match, sitters, self._moves + len(moves)
        self.class_id, self.round, self.number = row.class_id, row.round, row.number
        self.asked: dict[Seat, tuple[str, float]] = {seat: (question, since) for seat, question, since in row.asked}
        self.revision = row.revision

    def act(self, seat: Seat, action: Action | Mapping[str, Any], question: str, student_id: int | None = None) -> None:
        """A person's move: stored when this returns, or refused with nothing changed."""
        with self._door() as visit:
            if visit.room and visit.room.round != self.round:
                raise IllegalMove("That game has been replaced by a new one.")
            if visit.room and visit.room.paused:
                raise IllegalMove("The teacher has paused the games, so that move was not made.")
            if seat not in range(len(self.sitters)) or self.sitters[seat].student_id != student_id:
                raise IllegalMove("That seat is not yours.")
            if self.sitters[seat].bot:
                raise IllegalMove("A bot is playing this seat just now.")
            visit.play(seat, action, question, by_bot=False)

    def move_bots(self, all_of_them: bool) -> None:
        """For a game on one device, whose page sets the bots' pace."""
        with self._door() as visit:
            while (seat := visit.match.waiting_bot()) is not None:
                visit.play(seat, visit.match.bot_action(seat))
                if not all_of_them:
                    break

    def referee(self, time_outs: bool = True) -> None:
        """Make the moves that are due in a class: bots' own, and one for anyone whose time has run out.

        Without `time_outs`, those people get their time again instead.
        """
        with self._door() as visit:
            for seat, (question, since) in list(visit.asked.items()):
                due = self._due(seat, since, visit.room)
                if due is None or due > time.time() or visit.match.question(seat) != question:
                    continue
                if time_outs or self.sitters[seat].bot:
                    visit.play(seat, visit.match.bot_action(seat))
                else:
                    del visit.asked[seat]

    def _due(self, seat: Seat, since: float, room: Any) -> float | None:
        if room is None or room.paused or room.round != self.round:
            return None
        seconds = BOT_SECONDS if self.sitters[seat].bot else room.turn_seconds
        return since + seconds if seconds else None

    def seconds_left(self, seat: Seat, turn_seconds: int) -> int | None:
        if not turn_seconds or seat not in self.asked or self.sitters[seat].bot:
            return None
        return max(0, round(self.asked[seat][1] + turn_seconds - time.time()))

    @contextmanager
    def _door(self) -> Iterator[Visit]:
        """Lock the table and read it afresh. Moves are tried on a copy, and kept only once they are stored."""
        with self.store.writing() as db:
            self._read(db, lock=True)
            visit = Visit(self.match.copy(), db.execute(_CLASS, {"id": self.class_id}).first(), dict(self.asked))
            yield visit
            asked = visit.open_questions()
            revision = self.revision + bool(visit.moves or asked != self.asked)
            for number, move in enumerate(visit.moves, self._moves + 1):
                db.execute(_ADD_MOVE, {"table_id": self.id, "number": number, **move})
            dues = (self._due(seat, since, visit.room) for seat, (_, since) in asked.items())
            changes = {
                "finished": visit.match.over,
                "asked": [[seat, *entry] for seat, entry in asked.items()],
                "due": min(filter(None, dues), default=None),
                "revision": revision,
            }
            db.execute(_CHANGE_TABLE, {"table_id": self.id, **changes})
        self.match, self.asked, self.revision = visit.match, asked, revision
        self._moves += len(visit.moves)


def restart_clocks(db: Connection, *which: Any) -> None:
    """Give everyone at these tables their full time again, and have pages and the referee look afresh."""
    tables, now = schema.tables.c, time.time()
    rows = db.execute(select(tables.id, tables.asked).where(*which).order_by(tables.id).with_for_update()).all()
    for table_id, asked in rows:
        changes = {"asked": [[seat, question, now] for seat, question, _ in asked], "due": now + BOT_SECONDS}
        db.execute(update(schema.tables).where(tables.id == table_id).values(revision=tables.revision + 1, **changes))
