"""The printed rules, and each ruling on what they leave open."""

from collections import Counter

import pytest
from msgspec.structs import replace

from pmgames.core import IllegalMove, Match, Player
from pmgames.errors import InputError
from pmgames.games.snafu import GAME, Answer, Choose, Discard, PlayOn, Refresh
from pmgames.games.snafu.content import REVIEW, Query
from tests.games.snafu.table import NAMES, STANDARD, Table


def test_everyone_starts_at_kick_off_with_ten_answers_and_two_stuff_happens_cards():
    view = Match(GAME, NAMES).view()
    assert {(seat.answer_cards, seat.stuff_cards, view.board[seat.place].name) for seat in view.seats} == {
        (10, 2, "Kick Off")
    }


def test_the_table_picks_the_first_team_lead_and_the_role_moves_clockwise():
    table = Table(lead=2)
    assert table.waiting_for == (0, 1, 3)
    for _ in range(3):
        table.win()
    assert [query["lead"] for query in table.facts("query")] == [2, 3, 0, 1]


def test_with_nobody_to_pick_seat_one_leads_first():
    assert Match(GAME, [Player("Bot", "deadpan"), "Ben", "Cy"]).play_bots().view().lead == 0


@pytest.mark.parametrize(
    ("query", "draw", "holds", "plays"),
    [("Why?", 0, 10, 1), ("For ____.", 0, 10, 1), ("____ or ____?", 0, 10, 2), ("____, ____, ____.", 3, 13, 3)],
)
def test_each_kind_of_query_takes_its_cards_and_hands_are_restocked(query, draw, holds, plays):
    table = Table(query=query, draw=draw)
    table.give(0, "Pivot!")  # so that the turn stops at its window
    assert [len(table.hand(seat)) for seat in range(4)] == [10, holds, holds, holds]
    with pytest.raises(IllegalMove, match=f"takes {plays}"):
        table.act(1, Answer(table.hand(1)[: plays + 1]))
    table.win()
    assert len(table.facts("won")[0]["answer"]) == plays
    assert [len(table.hand(seat)) for seat in range(4)] == [10] * 4


def test_draw_3_play_2_discard_1():
    table = Table(query="____ or ____?", draw=3)
    cards = table.hand(1)
    table.act(1, Answer(cards[-2:]))
    assert table.legal(1) == [Discard(card) for card in cards[:-2]]
    table.act(1, Discard(cards[0]))
    assert (table.hand(1), table.waiting_for) == (cards[1:-2], (2, 3))


def test_order_within_an_answer_is_kept():
    table = Table(query="____ before ____.")
    cards = tuple(sorted(table.hand(1), reverse=True)[:2])
    table.act(1, Answer(cards))
    table.win(1)
    assert table.facts("won")[0]["answer"] == tuple(STANDARD.answers[card] for card in cards)


def test_answers_are_shuffled_whoever_gave_them_and_whenever():
    places = Counter()
    for seed in range(150):
        table = Table(seed=seed)
        backwards = table.copy()
        table.answer_all()
        for seat in (3, 2, 1):
            backwards.act(seat, backwards.legal(seat)[0])
        assert backwards.view().answers == table.view().answers
        places[tuple(given.seat for given in table.state.given)] += 1
    assert len(places) == 6
    assert min(places.values()) > 12


def test_answers_sent_together_all_count_and_a_late_one_is_refused():
    table = Table(6, query="____, ____, ____.", draw=3)
    sent = [(seat, table.legal(seat)[0], table.question(seat)) for seat in range(1, 5)]
    for move in [(5, Refresh(), table.question(5)), *sent]:
        table.act(*move)
    assert len(table.view().answers) == 4
    table.act(0, Choose(0))
    with pytest.raises(IllegalMove, match="too late"):
        table.act(*sent[-1])


def test_the_winner_moves_one_space_and_draws_a_stuff_happens_card():
    table = Table()
    table.stock(10, 11)
    table.win(2)
    assert [table.where(seat) for seat in range(4)] == ["Kick Off", "Kick Off", "Charter", "Kick Off"]
    assert [seat.stuff_cards for seat in table.view().seats] == [0, 0, 1, 0]


def test_refresh_gives_up_the_answer_for_a_whole_new_hand():
    table = Table(query="____, ____, ____.", draw=3)
    old = table.hand(1)
    table.act(1, Refresh())
    assert len(table.hand(1)) == 10
    assert not set(old) & set(table.hand(1))
    table.answer_all()
    assert {given.seat for given in table.state.given} == {2, 3}


def test_if_nobody_answers_nobody_wins_and_play_goes_on():
    table = Table(3)
    table.window({1: Refresh(), 2: Refresh()})
    assert (table.state.turn, table.state.lead, table.state.markers) == (2, 1, (0, 0, 0))


@pytest.mark.parametrize(
    ("start", "cards", "end", "stuff"),
    [
        ("Scope", {"plan": "forward"}, "Schedule", 1),
        ("Scope", {"plan": "back"}, "Scope", 1),
        ("Scope", {"plan": "draw_stuff"}, REVIEW, 2),
        ("Test", {"do": "forward"}, "Launch", 1),
        ("Test", {"do": "check"}, "Check", 1),
        ("Test", {"do": "draw_stuff"}, REVIEW, 2),
    ],
)
def test_review_cards(start, cards, end, stuff):
    table = Table(**cards)
    table.stock(10, 11, 12)
    table.put(1, start)
    table.win(1)
    assert (table.where(1), table.view().seats[1].stuff_cards) == (end, stuff)
    assert [review["zone"].lower() for review in table.facts("review")] == list(cards)


def test_check_lies_under_the_do_review_and_wins_lead_to_act_then_up():
    table = Table(lead=1, length="short")
    board = {(space.name, space.zone): space.column for space in table.view().board}
    assert board["Check", "Check"] == board[REVIEW, "Do"] == board["Act", "Act"] - 1 == board["Launch", "Do"] - 1
    table.put(0, "Check")
    for _ in range(3):
        table.win(0)
    assert [move["space"] for move in table.facts("moved")] == ["Act", "Launch", "Success!"]
    assert table.winners == (0,)


@pytest.mark.parametrize(("start", "card"), [("Scope", "Found Some Float"), ("Schedule", "Forgot to Save")])
def test_being_moved_by_a_card_triggers_no_review(start, card):
    table = Table()
    table.put(2, start)
    card = table.give(0, card)
    table.win(1)
    table.window({0: PlayOn(card, 2)})
    assert (table.where(2), table.facts("review")) == (REVIEW, [])


@pytest.mark.parametrize(("start", "card"), [("Launch", "Found Some Float"), ("Kick Off", "Forgot to Save")])
def test_a_card_moves_nobody_onto_success_or_off_the_board(start, card):
    table = Table()
    table.put(2, start)
    card = table.give(2, card)
    table.win(1)
    table.window({2: PlayOn(card, 2)})
    assert (table.where(2), table.state.piles.stuff.discards) == (start, (card,))


@pytest.mark.parametrize(("players", "pair"), [(4, (1, 3)), (6, (1, 4))])
def test_partners_sit_opposite_share_a_marker_and_win_together(players, pair):
    table = Table(players, teams="pairs")
    table.put(pair[0], REVIEW, "Do")
    table.win(pair[0])
    assert [seat for seat in range(players) if table.where(seat) == "Launch"] == list(pair)
    table.win(pair[1])
    assert table.winners == pair


@pytest.mark.parametrize("players", [3, 5])
def test_pairs_need_an_even_table(players):
    with pytest.raises(InputError, match=f"4 or 6 players, not {players}"):
        Table(players, teams="pairs")


@pytest.mark.parametrize("seed", range(4))
def test_an_empty_deck_is_reshuffled_from_its_discards_and_no_card_is_lost(seed):
    queries = (Query("____, ____, ____.", 3), Query("____ or ____?", 3))
    content = replace(STANDARD, answers=STANDARD.answers[:99], queries=queries, stuff=STANDARD.stuff[::3])
    match = Match(GAME, [Player("Bot", "deadpan")] * 6, seed=seed, content=content)
    while not match.over:
        seat, state = match.waiting_for[0], match.state
        answers = [card for hand in state.hands for card in hand.answers] + [c for g in state.given for c in g.cards]
        stuff = [card for hand in state.hands for card in (*hand.stuff, *hand.residents)]
        stuff += [play.card for play in (*state.queue, *state.cancels)]
        for out, pile, size in ((answers, state.piles.answers, 99), (stuff, state.piles.stuff, 13)):
            assert sorted([*out, *pile.deck, *pile.discards]) == list(range(size))
        if state.stage == "answer" and not state.answer_of(seat):
            assert len(state.hands[seat].answers) >= state.usual_hand(seat) + 3
        match.act(seat, match.bot_action(seat))
    assert match.state.turn > 5
