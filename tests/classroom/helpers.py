from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

from sqlalchemy import Engine, event

from pmgames.classroom import export
from pmgames.classroom.table import StoredTable


def started(room, students, game="float", size=4, **how):
    """Let students join, start a round, and return its tables."""
    for _ in range(students):
        room.join()
    room.start(game, size, **how)
    return current_tables(room)


def current_tables(room):
    return [StoredTable(room.store, table_id) for table_id in room.table_ids(room.details().round)]


def answer(table, seat=None, pick=None):
    """Make one move as the student in that seat, or in the first seat that is waited for."""
    seat = table.match.waiting_for[0] if seat is None else seat
    action = table.match.bot_action(seat) if pick is None else table.match.legal(seat)[pick]
    table.act(seat, action, table.match.question(seat), table.occupants[seat].student_id)


def play_until(table, condition):
    table.catch_up()
    while not condition(table.match):
        if table.match.waiting_bot() is None:
            answer(table)
        else:
            table.move_bots(False)
    return table


def stored_steps(table):
    return StoredTable(table.store, table.id).match.steps


def people(table):
    table.catch_up()
    return [occupant.student_id for occupant in table.occupants]


def results(room):
    header, *rows = export.results(room)
    return [dict(zip(header, row, strict=True)) for row in rows]


def bot_moves(room):
    return sum(row["Moves by a bot"] for row in results(room))


def together(jobs):
    """Run the jobs at one moment, and return what each raised."""
    line = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [done.exception() for done in [pool.submit(lambda job=job: (line.wait(), job())) for job in jobs]]


@contextmanager
def statements():
    """The SQL that is sent to any database meanwhile."""
    sent = []

    def note(connection, cursor, statement, *_):
        sent.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        event.remove(Engine, "before_cursor_execute", note)
