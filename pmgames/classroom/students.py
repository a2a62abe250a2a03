"""A student's name, seat code and when their page was last seen."""

import time
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, select, update

from pmgames.classroom import codes
from pmgames.classroom.schema import students
from pmgames.classroom.store import Store

AWAY_SECONDS = 25

BY_SECRET = select(students).where(students.c.secret == bindparam("secret"))
# The ids are written out, since an old SQLite takes few parameters. Skipping a row in use avoids a deadlock.
_THESE = select(students.c.id).where(students.c.id.in_(bindparam("ids", literal_execute=True)))
_SEEN = update(students).where(students.c.id.in_(_THESE.with_for_update(key_share=True, skip_locked=True)))


class Student(Struct, frozen=True):
    id: int
    class_id: int
    name: str
    secret: str
    seen: float
    """By this machine's clock."""

    @property
    def away(self) -> bool:
        return time.time() - self.seen > AWAY_SECONDS


def student_of(row: Any, clock_offset: float) -> Student:
    student_id, class_id, name, secret, seen = row
    return Student(student_id, class_id, name, secret, seen - clock_offset)


def find_student(store: Store, secret: str) -> Student | None:
    with store.reading() as db:
        row = db.execute(BY_SECRET, {"secret": codes.tidy_code(secret)}).first()
    return None if row is None else student_of(row, store.clock_offset)


def mark_seen(store: Store, *present: Student | int) -> None:
    """Note that these students, or those with these ids, have their pages open. It takes one statement."""
    if present:
        with store.writing() as db:
            db.execute(_SEEN.values(seen=store.now()), {"ids": [getattr(each, "id", each) for each in present]})
