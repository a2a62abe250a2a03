"""What the board and the class pages keep through a reload, and what they are told."""

import re

import msgspec
import pytest

from pmgames.classroom import Classroom, Store, brake
from pmgames.core.content import export_content
from pmgames.games import get_game
from pmgames.tables import Source
from pmgames_widgets.pages.board.page import BoardPage
from pmgames_widgets.pages.console.console import Console
from pmgames_widgets.pages.projector.projector import Projector
from pmgames_widgets.pages.seat.student import StudentPage
from pmgames_widgets.screen.site import Site
from tests.browser.harness import wait_until
from tests.classroom.helpers import answer, started
from tests.screens import Shown


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def reloaded(board, store):
    return Shown(BoardPage("float"), board.address, board.memory, store)


def test_a_reload_keeps_the_way_back_to_the_original_and_the_form_for_a_new_game(store):
    board = Shown(BoardPage("float"), store=store)
    cards = export_content(get_game("float"), "printed", ".toml").replace(b"Mobilize", b"Tea break")
    board.do("load_content", file=Source("mine.toml", cards))
    board.do("choose", players="3", length="full")
    board.do("start", name_0="Ada", name_1="Bo", bot_1="", bot_2="miser")
    match = board.screen.match
    for _ in range(6):
        board.do("skip")
        match = board.screen.match
        seat = match.waiting_for[0]
        board.do("move", question=match.question(seat), action=msgspec.to_builtins(match.bot_action(seat)))
    original = board.screen.match.record()
    for handler, arguments in (("review", {}), ("step_to", {"value": 1}), ("play_on", {})):
        board.do(handler, **arguments)

    board = reloaded(board, store)
    assert board.screen.match.record() != original and "Back to the original" in board.html
    board.do("original")
    board = reloaded(board, store)
    assert board.screen.match.record() == original and "Back to the original" not in board.html

    assert len(re.findall("data-confirm=.Your game is not finished", board.do("setup", show=True))) == 2
    board = reloaded(board, store)
    board.do("start")
    fresh = board.screen.match.record()
    assert (fresh.players, fresh.settings, fresh.content) == (original.players, original.settings, original.content)
    assert fresh.seed != original.seed and "Tea break" in str(fresh.content)


def test_the_teachers_choice_of_address_reaches_the_projector_and_the_seats(store):
    vpn, wifi = "http://vpn.test:8866/", "http://wifi.test:8866/"
    site, room = Site(lambda: store, addresses=[vpn, wifi]), Classroom.create(store, "Period 3")
    console = Shown(Console(), store.teacher_secret, site=site)
    assert f"<b>{vpn}join" in console.do("open", class_id=room.id)
    assert f"<b>{wifi}join" in console.do("address", value=wifi)
    wall = Shown(Projector(), room.details().projector_secret, site=site).html
    seat = Shown(StudentPage(), room.join().secret, site=site).do("seat", show=True)
    assert all(f"{wifi}join" in html and vpn not in html for html in (wall, seat))
    assert "other.test" not in console.do("address", value="http://other.test/")


def test_a_closed_class_says_so_before_it_offers_a_name(store):
    room = Classroom.create(store, "Period 3")
    room.allow(joining=False)
    page = Shown(StudentPage(), room.details().code, store=store)
    assert "closed to newcomers" in page.problem and "You will play as" not in page.html


def test_after_a_wrong_code_a_page_waits_however_fast_it_taps(store, monkeypatch):
    code, page = Classroom.create(store, "Period 3").details().code, Shown(StudentPage(), store=store)
    wrong = "B" * 5 if code != "B" * 5 else "C" * 5
    assert "Nothing here has the code" in page.handle("enter", code=wrong)
    for tried in (wrong, wrong, code):
        assert "Checking…" in page.do("enter", code=tried)
    wait_until(lambda: "You will play as" in page.tick(), "the brake")
    assert [brake.seconds_before_next_try(store, tries) for tries in (0, 1, 3, 50)] == [0, 0.5, 2, 8]
    monkeypatch.setattr(brake, "WRONG_A_MINUTE", 1)
    assert brake.seconds_before_next_try(store, 0) == 3


def test_a_students_page_is_not_sent_the_teachers_link_from_the_same_browser():
    assert not "teacher".startswith(tuple(Shown(StudentPage()).session.remembers))


@pytest.mark.parametrize("damage", ["UPDATE moves SET steps = '['", "UPDATE openings SET record = '{'"])
def test_a_student_at_a_damaged_table_is_told_before_they_tap(store, damage):
    room = Classroom.create(store, "Period 3")
    [table] = started(room, 3, size=3)
    answer(table)
    with store.writing() as db:
        db.exec_driver_sql(damage)
    page = Shown(StudentPage(), room.students()[0].secret, store=store)
    assert re.search("damaged.*Tell the teacher", page.html) and (
        "inert" in page.html or 'data-do="move' not in page.html
    )
