"""The printed sample rounds, move for move. Mary is seat 0; the print leaves the others' moves open."""

from pmgames.games.float_game import TakeDollars
from tests.games.float_game.tabletop import CALM, Tabletop

MARY = 0


def test_the_sample_rounds():
    table = Tabletop(calm_days=False)
    table.luck("Mobilize", MARY, "Pile, Sheet, Lagging", 1, "Form Footing", 2, "Excavate", MARY)
    table.luck("Survey", 1, "Concrete Footing", 2)

    # Day 1
    assert (table.state.turn, table.luck(4)["Mobilize"].days_left) == (MARY, 2)
    table.luck("Mild Delay").do(TakeDollars())
    assert (table.capital[MARY], table["Mobilize"].days_left) == (9, 2)
    table.walk("254", dots=3)
    assert (table["Mobilize"].done, table["Mobilize"].days_left, table.token(MARY)) == (set("254"), 1, "4")
    table.luck(6).calm_turn("")

    # Day 2
    assert (table.state.day, table.state.turn) == (2, MARY)
    table.luck(CALM).walk("31346", dots=5)
    assert table["Mobilize"].finished
    assert (table["Mobilize"].days_left, table.token(MARY), table.capital[MARY]) == (0, "storage", 9)
    table.luck("Early Complete").walk("")

    # On day 3 Mary waits, while the other sequence I card reaches zones 3 and 5 without touching zone 4.
    assert (table.state.day, table.state.turn) == (3, 1)
    table.calm_turn("131S25")
    table.luck(6, "Early Complete").walk("")

    # Day 4
    assert (table.state.day, table.state.turn) == (4, MARY)
    assert table.luck(6)["Excavate"].days_left == 3
    table.luck(CALM).walk("434", dots=3)
    assert (table["Excavate"].done, table["Excavate"].days_left, table.token(MARY)) == ({"3"}, 2, "4")
