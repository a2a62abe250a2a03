"""What the pages do with a debrief, on a real store but without a browser."""

import subprocess
import sys

import msgspec
import pytest

from pmgames.classroom import Classroom, Store
from pmgames.classroom.table import StoredTable
from pmgames.core import Player
from pmgames.games import new_match
from pmgames_widgets import Board, served
from pmgames_widgets.pages.projector.projector import HANDS_HIDDEN, Projector
from pmgames_widgets.pages.seat.student import StudentPage
from pmgames_widgets.screen.work import FAILED, Work
from tests.browser.harness import wait_until
from tests.debrief.playing import finish


@pytest.fixture
def room(tmp_path, monkeypatch):
    told = served.Served(str(tmp_path), str(tmp_path), "http://127.0.0.1/", False, str(tmp_path / "status"))
    monkeypatch.setenv(served.VARIABLE, msgspec.json.encode(told).decode())
    served.store.cache_clear()
    room = Classroom.create(Store(tmp_path), "Period 3")
    for _ in range(6):
        room.join()
    yield room
    served.store.cache_clear()


def do(screen, name, **arguments):
    assert screen.handle(name, arguments) == ""


def projector(room, address=""):
    screen = Projector()
    screen.arrived(f"{room.details().projector_secret}/{address}", {})
    screen.refresh()
    return screen


def records(room):
    return [table.match.record() for table in room.tables()]


def test_a_student_gets_the_replays_but_neither_the_seed_nor_a_way_to_step_back(room):
    room.start("float", 3, settings={"length": "short"}, same_dice=True)
    table = room.tables()[0]
    page = StudentPage()
    page.arrived(room.students()[0].secret, {})
    do(page, "what_if")
    assert "Replay the same dice" not in page.html and "On the same dice" not in page.html
    finish(table)
    room.pause()
    page.tick()
    page.refresh()
    do(page, "what_if")
    wait_until(lambda: "On the same dice" in page.html, "the replays")
    assert str(table.match.seed) not in repr(page.get_state()) and "inert" not in page.html
    for handler in ("review", "step", "play_on", "save"):
        assert page.handle(handler, {}) == "This page cannot do that."


def test_the_projector_plays_on_with_new_dice_until_the_class_is_done_with_them(room):
    room.start("float", 3, settings={"length": "short"}, same_dice=True)
    first, second = room.tables()
    finish(first)
    screen = projector(room, "1")
    for dice_in_play in (True, False):
        before = records(room)
        do(screen, "review")
        do(screen, "step_to", value=5)
        do(screen, "play_on")
        match = screen.table.match
        assert (match.seed != first.match.seed) == dice_in_play and screen.table.seats == match.waiting_for
        seat = match.waiting_for[0]
        do(screen, "move", question=match.question(seat), action=msgspec.to_builtins(match.bot_action(seat)))
        do(screen, "skip")
        assert records(room) == before
        do(screen, "stop_playing")
        assert "Move 5 of" in screen.html
        do(screen, "close_review")
        finish(second)
        screen.watch.look()


def test_hidden_hands_stay_hidden_until_their_game_has_finished(room):
    room.start("snafu", 6, settings={"length": "short"})
    screen = projector(room, "1")
    table = room.tables()[0]
    finish(table, moves=2)
    screen.watch.look()
    do(screen, "review")
    held = [card.text for seat in range(6) for card in table.match.view(seat).hand if len(card.text) > 20]
    assert held and not any(text[1:20] in screen.html for text in held)
    assert screen.handle("play_on", {}) == HANDS_HIDDEN and screen.table is None
    finish(table)
    screen.watch.look()
    do(screen, "review")
    do(screen, "step_to", value=2)
    do(screen, "play_on")
    assert screen.table is not None


def test_the_debrief_page_names_nobody_follows_rounds_and_offers_an_update(room):
    room.start("float", 3, settings={"length": "short"})
    finish(room.tables()[0])
    room.start("snafu", 3, settings={"length": "short"})
    screen = projector(room, "debrief")
    wait_until(lambda: "finished: 0 of 2" in screen.html, "round 2")
    assert "Update with" not in screen.html
    finish(StoredTable(room.store, next(iter(room.table_ids(2)))))
    screen.watch.look()
    screen.refresh()
    assert "Update with" in screen.html
    shown = []
    for number, words in ((2, "project review"), (1, "Days against float traded")):
        do(screen, "round", value=number)
        wait_until(lambda words=words: "finished: 1 of 2" in screen.html and words in screen.html, "the comparison")
        shown.append(screen.html)
        for game in (1, 2):
            do(screen, "look", game=game, move=10**6)
            shown.append(screen.html)
            assert "Table " not in screen.html
            do(screen, "close_review")
    assert not any(student.name in html for html in shown for student in room.students())
    assert screen.handle("round", {"value": 3}) == "This class has played no such round."


@pytest.mark.parametrize(
    ("name", "bot", "seats"), [("float", "miser", 3), ("mawc", "thrifty", 1), ("snafu", "deadpan", 3)]
)
def test_a_board_plays_on_in_a_new_game_and_goes_back_to_the_original(name, bot, seats):
    match = new_match(name, [Player("Bot", bot)] * seats, seed=2).play_bots()
    record, board = match.record(), Board(match)
    do(board, "review")
    for move in (-5, *range(1, 12), 3):
        do(board, "step_to", value=move)
    do(board, "step", by=-1)
    assert "Move 2 of" in board.html
    do(board, "play_on")
    assert board.table.seats == board.match.waiting_for != () and match.record() == record
    do(board, "original")
    assert board.match is match


def test_work_that_fails_says_so(caplog):
    changes = []
    work = Work(lambda progress: 1 / 0, lambda: changes.append(1))
    wait_until(lambda: changes, "the work")
    assert work.problem == FAILED and "ZeroDivisionError" in caplog.text


def test_an_end_screen_loads_no_heavy_library():
    code = """
import sys, time
from pmgames.core import Player
from pmgames.games import new_match
from pmgames_widgets import Board
board = Board(new_match("float", [Player("Bot", "trader")] * 3, settings={"length": "short"}).play_bots())
board.handle("what_if", {})
while "On the same dice" not in board.html:
    time.sleep(0.05)
print([name for name in ("numpy", "scipy", "networkx", "plotly", "openpyxl") if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout == "[]\n"
