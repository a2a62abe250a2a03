"""The rulings on Stuff Happens: its window, Cancels, and what each card does."""

import pytest

from pmgames.core import IllegalMove
from pmgames.games.snafu import Answer, Cancel, PlayOn, Refresh, StayOut
from tests.games.snafu.table import Table


def test_stuff_is_played_in_one_window_and_read_clockwise_from_the_team_leads_left():
    table = Table(lead=1)
    cards = [table.give(seat, name) for seat, name in enumerate(["Pivot!", "Brainstorm", "Budget Cut", "Sunk Cost"])]
    table.give(0, "Reorganisation")
    table.win()
    table.window({seat: PlayOn(card, (seat + 1) % 4) for seat, card in enumerate(cards)})
    assert [happened["seat"] for happened in table.facts("happened")] == [2, 3, 0, 1]
    assert table.state.turn == 2  # Ada's second card is no Cancel, so it waits


def test_nobody_is_asked_who_has_nothing_to_play():
    table = Table()
    card = table.give(0, "Pivot!")
    table.give(0, "Wrong Form")
    table.give(1, "Legal Says No")
    table.give(2, "Brainstorm")
    table.win()
    assert table.waiting_for == (0, 2)  # Ben's Cancel has no resident card to go on
    table.window({0: PlayOn(card, 3)})
    assert table.waiting_for == (1,)  # Ada is not asked to cancel her own card


def sent_back(*cancels):
    """Ada has played a setback on Cy, who stands at Scope. These seats hold a Cancel each."""
    table = Table()
    table.put(2, "Scope")
    card = table.give(0, "Forgot to Save")
    for seat, name in zip(cancels, ["Wrong Form", "Legal Says No", "Went to Spam", "Out of Scope"], strict=False):
        table.give(seat, name)
    table.win(1)
    table.window({0: PlayOn(card, 2)})
    return table


def cancel(table, *seats):
    table.window({seat: table.legal(seat)[-1] for seat in seats})


def test_a_cancel_may_be_a_players_first_card_of_a_turn():
    table = sent_back(2)
    cancel(table, 2)
    assert (table.where(2), len(table.state.piles.stuff.discards)) == ("Scope", 2)


def test_a_cancel_may_be_a_players_second_card_and_may_cancel_a_cancel():
    table = sent_back(2, 0)
    cancel(table, 2)
    cancel(table, 0)
    assert (table.where(2), len(table.state.piles.stuff.discards)) == ("Charter", 3)


def test_nobody_plays_a_third_card_in_a_turn():
    table = sent_back(2, 0, 2, 0)
    for seat in (2, 0, 2):
        cancel(table, seat)
    assert (table.where(2), table.state.turn, table.view().seats[0].cancels) == ("Scope", 2, 1)


def test_of_cancels_offered_together_only_one_is_spent():
    table = sent_back(1, 2, 3)
    cancel(table, 1, 2, 3)
    assert [seat.cancels for seat in table.view().seats] == [0, 1, 0, 1]
    table.window()
    assert table.where(2) == "Scope"


def test_a_player_who_stays_out_is_asked_again_only_about_their_own_cards():
    table = Table(5)
    cards = {seat: table.give(seat, name) for seat, name in [(0, "Pivot!"), (1, "Brainstorm"), (2, "Sunk Cost")]}
    table.give(4, "Wrong Form")
    table.win()
    table.window({0: PlayOn(cards[0], 1), 1: PlayOn(cards[1], 2), 2: PlayOn(cards[2], 4)})
    table.act(4, StayOut())
    assert (table.waiting_for, table.view().queue[0].target) == ((4,), 4)


@pytest.mark.parametrize(("countered", "left"), [(False, []), (True, ["Waiting for Sign-Off"])])
def test_a_resident_card_can_be_cancelled_and_stays_if_that_cancel_is(countered, left):
    table = Table()
    resident = table.give(2, "Waiting for Sign-Off", to="residents")
    table.give(2, "Wrong Form")
    table.give(3, "Legal Says No")
    table.win(1)
    table.window({2: Cancel(resident)})
    cancel(table, *[3] * countered)
    assert table.residents(2) == left
    assert len(table.state.piles.stuff.discards) == 2


def test_two_cancels_on_one_resident_card_remove_it_once():
    table = Table()
    resident = table.give(2, "Budget Cut", to="residents")
    table.give(2, "Wrong Form")
    table.give(3, "Legal Says No")
    table.win(1)
    table.window({2: Cancel(resident), 3: Cancel(resident)})
    assert [happened["outcome"] for happened in table.facts("happened")] == ["removed", "nothing"]
    assert table.state.piles.stuff.discards.count(resident) == 1


def played_on_di(name, **setup):
    """Di gets a card at the end of the first turn, and answers in the next two."""
    table = Table(**setup)
    card = table.give(0, name)
    table.win(1)
    table.window({0: PlayOn(card, 3)})
    table.stock()
    return table


def test_extra_cards_drain_without_refilling_as_in_the_printed_example():
    table = played_on_di("Delivered Twice", players=6, lead=4)
    sizes = []
    for _ in range(4):
        sizes.append(len(table.hand(3)))
        table.win()
    assert sizes == [12, 11, 10, 10]


def test_a_hand_never_has_more_than_four_extra_cards():
    table = Table()
    cards = [table.give(0, "Scope Creep"), table.give(1, "Brainstorm")]
    table.win()
    table.window({seat: PlayOn(card, 3) for seat, card in enumerate(cards)})
    assert len(table.hand(3)) == 14


def test_a_cut_stays_resident_until_its_holder_wins():
    table = played_on_di("Budget Cut")
    table.win(2)
    assert (len(table.hand(3)), table.residents(3)) == (7, ["Budget Cut"])
    table.win(3)
    assert (len(table.hand(3)), table.residents(3)) == (10, [])


def test_old_cards_limit_one_answer():
    table = played_on_di("Legacy System")
    assert table.legal(3) == [*(Answer((card,)) for card in table.hand(3)[:3]), Refresh()]
    with pytest.raises(IllegalMove, match="three oldest"):
        table.act(3, Answer(table.hand(3)[3:4]))
    table.answer_all()
    assert table.residents(3) == []


def test_sitting_out_waits_for_a_turn_in_which_one_would_answer():
    table = played_on_di("Mandatory Training", lead=2)
    assert (table.state.lead, table.residents(3)) == (3, ["Mandatory Training"])
    table.win()
    assert (table.waiting_for, table.residents(3)) == ((1, 2), [])


def test_a_stall_takes_the_move_from_one_win():
    table = played_on_di("Waiting for Sign-Off")
    table.win(3)
    assert (table.where(3), table.residents(3), table.view().seats[3].wins) == ("Kick Off", [], 1)


def test_a_shield_stops_one_harmful_card_and_lets_help_through():
    table = Table()
    table.give(3, "Contingency Reserve", to="residents")
    cards = [table.give(0, "Sunk Cost"), table.give(1, "Found Some Float"), table.give(2, "Budget Cut")]
    table.win()
    table.window({seat: PlayOn(card, 3) for seat, card in enumerate(cards)})
    assert [happened["outcome"] for happened in table.facts("happened")] == ["done", "shielded", "done"]
    assert (table.where(3), table.residents(3)) == ("Charter", ["Sunk Cost"])


def test_a_new_hand_and_more_stuff():
    table = Table()
    cards = [table.give(0, "Pivot!"), table.give(1, "Office Gossip")]
    table.win()
    table.stock(10, 11, 12)
    old = table.hand(3)
    table.window({seat: PlayOn(card, 3) for seat, card in enumerate(cards)})
    assert (len(set(table.hand(3)) - set(old)), table.view().seats[3].stuff_cards) == (10, 2)
