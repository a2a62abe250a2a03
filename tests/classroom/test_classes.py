"""Joining, seating, and what a teacher can do."""

import csv
import io
import time
import zipfile
from collections import Counter

import pytest
from openpyxl import load_workbook

from pmgames.classroom import Classroom, codes, export, seating
from pmgames.classroom.classes import MOST_STUDENTS, find_student, mark_seen
from pmgames.classroom.referee import KEPT_SECONDS, Referee
from pmgames.core import IllegalMove
from pmgames.errors import InputError
from pmgames.games import replay
from pmgames.tables import Source, csv_bytes, xlsx_bytes
from tests.classroom.helpers import answer, current_tables, play_until, started, stored_steps


@pytest.fixture
def clock(monkeypatch):
    """`clock(30)` lets thirty seconds pass."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def people(table):
    table.catch_up()
    return [sitter.student_id for sitter in table.sitters]


@pytest.mark.parametrize("size", range(1, 7))
def test_any_head_count_splits_into_few_and_even_tables(size):
    for heads in range(1, 37):
        groups = seating.split(range(heads), size)
        assert [person for group in groups for person in group] == list(range(heads))
        assert len(groups) == -(-heads // size)
        assert max(map(len, groups)) <= min(size, min(map(len, groups)) + 1)


def test_thirty_six_students_get_their_own_names_secrets_and_seats(room):
    tables = started(room, 36, size=5)
    students = room.students()
    assert len({s.name.split()[1] for s in students}) == len({s.secret for s in students}) == 36
    assert Counter(sum(sitter.bot is not None for sitter in table.sitters) for table in tables) == {0: 4, 1: 4}
    assert sorted(filter(None, (p for table in tables for p in people(table)))) == [s.id for s in students]


def test_codes_are_found_however_they_are_typed(room, store):
    code, student = room.details().code, room.join()
    assert Classroom.find(store, f" {code[:2].lower()} -{code[2:]}\n").id == room.id
    assert find_student(store, codes.spaced(student.secret).lower()) == student
    assert Classroom.find(store, "AAAAA") is find_student(store, "") is Classroom.for_projector(store, code) is None


def test_wrong_codes_slow_a_page_down_and_many_slow_every_page(store, monkeypatch):
    waits = []
    monkeypatch.setattr(codes.time, "sleep", waits.append)
    guesser = codes.Brake(store)
    for _ in range(codes.WRONG_A_MINUTE):
        guesser.wait()
        guesser.wrong()
    codes.Brake(store).wait()
    assert waits[:7] == [0, 0.5, 1, 2, 4, 8, 8]
    assert waits[-1] == codes.CROWDED_SECONDS


def test_names_are_typed_only_if_allowed_and_never_take_a_seat(room):
    with pytest.raises(InputError, match="made-up names only"):
        room.join("Sam")
    room.allow(own_names=True)
    assert [room.join(name).name for name in ("Sam", "sam", "Bot A")] == ["Sam", "sam (2)", "Bot A (2)"]
    assert room.join(offered_name="Sam").name != "Sam"


def test_a_closed_or_full_class_says_so(room):
    room.allow(joining=False)
    with pytest.raises(InputError, match="closed to newcomers"):
        room.join()
    room.allow(joining=True)
    with pytest.raises(InputError, match="full"):
        for _ in range(MOST_STUDENTS + 1):
            room.join()
    assert len(room.students()) == MOST_STUDENTS


def test_a_latecomer_takes_a_bots_seat_but_never_a_leavers(room):
    [table] = started(room, 3)
    play_until(table, lambda match: match.state.day > 2)
    before = table.match.steps
    room.stand_in(people(table)[0])
    late, later = room.join(), room.join()
    assert (people(table)[3], table.match.players[3].name, table.match.steps) == (late.id, late.name, before)
    assert people(current_tables(room)[1]) == [later.id, None, None, None]


def test_same_dice_reach_every_table_and_a_latecomers(room):
    started(room, 6, size=3, same_dice=True)
    room.join()
    first, second, late = (table.match.steps for table in current_tables(room))
    assert first == second == late
    assert len({table.match.seed for table in started(room, 0, size=3)}) == 3


def test_a_game_that_cannot_start_changes_nothing(room):
    with pytest.raises(InputError, match="Nobody has joined"):
        room.start("float", 4)
    room.join()
    with pytest.raises(InputError, match="3 to 6 players"):
        room.start("float", 7)
    room.start("float", 4, after_round=0)
    with pytest.raises(InputError, match="already been started"):
        room.start("float", 4, after_round=0)
    assert room.details().round == 1


def test_moving_swaps_with_a_student_or_a_bot(room):
    one, two = started(room, 4, size=3)
    (a, b, _), (c, d, _) = people(one), people(two)
    room.move(a, 2, 0)
    room.move(b, 2, 2)
    assert (people(one), people(two)) == ([c, None, None], [a, d, b])
    assert [sitter.bot for sitter in one.sitters] == [None, "trader", "trader"]


def test_pause_stops_people_bots_and_clocks(room, store, clock):
    [table] = started(room, 4)
    room.set_turn_timer(10)
    room.pause()
    with pytest.raises(IllegalMove, match="paused"):
        answer(table)
    clock(4)
    room.stand_in(people(table)[table.match.waiting_for[0]])
    for _ in range(5):
        clock(3)
        Referee(store).look()
    assert stored_steps(table) == table.match.steps
    room.pause(False)
    clock(1)
    Referee(store).look()
    assert len(stored_steps(table)) > len(table.match.steps)


def bot_moves(room):
    header, *rows = export.results(room)
    return sum(row[header.index("Moves by a bot")] for row in rows)


def test_when_time_runs_out_a_bot_makes_that_one_move_whoever_notices(room, store, open_store, clock):
    [table] = started(room, 4)
    room.set_turn_timer(20)
    referees, made = [Referee(store), Referee(open_store())], []
    for seconds in (1, 18, 2, 1):
        clock(seconds)
        for referee in referees:
            referee.look()
        made.append(bot_moves(room))
    assert made == [0, 0, 1, 1]
    table.catch_up()
    assert not any(sitter.bot for sitter in table.sitters)
    assert table.seconds_left(table.match.waiting_for[0], 20) == 19


def test_nobody_runs_out_of_time_while_the_server_is_off_or_the_room_is_empty(room, store, clock):
    started(room, 4)
    room.set_turn_timer(10)
    referee = Referee(store)
    clock(3600)
    for _ in range(20):
        referee.look()
        clock(3)
    assert bot_moves(room) == 0
    clock(3600)
    mark_seen(store, room.students()[0])
    referee.look()
    assert bot_moves(room) == 0
    clock(11)
    referee.look()
    assert bot_moves(room) == 1


def test_the_referee_lets_go_of_a_table_and_takes_it_up_again(room, store, clock):
    [table] = started(room, 1)
    referee = Referee(store)
    room.stand_in(room.students()[0].id)
    room.pause(True)
    clock(2)
    referee.look()
    assert list(referee._tables) == [table.id]
    clock(KEPT_SECONDS + 1)
    referee.look()
    assert not referee._tables
    room.pause(False)
    clock(2)
    referee.look()
    assert list(referee._tables) == [table.id]


def test_a_bot_stands_in_for_a_team_lead_and_hands_back(room, store, clock):
    [table] = started(room, 3, "snafu", 3)
    play_until(table, lambda match: match.state.stage == "judge")
    lead = table.match.waiting_for[0]
    room.stand_in(people(table)[lead])
    with pytest.raises(IllegalMove, match="A bot is playing"):
        answer(table)
    clock(1)
    Referee(store).look()
    room.stand_in(people(table)[lead], bot=False)
    assert table.catch_up()
    assert table.match.state.stage != "judge"
    assert table.sitters[lead].bot is None


def test_a_removed_student_loses_their_seat_and_their_name_goes(room, store):
    started(room, 4)
    [table] = started(room, 0)
    student = room.students()[1]
    room.remove(student.id)
    assert find_student(store, student.secret) is None
    assert (people(table)[1], table.sitters[1].bot) == (None, "trader")
    assert student.name not in str(export.results(room))


def test_a_rematch_inherits_nothing_but_the_people(room):
    old, other = started(room, 6, size=3)
    play_until(old, lambda match: match.state.day > 3)
    room.move(people(old)[0], 2, 0)
    room.stand_in(people(old)[1])
    room.pause()
    new = started(room, 0, size=3)
    assert [people(table) for table in new] == [people(old), people(other)]
    assert new[0].match.seed != old.match.seed
    assert not room.details().paused
    assert not any(step.action for step in new[0].match.steps) and not any(s.bot for s in new[0].sitters)
    with pytest.raises(IllegalMove, match="replaced"):
        answer(old)


def test_exports_hold_every_round_and_names_stay_text(room):
    room.allow(own_names=True)
    room.join("=1+1")
    [table] = started(room, 0, size=3, settings={"length": "short"})
    play_until(table, lambda match: match.over)
    started(room, 0, "mawc", 1)
    rows = export.results(room)
    as_csv = list(csv.DictReader(io.StringIO(csv_bytes(rows).decode("utf-8-sig"))))
    assert [(row["Round"], row["Kind"]) for row in as_csv] == [
        ("1", "student"),
        ("1", "bot"),
        ("1", "bot"),
        ("2", "student"),
    ]
    assert as_csv[0]["Player"] == "'=1+1"
    assert [int(row["Capital ($)"]) for row in as_csv[:3]] == [
        company.capital for company in table.match.state.companies
    ]
    assert [seat for seat in range(3) if as_csv[seat]["Result"] == "won"] == list(table.match.winners)
    cell = load_workbook(io.BytesIO(xlsx_bytes({"Results": rows}))).active["E2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    with zipfile.ZipFile(io.BytesIO(export.records(room))) as archive:
        first, second = (replay(Source(name, archive.read(name))) for name in archive.namelist())
    assert (first.state, first.players[0].name, second.game.name) == (table.match.state, "=1+1", "mawc")
