"""Each ruling, and every printed number."""

import pytest
from msgspec.structs import replace

from pmgames.core import IllegalMove, Match, Over
from pmgames.games.mawc import GAME, Choose, Hire, Ignore, rules
from pmgames.games.mawc.story import why_it_ended
from tests.games.mawc.scripted import PRINTED, draw, play, position, small_content

# Copies, then each way to resolve the card as (dollars, efficiency, weeks).
CARDS = {
    "Jackknifed Van": (2, (12500, -5, 1)),
    "Incorrect Routes": (2, (7500, -5, 0), (2500, -5, 1)),
    "New Hire": (2, (2500, 0, 1), (10000, 10, 1)),
    "Ahead of the Rush": (3, (7500, 0, 0)),
    "Retire the Vans": (2, (5000, 0, 1), (12500, 15, 1)),
    "Driving Courses": (2, (10000, 5, 0)),
    "Right Turn Only": (2, (12500, 5, 0), (12500, 15, 1)),
    "Re-sort Shelves": (2, (2500, 0, 1), (10000, 10, 1)),
    "Goshdang It, Ben": (2, (17500, 0, 0)),
    "Forklift Certified": (2, (12500, 5, 0), (12500, 15, 1)),
    "Clean the Left Wing": (2, (10000, 5, 0)),
    "Stacking Master": (3, (7500, 0, 0)),
    "Water Damage": (2, (2500, -5, 1), (7500, -5, 0)),
    "Deep Clean": (2, (10000, 15, 1), (5000, 0, 1)),
    "Kanban System": (2, (10000, 5, 0)),
    "Downed Servers": (2, (10000, 0, 1)),
    "White Hat Holiday": (2, (2500, -5, 1), (7500, -5, 0)),
    "Scrum Board": (3, (7500, 0, 0)),
    "Team Outing": (2, (10000, 10, 1), (2500, 0, 1)),
    "Power Surge": (2, (10000, 15, 1), (5000, 0, 1)),
    "Bean Bag Shopping": (2, (0, 15, 2), (0, 5, 1)),
    "Re-Coloring": (2, (10000, 10, 1), (2500, 0, 1)),
    "Software": (2, (12500, 15, 1), (12500, 5, 0)),
    "Code Copying": (3, (7500, 0, 0)),
    "Re-tooling": (2, (10000, 5, 0)),
    "Website Crash": (2, (10000, -20, 0)),
    "Button No Work": (2, (2500, -5, 1), (7500, -5, 0)),
    "Compiling Error": (2, (10000, 15, 1), (5000, 0, 1)),
}
LAST_CARD = (1, 0, 0, 0, 0, 0)


@pytest.mark.parametrize("name", CARDS)
def test_every_printed_card_and_choice(name):
    before, (copies, *effects) = position(), CARDS[name]
    drawn = draw(before, name)
    afters = [play(before, name, move) for move in rules.legal(drawn)]
    assert drawn.card.copies == copies
    assert [(175_000 - s.budget, s.efficiency - 70, s.cards_left - 17) for s in afters] == effects


@pytest.mark.parametrize(
    ("tier", "budget", "efficiency", "cards"),
    [("budget", 275_000, 50, 6), ("standard", 175_000, 70, 4), ("premium", 75_000, 90, 2)],
)
def test_team_sets_budget_efficiency_and_deck(tier, budget, efficiency, cards):
    state = position(tier)
    assert (state.budget, state.efficiency, state.deck) == (budget, efficiency, (cards,) * 4 + (1, 1))


def test_team_is_shipping_inventory_it_website_and_all_81_can_be_hired():
    match = Match(GAME, ["Ana"], seed=1)
    assert len(match.legal(0)) == 81
    state, _ = rules.apply(match.state, 0, Hire(("budget", "standard", "premium", "budget")))
    assert rules.pending(state).odds == {
        "shipping": 6, "inventory": 4, "it": 2, "website": 6, "on_schedule": 1, "double_shift": 1
    }  # fmt: skip


def test_a_team_that_leaves_no_money_is_refused_with_the_reason():
    match = Match(GAME, ["Ana"], content=small_content(starting_budget=300_000))
    with pytest.raises(IllegalMove, match=r"costs \$300,000, which leaves nothing"):
        match.act(0, Hire(("premium",) * 4))


def test_piles_are_fifteen_cards_of_seven_kinds_and_compiling_error_is_a_website_card():
    assert [(len(area.cards), sum(card.copies for card in area.cards)) for area in PRINTED.areas] == [(7, 15)] * 4
    assert {card.name for area in PRINTED.areas for card in area.cards} == set(CARDS)
    assert "Compiling Error" in [card.name for card in PRINTED.website.cards]


def test_a_card_is_not_put_back():
    state = play(play(position(), "Website Crash"), "Website Crash")
    assert "Website Crash" not in rules.pending(rules.resolve(state, "website")[0]).odds


def test_a_week_is_any_draw_wild_cards_too():
    assert play(play(play(position(), "On Schedule"), "Scrum Board"), "Double Shift").week == 3


def test_add_a_week_adds_a_card_of_the_same_area_and_does_not_advance_the_counter():
    state = play(position(), "Bean Bag Shopping")
    assert (state.week, state.deck) == (1, (4, 4, 5, 4, 1, 1))


def test_add_a_week_takes_from_any_area_when_its_pile_is_empty():
    state = play(position(deck=(15, 14, 15, 12, 0, 0)), "Jackknifed Van")
    assert rules.pending(state).odds == {"inventory": 1, "website": 3}
    assert rules.resolve(state, "website")[0].deck == (14, 14, 15, 13, 0, 0)


def test_add_a_week_adds_nothing_when_every_pile_is_empty():
    state = play(position(deck=(15, 15, 15, 15, 0, 0)), "Jackknifed Van")
    assert (state.cards_left, rules.pending(state).stream) == (59, "deck")


def test_efficiency_is_capped_at_100():
    assert play(position(efficiency=95), "Deep Clean").efficiency == 100


@pytest.mark.parametrize(
    ("changes", "card", "ending", "why"),
    [
        ({"budget": 7500}, "Ahead of the Rush", "broke", "money ran out in week 1"),
        ({"budget": 7501}, "Ahead of the Rush", "", ""),
        ({"efficiency": 30}, "Website Crash", "collapsed", "fell to 10%"),
        ({"efficiency": 35}, "Website Crash", "", ""),
        ({"efficiency": 100, "streak": 2}, "Ahead of the Rush", "delivered", "3 weeks in a row"),
        ({"efficiency": 100, "streak": 1}, "Ahead of the Rush", "", ""),
        ({"deck": LAST_CARD}, "Ahead of the Rush", "survived", "deck ran out"),
        ({"deck": LAST_CARD}, "New Hire", "", ""),
        ({"week": 29}, "Ahead of the Rush", "late", "week 30 was the last"),
        ({"week": 28}, "Ahead of the Rush", "", ""),
    ],
)
def test_end_of_a_week_every_way_to_win_or_lose(changes, card, ending, why):
    state = play(position(**changes), card)
    assert state.ending == ending
    if ending:
        assert rules.pending(state) == Over((0,) if ending in ("delivered", "survived") else ())
        assert why in why_it_ended(state)


def test_end_of_a_week_is_checked_in_order():
    everything = position(budget=7500, efficiency=100, streak=2, deck=LAST_CARD, week=29)
    changes = [{}, {"budget": 9000, "efficiency": 10}, {"budget": 9000}, {"budget": 9000, "streak": 0}]
    endings = [play(replace(everything, **change), "Ahead of the Rush").ending for change in changes]
    assert endings == ["broke", "collapsed", "delivered", "survived"]
    assert play(replace(everything, efficiency=10), "Ahead of the Rush").ending == "broke"


def test_a_week_under_100_starts_the_count_again():
    assert play(position(efficiency=100, streak=2), "Water Damage").streak == 0


def test_double_shift_doubles_losses_and_weeks_but_never_gains():
    doubled = play(position(), "Double Shift")
    assert draw(doubled, "Jackknifed Van").effect(Choose()) == (25_000, -10, 2)
    assert draw(doubled, "Right Turn Only").effect(Choose(1)) == (25_000, 15, 2)
    assert draw(play(doubled, "Scrum Board"), "Jackknifed Van").effect(Choose()) == (12_500, -5, 1)


def test_double_shift_is_spent_on_the_next_card_even_on_schedule_or_an_ignored_one():
    kept = play(play(position(), "Double Shift"), "On Schedule")
    assert (kept.doubled, kept.held) == (False, 1)
    assert not play(position(held=1, doubled=True), "Website Crash", Ignore()).doubled


def test_on_schedule_is_kept_and_ignores_one_card_just_revealed():
    held = play(play(position(), "On Schedule"), "Scrum Board")
    state = play(held, "Jackknifed Van", Ignore())
    assert (held.held, state.held) == (1, 0)
    assert (state.budget, state.efficiency, state.cards_left, state.week) == (held.budget, 70, 15, 3)
    assert rules.legal(draw(state, "Website Crash")) == (Choose(),)


def test_on_schedule_ignores_double_shift_too():
    assert not play(position(held=1), "Double Shift", Ignore()).doubled


def test_on_schedule_gives_ten_per_cent_before_the_week_ends():
    assert play(position(), "On Schedule", Choose(boost=True)).efficiency == 80
    state = play(position(held=1, efficiency=100, streak=2), "Jackknifed Van", Choose(boost=True))
    assert (state.ending, state.held) == ("delivered", 0)


def test_bean_bag_shopping_costs_no_money():
    assert {play(position(), "Bean Bag Shopping", Choose(option)).budget for option in (0, 1)} == {175_000}


def test_hidden_the_state_holds_nothing_that_depends_on_cards_not_yet_drawn():
    by_first_card = {}
    for seed in range(200):
        match = Match(GAME, ["Ana"], seed=seed)
        match.act(0, Hire(("budget",) * 4))
        assert by_first_card.setdefault(match.state.card, match.state) == match.state
    assert 20 < len(by_first_card) <= 30


def test_one_seed_deals_each_area_the_same_cards_whoever_is_hired():
    def website_cards(tier):
        match = Match(GAME, ["Ana"], seed=5)
        match.act(0, Hire(("budget", "budget", "budget", tier)))
        match.play_bots({0: GAME.bot("thrifty")})
        faced = rules.decisions(match.content, match.events)
        return [state.card.name for state, _ in faced if state.kind == 3]

    few, many = sorted(map(website_cards, ("standard", "budget")), key=len)
    assert len(few) > 2
    assert few == many[: len(few)]
