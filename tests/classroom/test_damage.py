"""One damaged row stops one table, and nothing else."""

import io
import json
import zipfile

import pytest
from sqlalchemy import delete, select, text, update

from pmgames.classroom import Classroom, Store, export, solo
from pmgames.classroom.referee import Referee
from pmgames.classroom.schema import moves, openings, rounds, tables
from pmgames.classroom.table import StoredTable
from pmgames.core import IllegalMove
from pmgames.errors import InputError
from pmgames.games import new_match, replay
from pmgames.tables import Source
from tests.classroom.helpers import answer, current_tables, people, results, started, statements


def six_moves(table):
    """Play them, and return the steps of the first three."""
    steps = []
    for _ in range(6):
        answer(table)
        steps.append(table.match.steps)
    return steps[2]


def fourth_move(table):
    return (moves.c.table_id == table.id) & (moves.c.number == 4)


def spoil(table, change):
    """Change a table's fourth move, and return what it was."""
    with table.store.writing() as db:
        stored = db.scalar(select(moves.c.steps).where(fourth_move(table)))
        spoilt = change(stored)
        db.execute((delete(moves) if spoilt is None else update(moves).values(steps=spoilt)).where(fourth_move(table)))
    return stored


def exported(room):
    with zipfile.ZipFile(io.BytesIO(export.records(room))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


SPOILT = {
    "cut short": lambda stored: stored[:-9],
    "missing": lambda stored: None,
    "empty": lambda stored: "[]",
    "not a move": lambda stored: '[{"seat": 0, "action": {"do": "fly"}}]',
    "good at first": lambda stored: json.dumps([*json.loads(stored), {"chance": 99}]),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_table_stands_at_its_last_good_move_and_its_class_goes_on(room, how):
    bad, good = started(room, 6, size=3)
    sound = six_moves(bad)
    spoil(bad, SPOILT[how])
    assert [(table.damaged, table.number) for table in room.tables()] == [(True, 1), (False, 2)]
    with pytest.raises(IllegalMove, match="damaged, so it cannot go on"):
        answer(bad)  # from a page that had read the move before it was damaged
    assert bad.match.steps == sound
    answer(good)
    assert [row["Result"] for row in results(room)] == ["damaged"] * 3 + ["unfinished"] * 3
    assert replay(Source("a.json", exported(room)["round-1-table-01-float-damaged.json"])).steps == sound
    room.delete()
    assert Classroom.all(room.store) == []


def test_bytes_that_are_not_text_are_damage_too(tmp_path):
    [table] = started(Classroom.create(Store(tmp_path), "Bytes"), 3, size=3)
    sound = six_moves(table)
    spoil(table, lambda stored: text("CAST(x'5bff80' AS TEXT)"))
    again = StoredTable(table.store, table.id)
    assert (again.damaged, again.match.steps) == (True, sound)
    table.store.close()


def test_a_move_that_is_put_back_lets_the_game_go_on(room):
    [table] = started(room, 3, size=3)
    six_moves(table)
    whole, stored = table.match.steps, spoil(table, SPOILT["empty"])
    assert room.tables()[0].damaged and table.catch_up() and table.damaged
    spoil(table, lambda _: stored)
    assert not room.tables()[0].damaged
    assert table.catch_up() and table.match.steps == whole
    answer(table)


@pytest.mark.parametrize("record", ["", '{"game": "float"}', None])
def test_a_lost_opening_stops_only_its_own_table(room, store, clock, caplog, record):
    bad, good = started(room, 4, size=3)
    room.set_turn_timer(10)
    with store.writing() as db:
        change = delete(openings) if record is None else update(openings).values(record=record)
        db.execute(change.where(openings.c.table_id == bad.id))
    clock(11)
    Referee(store).look()
    assert good.catch_up() and any(step.action for step in good.match.steps)
    clock(11)
    room.pause()
    room.pause(False)
    assert bad.catch_up() and bad.damaged and not caplog.records
    assert room.join().id in people(good)
    assert {(row["Result"], row["Capital ($)"]) for row in results(room)[:3]} == {("damaged", "")}
    assert list(exported(room)) == ["round-1-table-01-float-damaged.txt", "round-1-table-02-float.json"]
    assert not any(table.damaged for table in started(room, 0, size=3))


def test_the_referee_does_not_keep_returning_to_a_damaged_table(room, store, clock):
    [table] = started(room, 3, size=3)
    six_moves(table)
    spoil(table, SPOILT["empty"])
    room.set_turn_timer(5)
    clock(6)
    Referee(store).look()
    clock(6)
    with statements() as sent:
        Referee(store).look()
    assert sent and not any("moves" in statement for statement in sent)


def test_damaged_clocks_are_worked_out_again(room, store, clock):
    [table] = started(room, 3, size=3)
    with store.writing() as db:
        db.execute(update(tables).values(asked={"not": "a list"}))
    room.set_turn_timer(10)
    Referee(store).look()
    assert current_tables(room)[0].seconds_left(table.match.waiting_for[0], 10) == 10


def test_a_latecomer_is_told_when_the_rounds_cards_are_damaged(room, store):
    [table] = started(room, 1, "mawc", 1)
    with store.writing() as db:
        db.execute(update(rounds).values(content={"game": "mawc"}))
    with pytest.raises(InputError, match="cards are damaged"):
        room.join()
    answer(table)


def test_a_damaged_game_on_one_device_says_so(store):
    secret = solo.keep(store, new_match("mawc", ["Ada"]))
    with store.writing() as db:
        db.execute(update(openings).values(record="{"))
    with pytest.raises(InputError, match="damaged, and cannot be opened"):
        solo.find(store, secret)
