"""What the toy game gets for nothing. `test_adding_a_game.py` runs these in a copy that has the game."""

import json
import pickle
import re
from urllib.request import urlopen

import pypdfium2
from msgspec.structs import replace
from typer.testing import CliRunner

from pmgames.classroom import Classroom, Store
from pmgames.cli import app
from pmgames.core import Match, Player
from pmgames.core.rewind import rewind
from pmgames.debrief.classes import compare
from pmgames.games import get_game, new_match, replay
from pmgames.tables import Source
from pmgames_widgets.pages.board.page import BoardPage
from pmgames_widgets.pages.projector.projector import Projector
from tests.browser.harness import Server
from tests.classroom.helpers import play_until, results, started
from tests.screens import Shown

GAME = get_game("overrun")
BOTS = [Player(f"Bot {seat}", "guesser") for seat in range(8)]


def test_a_route_and_a_card_on_the_front_page(tmp_path):
    server = Server(tmp_path)
    try:
        front, own = (urlopen(server.url + route).read().decode() for route in ("", "overrun"))
    finally:
        server.stop()
    card = re.search(r'href="overrun">(.*?)</a>', front, re.DOTALL)[1]
    assert "<circle" in card and "<h3>Overrun</h3>" in card and "finish in the fewest" in card
    assert "<title>Overrun" in own


def test_a_board_for_eight():
    page = Shown(BoardPage("overrun"))
    assert page.html.count("Name of player") == 2
    assert 'value="Player H"' in page.do("choose", players="8")
    html = page.do("start", players="8")
    assert len(set(re.findall(r"--seat: (#\w+)", html))) == 8 and ">H</text>" in html
    match = page.screen.match
    page.do("move", question=match.question(0), action={"do": "allow", "days": 2})
    assert match.state.allowed[0] == 2


def test_a_class_round_in_which_the_lowest_score_leads(tmp_path):
    store = Store(tmp_path)
    room = Classroom.create(store, "Toy")
    [table] = started(room, 7, "overrun", 8)
    match = play_until(table, lambda match: match.over).match
    days, rows = match.state.days, results(room)
    assert rows[7]["Player"] == "Bot H"
    assert [row["Result"] == "won" for row in rows] == [each == min(days) for each in days]
    html = Shown(Projector(), f"{room.details().projector_secret}/standings", store=store).html
    order = sorted(range(8), key=lambda seat: html.index(f">{rows[seat]['Player']}<"))
    assert [days[seat] for seat in order] == sorted(days)
    assert compare([match]).games[1][0][-1] == min(days)
    store.close()


def command(words):
    return json.loads(CliRunner().invoke(app, [*words.split(), "--json"], catch_exceptions=False).stdout)


def test_simulate_debrief_content_and_kit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("content export overrun mine.toml")
    days = command("simulate overrun --players 8 --games 1 --content mine.toml --record games")["days"]
    assert len(days) == 8
    assert command("debrief games/overrun-0-0001.json") == {"days": days}
    parts = command("print overrun")["parts"]
    [page] = [part["first_page"] for part in parts if part["title"] == "Tokens"]
    kit = pypdfium2.PdfDocument(tmp_path / "overrun-kit.pdf")
    assert re.search(r"\bH\s+Player H", kit[page - 1].get_textpage().get_text_bounded())
    kit.close()


def test_an_old_record_replays_under_its_own_rules_and_keeps_their_number(tmp_path):
    old, new = Match(GAME.under(1), BOTS, seed=3).play_bots(), new_match("overrun", BOTS, seed=3).play_bots()
    assert old.steps == new.steps and sum(old.state.days) > sum(new.state.days)
    file = Source("old.json", replace(new.record(), rules_version=1).to_json())
    for match in (replay(file), pickle.loads(pickle.dumps(replay(file))), rewind(replay(file), 3).play_bots()):
        assert (match.state, match.record().rules_version) == (old.state, 1)

    store = Store(tmp_path)
    page = Shown(BoardPage("overrun"), store=store)
    page.screen.do_open(file)
    page.tick()
    reloaded = Shown(BoardPage("overrun"), page.address, store=store).screen.match
    assert (reloaded.state, reloaded.record().rules_version) == (old.state, 1)
    store.close()
