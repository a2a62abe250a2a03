"""The brake on guessing a code. It delays and never locks, so a prankster cannot shut a class out."""

import time

from sqlalchemy import ColumnElement, delete, func, insert, select

from pmgames.classroom.schema import wrong_codes
from pmgames.classroom.store import Store

WRONG_A_MINUTE = 20  # past this, on all pages together, every try waits
CROWDED_SECONDS = 3.0
LONGEST_SECONDS = 8.0


def seconds_before_next_try(store: Store, wrong_tries: int) -> float:
    """For a page that has been wrong this often. The count in the store outlives a reload."""
    with store.reading() as db:
        recent = db.execute(select(func.count()).where(_within_a_minute())).scalar_one()
    own = min(LONGEST_SECONDS, 2.0 ** min(wrong_tries - 2, 10)) if wrong_tries else 0
    return max(own, CROWDED_SECONDS if recent >= WRONG_A_MINUTE else 0)


def note_wrong_try(store: Store) -> None:
    with store.writing() as db:
        db.execute(delete(wrong_codes).where(~_within_a_minute()))
        db.execute(insert(wrong_codes).values(at=time.time()))


def _within_a_minute() -> ColumnElement[bool]:
    """Either way, since a clock can be set back."""
    return wrong_codes.c.at.between(time.time() - 60, time.time() + 60)
