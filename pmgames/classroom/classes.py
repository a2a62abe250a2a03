"""A class: students joining it, and everything that its teacher can do."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from pmgames.classroom import codes, schema, seating
from pmgames.classroom.seating import Place
from pmgames.classroom.store import Store
from pmgames.classroom.table import Gone, Sitter, StoredTable, restart_clocks
from pmgames.core.chance import fresh_seed
from pmgames.core.names import tidy_name
from pmgames.core.protocol import Seat
from pmgames.errors import InputError
from pmgames.games import get_game, new_match

MOST_STUDENTS = 72
AWAY_SECONDS = 25
LONGEST_TITLE = 60
TURN_SECONDS = range(1, 3601)

_CLASS = select(schema.classes).where(schema.classes.c.id == bindparam("id"))
_PULSE = select(
    select(schema.classes.c.revision).where(schema.classes.c.id == bindparam("class_id")).scalar_subquery(),
    select(schema.tables.c.revision).where(schema.tables.c.id == bindparam("table_id")).scalar_subquery(),
)


class Details(Struct, frozen=True):
    id: int
    title: str
    code: str
    projector_secret: str
    created: float
    own_names: bool
    locked: bool
    paused: bool
    turn_seconds: int
    round: int
    """0 until the first game starts."""
    revision: int


class Student(Struct, frozen=True):
    id: int
    class_id: int
    name: str
    secret: str
    seen: float

    @property
    def away(self) -> bool:
        return time.time() - self.seen > AWAY_SECONDS


def _as(kind: Any, row: Any) -> Any:
    return None if row is None else kind(*(getattr(row, field) for field in kind.__struct_fields__))


class Classroom:
    """A handle on one class. It remembers nothing, so any number of pages and servers may hold one."""

    def __init__(self, store: Store, class_id: int) -> None:
        self.store, self.id = store, class_id

    @classmethod
    def create(cls, store: Store, title: str) -> Self:
        title = " ".join(title.split())
        if not 0 < len(title) <= LONGEST_TITLE or not title.isprintable():
            raise InputError(f"Give the class a title of 1 to {LONGEST_TITLE} letters.")
        with store.writing() as db:
            taken = set(db.scalars(select(schema.classes.c.code)))
            while (code := codes.new_code(codes.CLASS_CODE_LENGTH)) in taken:
                pass
            row = {"title": title, "code": code, "projector_secret": secrets.token_hex(12), "created": time.time()}
            return cls(store, db.execute(insert(schema.classes).returning(schema.classes.c.id), row).scalar_one())

    @classmethod
    def all(cls, store: Store) -> list[Self]:
        """Newest first."""
        with store.reading() as db:
            return [
                cls(store, found) for found in db.scalars(select(schema.classes.c.id).order_by(-schema.classes.c.id))
            ]

    @classmethod
    def find(cls, store: Store, code: str) -> Self | None:
        """By its class code, however that was typed."""
        return cls._find(store, schema.classes.c.code == codes.tidy_code(code))

    @classmethod
    def for_projector(cls, store: Store, secret: str) -> Self | None:
        return cls._find(store, schema.classes.c.projector_secret == secret) if secret.isalnum() else None

    @classmethod
    def _find(cls, store: Store, condition: Any) -> Self | None:
        with store.reading() as db:
            found = db.scalar(select(schema.classes.c.id).where(condition))
        return None if found is None else cls(store, found)

    def details(self) -> Details:
        with self.store.reading() as db:
            return self._details(db)

    def _details(self, db: Connection, lock: bool = False) -> Details:
        details: Details | None = _as(
            Details, db.execute(_CLASS.with_for_update() if lock else _CLASS, {"id": self.id}).first()
        )
        if details is None:
            raise Gone("This class has been deleted.")
        return details

    def pulse(self, table_id: int | None) -> tuple[int | None, int | None]:
        """The revisions of the class and of one table: the one cheap question that a student's page keeps asking."""
        with self.store.reading() as db:
            room, table = db.execute(_PULSE, {"class_id": self.id, "table_id": table_id or 0}).one()
        return room, table

    def students(self) -> list[Student]:
        with self.store.reading() as db:
            return self._students(db)

    def _students(self, db: Connection) -> list[Student]:
        rows = db.execute(select(schema.students).where(schema.students.c.class_id == self.id).order_by("id"))
        return [_as(Student, row) for row in rows]

    def places(self) -> list[Place]:
        with self.store.reading() as db:
            return seating.places(db, self.id, self._details(db).round)

    def table_ids(self, round_number: int | None = None) -> dict[int, int]:
        """The tables of one round, or of all, in order, with their revisions."""
        tables = schema.tables.c
        query = (
            select(tables.id, tables.revision).where(tables.class_id == self.id).order_by(tables.round, tables.number)
        )
        if round_number is not None:
            query = query.where(tables.round == round_number)
        with self.store.reading() as db:
            return {row.id: row.revision for row in db.execute(query)}

    def tables(self) -> list[StoredTable]:
        """Every game of every round."""
        return [StoredTable(self.store, table_id) for table_id in self.table_ids()]

    @contextmanager
    def changing(self) -> Iterator[tuple[Connection, Details]]:
        """A transaction that holds the class, after which every student's page looks again."""
        with self.store.writing() as db:
            details = self._details(db, lock=True)
            yield db, details
            self._set(db, revision=details.revision + 1)

    def _set(self, db: Connection, **values: Any) -> None:
        db.execute(update(schema.classes).where(schema.classes.c.id == self.id).values(values))

    def join(self, typed_name: str = "", offered_name: str = "") -> Student:
        """Add a student, under the name they typed or the made-up one they were offered. A latecomer gets a seat."""
        with self.store.writing() as db:
            details = self._details(db, lock=True)
            taken = [*(student.name for student in self._students(db)), *seating.BOT_NAMES]
            if details.locked:
                raise InputError("This class is closed to newcomers. Ask the teacher to open it.")
            if len(taken) - len(seating.BOT_NAMES) >= MOST_STUDENTS:
                raise InputError(f"This class is full, with {MOST_STUDENTS} students. Ask the teacher to make room.")
            if typed_name and not details.own_names:
                raise InputError("This class uses made-up names only. Take the one offered.")
            if typed_name:
                name = tidy_name(typed_name, taken)
            else:
                name = offered_name if offered_name and offered_name not in taken else codes.friendly_name(taken)
            row = {
                "class_id": self.id,
                "name": name,
                "secret": codes.new_code(codes.SEAT_CODE_LENGTH),
                "seen": time.time(),
            }
            student: Student = _as(Student, db.execute(insert(schema.students).returning(schema.students), row).one())
            if details.round:
                seating.seat_latecomer(db, seating.plan_of(db, self.id, details.round), Sitter(name, student.id))
        return student

    def start(
        self,
        game: str,
        table_size: int,
        *,
        settings: Mapping[str, str] | None = None,
        content: Any = None,
        same_dice: bool = False,
        paused: bool = False,
        after_round: int | None = None,
    ) -> None:
        """Form tables and start a round. It inherits only the people, who keep their neighbours where they can.

        With `after_round`, a second press of the button is refused instead of starting yet another.
        """
        trial = new_match(game, [""] * table_size, settings=settings, content=content)
        with self.changing() as (db, details):
            if after_round not in (None, details.round):
                raise InputError("That game has already been started.")
            before = [place.sitter.student_id for place in seating.places(db, self.id, details.round)]
            students = sorted(self._students(db), key=lambda s: before.index(s.id) if s.id in before else len(before))
            if not students:
                raise InputError("Nobody has joined yet. Show the projector page, so that students can.")
            number = details.round + 1
            plan = {
                "game": game,
                "table_size": table_size,
                "settings": trial.settings,
                "content": trial.record().content,
            }
            seed = fresh_seed() if same_dice else None
            db.execute(insert(schema.rounds).values(class_id=self.id, number=number, seed=seed, **plan))
            stored = seating.plan_of(db, self.id, number)
            for table, group in enumerate(seating.split(students, table_size), 1):
                seating.add_table(db, stored, table, [Sitter(student.name, student.id) for student in group])
            self._set(db, round=number, paused=paused)

    def allow(self, *, own_names: bool | None = None, joining: bool | None = None) -> None:
        with self.changing() as (db, details):
            self._set(
                db,
                own_names=details.own_names if own_names is None else own_names,
                locked=details.locked if joining is None else not joining,
            )

    def pause(self, paused: bool = True) -> None:
        self._retime(paused=paused)

    def set_turn_timer(self, seconds: int) -> None:
        """After this long a bot makes that one move. 0 turns the timer off."""
        if seconds and seconds not in TURN_SECONDS:
            raise InputError(f"A turn timer runs from 1 to {TURN_SECONDS[-1]} seconds, not {seconds}.")
        self._retime(turn_seconds=seconds)

    def _retime(self, **values: Any) -> None:
        with self.changing() as (db, details):
            self._set(db, **values)
            restart_clocks(db, schema.tables.c.class_id == self.id, schema.tables.c.round == details.round)

    def stand_in(self, student_id: int, bot: bool = True) -> None:
        """Hand a student's seat to a bot, or back."""
        with self.changing() as (db, details):
            place = self._place_of(db, details, student_id)
            game = get_game(seating.plan_of(db, self.id, details.round).game)
            seating.put(db, place, replace(place.sitter, bot=seating.house_bot(game, place.seat).bot if bot else None))

    def move(self, student_id: int, table_number: int, seat: Seat) -> None:
        """Swap a student with whoever has that seat."""
        with self.changing() as (db, details):
            here = self._place_of(db, details, student_id)
            everyone = seating.places(db, self.id, details.round)
            there = next((p for p in everyone if (p.table_number, p.seat) == (table_number, seat)), None)
            if there is None:
                raise InputError(f"Table {table_number} has no such seat.")
            if here.finished or there.finished:
                raise InputError("Seats at a finished game stay as they are, so that its result stays true.")
            game = get_game(seating.plan_of(db, self.id, details.round).game)
            seating.put(db, here, there.sitter if there.sitter.student_id else seating.house_bot(game, here.seat))
            seating.put(db, there, here.sitter)

    def remove(self, student_id: int) -> None:
        """Take a student out of the class, and their name off every game. A bot plays on in their seat."""
        with self.changing() as (db, details):
            for number in range(1, details.round + 1):
                for place in seating.places(db, self.id, number):
                    if place.sitter.student_id == student_id:
                        game = get_game(seating.plan_of(db, self.id, number).game)
                        seating.put(db, place, seating.house_bot(game, place.seat))
            students = schema.students.c
            db.execute(delete(schema.students).where(students.id == student_id, students.class_id == self.id))

    def _place_of(self, db: Connection, details: Details, student_id: int) -> Place:
        for place in seating.places(db, self.id, details.round):
            if place.sitter.student_id == student_id:
                return place
        raise InputError("That student has no seat in this game.")

    def delete(self) -> None:
        """Remove the class and everything in it, for good."""
        with self.store.writing() as db:
            db.execute(delete(schema.classes).where(schema.classes.c.id == self.id))
        self.store.scrub()

    def __repr__(self) -> str:
        details = self.details()
        return f"<Class {details.title!r}, code {details.code}>"


def find_student(store: Store, secret: str) -> Student | None:
    with store.reading() as db:
        row = db.execute(select(schema.students).where(schema.students.c.secret == codes.tidy_code(secret))).first()
    student: Student | None = _as(Student, row)
    return student


def mark_seen(store: Store, student: Student) -> None:
    with store.writing() as db:
        db.execute(update(schema.students).where(schema.students.c.id == student.id).values(seen=time.time()))
