"""How the party game's bots play."""

from random import Random

from msgspec.structs import replace

from pmgames.games.snafu import GAME, Cancel, Choose, Pass, PlayOn, simulate
from tests.games.snafu.table import Table


def test_the_short_board_is_short_and_bots_always_finish_with_no_seat_much_favoured():
    short = simulate(players=4, length="short", games=100, seed=1)
    assert sum(short.wins) == 100
    assert 13 <= min(short.wins) <= max(short.wins) <= 37
    assert 11 < short.mean_turns < 16 < simulate(players=4, games=5).mean_turns


def test_bots_play_trouble_on_the_leading_rival_and_cancel_their_own():
    table = Table(teams="pairs")
    table.put(0, "Launch")
    table.put(1, "Build")
    card = table.give(0, "Forgot to Save")
    for seat, name in ((2, "Wrong Form"), (3, "Legal Says No")):
        table.give(seat, name)
    table.win(1)
    assert table.bot_action(0) in (PlayOn(card, 1), PlayOn(card, 3))
    table.act(0, PlayOn(card, 1))
    assert (table.bot_action(2), table.bot_action(3)) == (Pass(), Cancel(card))


def test_buzzword_picks_the_jargon():
    table = Table()
    table.answer_all()
    view = replace(table.view(0), answers=(("vibes",), ("scope creep",), ("gravity",)))
    assert GAME.bots["buzzword"](view, table.legal(0), Random(0)) == Choose(1)
