"""Keeps every class's bots and turn timers going. Any number of referees may watch one store."""

import logging
import random

from sqlalchemy import bindparam, false, func, or_, select, true, union_all, update

from pmgames.classroom.schema import students, tables
from pmgames.classroom.store import Store
from pmgames.classroom.students import AWAY_SECONDS
from pmgames.classroom.table import Gone, StoredTable

KEPT_SECONDS = 120  # after its last due move; a table that is wanted again is read afresh
RETRY_SECONDS = 5
LATE_SECONDS = 5  # a move this overdue was not missed by its player: they, or the server, were not there
EMPTY_SECONDS = 2 * AWAY_SECONDS  # with nobody seen for this long, a class is left alone
TAKE_OVER_SECONDS = 2  # how long a table is left to the server that last moved a bot there
AHEAD_SECONDS = 2  # a stored time this far in the future shows that the clock has been set back

_NOW = bindparam("now", type_=tables.c.due.type)
_ATTENDED = select(students.c.class_id).where(students.c.seen > _NOW - EMPTY_SECONDS)
_SET_BACK = tables.c.timed > _NOW + AHEAD_SECONDS
_COLUMNS = tables.c.id, tables.c.due, tables.c.time_out, tables.c.referee
# Both halves start from an index of recent times, so classes that nobody is in are not even read. In the second,
# bots that are already under way play on, such as when a teacher has handed them the seats of those who left.
_DUE = union_all(
    select(*_COLUMNS, true()).where(
        tables.c.class_id.in_(_ATTENDED),
        or_(tables.c.due <= _NOW, tables.c.time_out <= _NOW, _SET_BACK & tables.c.time_out.is_not(None)),
    ),
    select(*_COLUMNS, false()).where(tables.c.due > _NOW - EMPTY_SECONDS, or_(tables.c.due <= _NOW, _SET_BACK)),
)
_LAST_SEEN = select(func.max(students.c.seen))

log = logging.getLogger("pmgames")


class Referee:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[int, tuple[StoredTable, float]] = {}  # each with when it was last wanted
        self._failed: dict[int, float] = {}

    def look(self) -> None:
        """Make the moves that are due. Once every student has left nobody runs out of time, so games can be resumed."""
        now = self.store.now()
        due = list(self._due(now).items())
        self._tables = {id: kept for id, kept in self._tables.items() if abs(now - kept[1]) < KEPT_SECONDS}
        self._failed = {id: when for id, when in self._failed.items() if abs(now - when) < RETRY_SECONDS}
        random.shuffle(due)  # so that two servers share out new tables, instead of racing for each
        for table_id, time_outs in due:
            if table_id in self._failed:
                continue
            try:
                self._table(table_id).referee(time_outs)
            except Gone:
                self._tables.pop(table_id, None)
            except Exception:  # one table's trouble must not stop the others
                log.exception("A bot could not move")
                self._failed[table_id] = self.store.now()

    def _due(self, now: float) -> dict[int, bool]:
        """The tables to attend to, and for each whether a person there can run out of time."""
        with self.store.reading() as db:
            rows, last_seen = db.execute(_DUE, {"now": now}).all(), db.scalar(_LAST_SEEN)
        if last_seen and last_seen > now + AHEAD_SECONDS:
            with self.store.writing() as db:
                db.execute(update(students).where(students.c.seen > now + AHEAD_SECONDS).values(seen=now))
        found: dict[int, bool] = {}
        for table_id, due, time_out, referee, attended in rows:
            overdue = now - min(filter(None, (due, time_out)))
            if referee in (None, self.store.token) or not 0 <= overdue < TAKE_OVER_SECONDS:
                in_time = time_out is not None and now - time_out <= LATE_SECONDS
                found[table_id] = found.get(table_id) or (bool(attended) and in_time)
        return found

    def _table(self, table_id: int) -> StoredTable:
        table = self._tables[table_id][0] if table_id in self._tables else StoredTable(self.store, table_id)
        self._tables[table_id] = table, self.store.now()
        return table
