"""Nothing acknowledged is lost, and nothing is half made."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import func, select, update

from pmgames.classroom import Classroom, Store, StoreError, export, schema, solo
from pmgames.classroom.referee import Referee
from pmgames.classroom.table import Gone, StoredTable
from pmgames.core import IllegalMove, Player
from pmgames.errors import InputError
from pmgames.games import new_match
from tests.classroom.helpers import answer, play_until, started, statements, stored_steps, together
from tests.conftest import ROOT


def test_another_page_sees_a_move_and_the_same_open_question(room, open_store):
    [table] = started(room, 4)
    other = StoredTable(open_store(), table.id)
    assert not other.catch_up()
    answer(table)
    assert other.catch_up()
    seat = table.match.waiting_for[0]
    assert (other.match.state, other.match.question(seat)) == (table.match.state, table.match.question(seat))


def test_one_move_sent_from_several_pages_at_once_is_logged_once(room, open_store):
    [table] = started(room, 4)
    copies = [StoredTable(open_store(), table.id) for _ in range(4)]
    errors = together([lambda copy=copy: answer(copy) for copy in copies])
    assert [type(error) for error in errors if error] == [IllegalMove] * 3
    assert sum(step.seat is not None for step in stored_steps(table)) == 1


def test_five_answers_sent_together_all_count_and_a_late_one_is_told_why(room, open_store):
    [table] = started(room, 6, "snafu", 6)
    play_until(table, lambda match: match.state.stage == "answer" and match.state.query_card.draw == 0)
    seats = table.match.waiting_for
    late = (
        seats[0],
        table.match.legal(seats[0])[0],
        table.match.question(seats[0]),
        table.occupants[seats[0]].student_id,
    )
    copies = {seat: StoredTable(open_store(), table.id) for seat in seats}
    assert together([lambda s=seat: answer(copies[s], s, 0) for seat in seats]) == [None] * len(seats)
    table.catch_up()
    assert len(table.match.view().answers) == len(seats) >= 4
    play_until(table, lambda match: match.state.stage == "answer" and late[0] in match.waiting_for)
    with pytest.raises(IllegalMove, match="too late"):
        table.act(*late)


def test_nobody_acts_for_another_seat(room):
    [table] = started(room, 4)
    seat = table.match.waiting_for[0]
    for student_id in (None, table.occupants[seat - 1].student_id):
        with pytest.raises(IllegalMove, match="not yours"):
            table.act(seat, table.match.legal(seat)[0], table.match.question(seat), student_id)


PLAY_FOR_EVER = """
import sys
from pmgames.classroom import Store
from pmgames.classroom.table import StoredTable
from tests.classroom.helpers import answer
table = StoredTable(Store(sys.argv[1]), int(sys.argv[2]))
while not table.match.over:
    answer(table)
    print(len(table.match.steps), flush=True)
"""


def test_every_acknowledged_move_survives_a_kill(room, where):
    [table] = started(room, 4, settings={"project": "big"})
    command = [sys.executable, "-c", PLAY_FOR_EVER, str(where), str(table.id)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as player:
        acknowledged = [player.stdout.readline() for _ in range(15)]
        player.kill()
        acknowledged += player.stdout.readlines()
    assert len(stored_steps(table)) >= int(acknowledged[-1])
    assert play_until(table, lambda match: match.state.day > 30).match.steps == stored_steps(table)


def test_a_locked_store_gives_a_message_and_no_half_made_move(room, open_store, monkeypatch):
    [table] = started(room, 4)
    monkeypatch.setattr("pmgames.classroom.store.LOCK_SECONDS", 1)
    impatient = StoredTable(open_store(), table.id)
    with room.store.writing() as db:
        db.execute(update(schema.tables).values(due=None))
        with pytest.raises(StoreError, match="locked"):
            answer(impatient)
    assert impatient.match.steps == stored_steps(table) == table.match.steps
    answer(impatient)
    assert len(stored_steps(table)) > len(table.match.steps)


def test_a_full_disk_gives_a_message_and_no_half_made_move(tmp_path):
    store = Store(tmp_path)
    [table] = started(Classroom.create(store, "Full"), 4)
    with store.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1")  # SQLite keeps the pages it has, and refuses more
    with pytest.raises(StoreError, match="disk is full"):
        play_until(table, lambda match: match.over)
    assert table.match.steps == stored_steps(table)
    with store.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 100000")
    assert play_until(table, lambda match: match.over).match.steps == stored_steps(table)


def test_play_goes_on_after_the_database_restarts(postgres):
    store = Store(postgres.new_database())
    [table] = started(Classroom.create(store, "Outage"), 4)
    postgres.stop()
    try:
        with pytest.raises(StoreError, match="cannot be reached"):
            answer(table)
    finally:
        postgres.start()
    answer(table)
    assert table.match.steps == stored_steps(table)
    store.close()


def test_servers_that_start_together_share_one_new_store(open_store):
    opened = []
    assert together([lambda: opened.append(open_store())] * 3) == [None] * 3
    assert len({store.teacher_secret for store in opened}) == 1


def test_a_newer_store_is_refused_and_left_untouched(store, where, tmp_path):
    with store.writing() as db:
        db.execute(update(schema.meta).where(schema.meta.c.key == "schema_version").values(value="99"))
    store.close()
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StoreError, match=r"newer pmgames \(schema 99.*left untouched"):
        Store(where)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_older_store_is_brought_up_to_date_all_or_nothing(room, open_store, monkeypatch):
    def retitle(db):
        db.execute(update(schema.classes).values(title="Migrated"))

    now = schema.VERSION
    monkeypatch.setattr(schema, "VERSION", now + 2)
    monkeypatch.setattr(schema, "MIGRATIONS", {now + 1: retitle, now + 2: lambda db: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        open_store()
    assert room.details().title == "Period 3"
    monkeypatch.setattr(schema, "MIGRATIONS", {now + 1: retitle, now + 2: lambda db: None})
    assert Classroom(open_store(), room.id).details().title == "Migrated"


def test_what_is_not_a_store_is_refused(tmp_path):
    file = tmp_path / "pmgames.sqlite"
    file.write_text("These are my notes. " * 100)
    with pytest.raises(StoreError, match=r"pmgames\.sqlite.*not a store"):
        Store(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        Store(file)
    file.unlink()
    with closing(sqlite3.connect(file)) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(StoreError, match="another program's"):
        Store(tmp_path)
    with pytest.raises(InputError, match="postgresql://"):
        Store("mysql://localhost/games")


def test_a_folder_that_cannot_be_used_says_so(tmp_path):
    (tmp_path / "pmgames.sqlite").mkdir()
    with pytest.raises(StoreError, match="Check that its folder"):
        Store(tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="cannot be made"):
        Store(tmp_path / "file" / "folder")


def test_an_old_sqlite_is_asked_nothing_that_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 31, 1))
    with statements() as sent, closing(Store(tmp_path)) as store:
        room = Classroom.create(store, "Old")
        answer(started(room, 8)[0])
        room.remove(room.join().id)
        solo.keep(store, new_match("mawc", ["Ada"]))
    assert sent and not [statement for statement in sent if "RETURNING" in statement]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_holds_what_it_can_and_says_what_it_cannot(postgres, encoding):
    server = postgres.new_database().partition("/postgres?")[0]
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    with closing(Store(f"{server}/{encoding.lower()}")) as store:
        room = Classroom.create(store, "Études")
        assert room.details().title == "Études"
        if encoding == "LATIN1":
            with pytest.raises(StoreError, match="should be created as UTF8"):
                Classroom.create(store, "项目")
        else:
            answer(started(room, 3, "snafu", 3)[0])
            assert Classroom.create(store, "项目").details().title == "项目"


def test_threads_wait_for_a_connection_and_none_needs_two(open_store, monkeypatch):
    monkeypatch.setattr("pmgames.classroom.store.CONNECTIONS", 1)
    store, inside, most = open_store(), [], []

    def hold():
        with store.reading():
            inside.append(1)
            time.sleep(0.01)
            most.append(len(inside))
            inside.pop()

    def lesson(room):
        answer(started(room, 4)[0])
        room.remove(room.join().id)
        room.pause()
        export.results(room)
        Referee(store).look()
        room.delete()

    rooms = [Classroom.create(store, "One connection") for _ in range(3)]
    assert together([hold] * 6 + [lambda room=room: lesson(room) for room in rooms]) == [None] * 9
    assert max(most) == 1


def test_writers_in_one_process_queue_and_never_find_sqlite_locked(tmp_path, monkeypatch):
    monkeypatch.setattr("pmgames.classroom.store.LOCK_SECONDS", 0)
    with closing(Store(tmp_path)) as store:
        tables = started(Classroom.create(store, "Busy"), 12, "mawc", 1)
        assert together([lambda table=table: answer(table) for table in tables]) == [None] * 12


def test_a_password_stays_out_of_messages(postgres):
    with pytest.raises(StoreError, match="does not exist") as refused:
        Store(postgres.new_database().replace("pmgames@", "stranger:hunter2@"))
    assert "hunter2" not in str(refused.value)


def test_deleting_a_class_leaves_nothing_of_it_and_spares_the_others(room, store, tmp_path):
    room.allow(own_names=True)
    room.join("Zebedee Quill")
    [table] = started(room, 1)
    play_until(table, lambda match: match.state.day > 2)
    other = Classroom.create(store, "Period 4")
    room.delete()
    with store.reading() as db:
        left = {t.name for t in schema.metadata.sorted_tables if db.scalar(select(func.count()).select_from(t))}
    assert left == {"pmgames_meta", "classes"}
    assert [found.id for found in Classroom.all(store)] == [other.id]
    assert not any(b"Zebedee" in path.read_bytes() for path in tmp_path.iterdir())
    with pytest.raises(Gone):
        table.catch_up()


def test_a_game_on_one_device_is_found_by_its_secret_only(store, open_store):
    match = new_match("float", ["Ada", Player("Bot", "miser"), "Bo"], seed=1)
    secret = solo.keep(store, match)
    table = play_until(solo.find(store, secret), lambda match: match.state.day > 3)
    again = solo.find(open_store(), secret).match
    assert (again.state, again.players) == (table.match.state, match.players)
    assert solo.find(store, secret[:-1]) is solo.find(store, "\x00") is None
    solo.delete_all(store)
    assert (solo.count(store), solo.find(store, secret)) == (0, None)
