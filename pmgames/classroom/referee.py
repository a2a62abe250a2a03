"""Keeps every class's bots and turn timers going. Any number of referees may watch one store."""

import logging
import time

from sqlalchemy import bindparam, func, select

from pmgames.classroom.classes import AWAY_SECONDS
from pmgames.classroom.schema import classes, students, tables
from pmgames.classroom.store import Store
from pmgames.classroom.table import Gone, StoredTable

KEPT_SECONDS = 120  # after its last due move; a table that is wanted again is read afresh
RETRY_SECONDS = 5
LATE_SECONDS = 5  # a move this overdue was not missed by its player: the server was off or asleep

_LAST_SEEN = select(func.max(students.c.seen)).where(students.c.class_id == classes.c.id).scalar_subquery()
_DUE = select(tables.c.id, tables.c.due, _LAST_SEEN).join_from(tables, classes).where(tables.c.due <= bindparam("now"))

log = logging.getLogger("pmgames")


class Referee:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[int, tuple[StoredTable, float]] = {}  # each with when it was last wanted
        self._retry: dict[int, float] = {}

    def look(self) -> None:
        """Make the moves that are due. Once every student has left nobody runs out of time, so games can be resumed."""
        now = time.time()
        with self.store.reading() as db:
            due = db.execute(_DUE, {"now": now}).all()
        self._tables = {id: (table, used) for id, (table, used) in self._tables.items() if now - used < KEPT_SECONDS}
        for table_id, when, seen in due:
            if self._retry.get(table_id, 0) > now:
                continue
            try:
                self._referee(table_id, late=now - when > LATE_SECONDS, empty=now - (seen or 0) > 2 * AWAY_SECONDS)
            except Gone:
                self._tables.pop(table_id, None)
            except Exception:  # one table's trouble must not stop the others
                log.exception("A bot could not move")
                self._retry[table_id] = time.time() + RETRY_SECONDS

    def _referee(self, table_id: int, late: bool, empty: bool) -> None:
        table = self._tables[table_id][0] if table_id in self._tables else StoredTable(self.store, table_id)
        self._tables[table_id] = table, time.time()
        table.referee(time_outs=not (late or empty))
