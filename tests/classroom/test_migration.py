"""The first release's store comes up to date, on either database."""

import json
import shutil
from collections import Counter

import pytest
from sqlalchemy import MetaData, create_engine, func, insert, inspect, select

from pmgames.classroom import Classroom, Store, schema
from tests.classroom.helpers import play_until, results
from tests.conftest import ROOT

RELEASED = ROOT / "tests" / "released" / "1"


@pytest.fixture
def old_moves(where, tmp_path):
    """Puts that store at `where`, and returns its moves."""
    source, old = create_engine(f"sqlite:///{shutil.copy(RELEASED / 'pmgames.sqlite', tmp_path)}"), MetaData()
    old.reflect(source)
    with source.connect() as db:
        rows = {table: [row._asdict() for row in db.execute(select(table))] for table in old.sorted_tables}
    source.dispose()
    if where != tmp_path:
        for column in (column for table in rows for column in table.columns):
            column.type = column.type.as_generic()
        target = create_engine(where.replace("postgresql:", "postgresql+psycopg:"))
        with target.begin() as db:
            old.create_all(db)
            for table in filter(rows.get, rows):
                db.execute(insert(table), rows[table])
                if "id" in table.c:
                    db.execute(select(func.setval(f"{table.name}_id_seq", func.max(table.c.id))))
        target.dispose()
    return rows[old.tables["moves"]]


def shape(store):
    with store.reading() as db:
        found = inspect(db)
        return {
            table: (
                [(each["name"], str(each["type"]), each["nullable"]) for each in found.get_columns(table)],
                sorted(each["column_names"] for each in found.get_indexes(table)),
                sorted((each["constrained_columns"], each["referred_table"]) for each in found.get_foreign_keys(table)),
            )
            for table in found.get_table_names()
        }


def test_it_ends_in_the_shape_of_a_new_store(old_moves, open_store, tmp_path, where, request):
    new = Store(tmp_path / "new" if where == tmp_path else request.getfixturevalue("postgres").new_database())
    assert shape(open_store()) == shape(new)
    new.close()


def test_its_games_and_counts_of_moves_are_as_they_were_and_the_class_goes_on(old_moves, open_store):
    expected = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))["store"]
    room = Classroom.find(open_store(), expected["code"])
    tables = room.tables()
    assert [table.match.standings() for table in tables] == [facts["standings"] for facts in expected["tables"]]
    made = Counter((move["table_id"], move["seat"], move["by_bot"]) for move in old_moves)
    seats = [(table.id, seat) for table in tables for seat in range(len(table.occupants))]
    assert [(row["Own moves"], row["Moves by a bot"]) for row in results(room)] == [
        (made[*seat, False], made[*seat, True]) for seat in seats
    ]
    assert play_until(tables[-1], lambda match: match.over).match.over
    leaver = room.students()[0]
    room.remove(leaver.id)
    with room.store.reading() as db:
        movers = set(db.scalars(select(schema.moves.c.student_id)))
    assert movers - {None} and leaver.id not in movers
    room.start("float", 4)
    assert room.place_of(room.join().id)
