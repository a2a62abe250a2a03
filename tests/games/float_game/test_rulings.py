"""One test for each point on which the printed rules are silent or contradict themselves."""

from collections import Counter
from math import ceil

import pytest

from pmgames.core import IllegalMove, Match, Player
from pmgames.games.float_game import GAME, Buy, CallFloat, GiveUp, KeepDays, Sell, TakeDays, TakeDollars, site
from tests.games.float_game.tabletop import CALM, Tabletop, card, steps


def dealt(players, seed=0, **settings):
    return Match(GAME, ["P"] * players, seed=seed, settings=settings).state


@pytest.mark.parametrize(("project", "each"), [("small", 2), ("big", 4)])
def test_cards_a_phase_has_equal_numbers_of_each_sequence(project, each):
    phases = dealt(3, project=project).phases
    assert [phase.name for phase in phases] == ["Subsurface", "Structure", "Finishes"]
    for phase in phases:
        assert Counter(card.sequence for card in phase.activities) == {1: each, 2: each, 3: each}


def test_cards_the_big_checklist_supplies_the_three_missing_cards():
    thirds = {card.name for phase in dealt(3, project="big").phases for card in phase.activities if card.sequence == 3}
    assert {"Swimming Pool", "Façade Modules", "Landscaping"} <= thirds


@pytest.mark.parametrize("project", ["small", "big"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_deal_is_even_and_doubles_no_sequence_unless_forced(players, project):
    for seed in range(40):
        state = dealt(players, seed, project=project)
        hands = [state.held_by(seat) for seat in range(players)]
        assert max(map(len, hands)) - min(map(len, hands)) <= 1
        most = max(max(Counter(held.sequence for held in hand).values()) for hand in hands)
        assert most == ceil(len(state.activities) / 3 / players)


def test_deal_can_give_any_seat_any_pair_of_sequences():
    hands = ((seat, dealt(4, seed).held_by(seat)) for seed in range(150) for seat in range(4))
    assert len({(seat, hand[0].sequence, hand[1].sequence) for seat, hand in hands if len(hand) == 2}) == 4 * 3


def test_which_activity_is_the_lowest_sequence_and_a_begun_one_first():
    assert Tabletop(card("Late", 2, 0), card("Early", 1, 0)).state.working_on == "Early"
    assert Tabletop(card("Fresh", 1, 0), card("Begun", 1, 0, days=1)).state.working_on == "Begun"
    assert Tabletop(card("Own", 2, 0, 2, "1"), card("Taken over", 1, 0, 3, "12")).state.working_on == "Taken over"


@pytest.mark.parametrize(("dots", "days"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_duration_comes_from_the_die(dots, days):
    assert Tabletop(card("Dig", 1, 0)).luck(dots)["Dig"].days_left == days


def test_readiness_needs_every_lower_sequence_done_in_the_zone():
    table = Tabletop(card("I", 1, 0, 1, "1234"), card("Other I", 1, 1, 1, "2345"), card("II", 2, 2, 1, "34"))
    assert table.state.ready_zones(card("III", 3, 0)) == {"3", "4"}
    assert table.state.ready_zones(table["II"]) == {"2"}


def test_readiness_a_company_with_no_ready_zone_waits_without_an_event_or_a_day():
    table = Tabletop(card("First", 1, 0, 3, "1"), card("Second", 2, 1, 2, "1")).calm_turn()
    assert (table.state.day, table.state.turn, table["Second"].days_left) == (2, 0, 2)
    assert [event.kind for event in table.match.events if event.facts.get("seat") == 1] == ["waited"]


def test_moving_is_up_to_the_dots_zero_included_and_never_diagonal():
    table = Tabletop(card("Dig", 1, 0, 3)).luck(CALM).roll(1)
    assert set(table.match.legal(0)) == {steps(""), steps("1"), steps("2"), steps("4")}
    with pytest.raises(IllegalMove, match="no step from storage to zone 3"):
        table.match.act(0, steps("3"))
    with pytest.raises(IllegalMove, match="2 steps, and the die shows 1"):
        table.match.act(0, steps("43"))


def test_moving_passes_through_storage_tokens_and_unready_zones_but_ends_on_no_token():
    table = Tabletop(card("First", 1, 0, 3, "123"), card("Second", 2, 1, 3), tokens={0: "1"}).calm_turn()
    table.luck(CALM).roll(6)
    with pytest.raises(IllegalMove, match="Another token stands in zone 1"):
        table.match.act(1, steps("431"))
    assert table.do(steps("431S2"))["Second"].done == set("123")


def test_moving_does_the_starting_square_too():
    assert Tabletop(card("Dig", 1, 0, 3), tokens={0: "5"}).calm_turn("")["Dig"].done == {"5"}


def test_token_stays_while_its_activity_lasts_then_goes_home():
    table = Tabletop(card("Dig", 1, 0, 3), card("Next", 2, 0)).calm_turn("134")
    assert table.token(0) == "4"
    assert table.calm_turn("6452").token(0) == "storage"


@pytest.mark.parametrize(("length", "home"), [("short", "storage"), ("crane", "crane")])
def test_token_goes_home_when_its_activity_changes_hands(length, home):
    assert Tabletop(card("Dig", 1, 0, 0, "4"), tokens={0: "4"}, length=length).luck(CALM).token(0) == home


def test_crane_reaches_any_zone_and_is_entered_from_3_or_6():
    assert site.neighbours("crane", True) == site.ZONES
    assert [place for place in site.SQUARES if "crane" in site.neighbours(place, True)] == ["3", "6"]
    assert Tabletop(card("Slab", 1, 0, 3), length="crane").calm_turn("6C25")["Slab"].done == set("256")


def test_crane_is_for_structure_only():
    assert [phase.crane for phase in dealt(3).phases] == [False, True, False]
    with pytest.raises(IllegalMove, match="no crane in the Subsurface phase"):
        Tabletop(card("Dig", 1, 0, 3)).luck(CALM).roll(6).match.act(0, steps("13C"))


def test_crane_or_not_all_six_zones_take_seven_steps():
    for home, crane in (("storage", False), ("crane", True)):
        assert site.steps_to_cover(home, site.ALL_ZONES, crane) == 7
        assert not any(set(route) >= site.ALL_ZONES for route in site.walks(home, 6, crane))


def test_events_are_nine_cards_reshuffled_after_each_day():
    table = Tabletop(card("A", 1, 0, 3), card("B", 1, 1, 3), calm_days=False)
    pile = dict(table.match.pending.odds)
    assert (sum(pile.values()), pile["Mild Delay"]) == (9, 2)
    assert table.calm_turn().match.pending.odds == {name: n for name, n in pile.items() if name != CALM}
    assert table.luck("Early Complete").walk("").match.pending.odds == pile


@pytest.mark.parametrize(
    ("event", "choice", "days", "capital"),
    [
        (CALM, None, (2, 2), 10),
        ("Early Complete", None, (2, 2), 12),
        ("Good Progress", TakeDays(), (2, 3), 10),
        ("Good Progress", TakeDollars(), (2, 2), 11),
        ("Good Progress", None, (3, 3), 11),
        ("Mild Delay", TakeDays(), (3, 2), 10),
        ("Mild Delay", TakeDollars(), (3, 3), 9),
        ("Medium Delay", TakeDays(), (3, 1), 10),
        ("Medium Delay", TakeDays(), (1, 0), 10),
        ("Medium Delay", TakeDollars(), (3, 3), 8),
        ("Severe Delay", TakeDays(), (3, 0), 10),
        ("Severe Delay", TakeDollars(), (3, 3), 7),
    ],
)
def test_events_do_what_they_say_and_days_stay_within_0_to_3(event, choice, days, capital):
    table = Tabletop(card("Dig", 1, 0, days[0]), card("Spare", 1, 1, 3)).luck(event)
    assert (table.state.stage == "settle") == bool(choice)
    if choice:
        table.do(choice)
    assert (table["Dig"].days_left, table.capital[0]) == (days[1], capital)


def test_events_a_contract_change_adds_a_day_to_each_begun_current_activity():
    cards = card("A", 1, 0, 0), card("B", 1, 1, 3), card("C", 1, 2, 1), card("Later", 2, 2, 1), card("D", 2, 3)
    table = Tabletop(*cards, capital=[10] * 4).luck("Contract Change")
    assert [activity.days_left for activity in table.state.activities] == [1, 3, 2, 1, None]


def test_events_an_unforeseen_event_skips_the_next_day_not_this_one():
    table = Tabletop(card("Dig", 1, 0, 3)).luck("Unforeseen Event").walk("1")
    assert (table.state.day, table["Dig"].done, table["Dig"].days_left) == (3, {"1"}, 2)


def test_events_a_delay_at_0_days_is_ignored():
    table = Tabletop(card("Dig", 1, 0, 0), card("Spare", 1, 1, 3)).luck("Severe Delay")
    assert (table.state.stage, table.capital[0]) == ("call", 10)


def test_events_nobody_pays_what_they_do_not_have():
    table = Tabletop(card("Dig", 1, 0, 3), capital=(1, 10, 10)).luck("Medium Delay")
    assert (table.state.stage, table.capital[0], table["Dig"].days_left) == ("roll", 1, 1)


def short_of_days(capital=(10, 10, 10, 10), **settings):
    cards = card("Dig", 1, 0, 0, "12"), card("Pile", 1, 1, 3), card("Drain", 1, 2, 1), card("Unbegun", 2, 3)
    return Tabletop(*cards, capital=capital, **settings).luck(CALM)


def test_buying_float_is_1_to_3_days_as_far_as_capital_goes():
    assert short_of_days().match.legal(0) == (CallFloat(1), CallFloat(2), CallFloat(3), GiveUp())
    assert short_of_days((2, 9, 9, 9)).match.legal(0) == (CallFloat(1), CallFloat(2), GiveUp())


def test_buying_float_asks_those_with_days_on_a_begun_activity_all_at_once():
    match = short_of_days().do(CallFloat(2)).match
    assert match.waiting_for == (1, 2)
    assert match.legal(1) == (Sell("Pile", 1), Sell("Pile", 2), KeepDays())
    assert match.legal(2) == (Sell("Drain", 1), KeepDays())


def test_buying_float_costs_a_dollar_a_day_and_can_come_from_several_sellers():
    table = short_of_days().do(CallFloat(3)).do(Sell("Drain", 1), 2).do(Sell("Pile", 2), 1)
    assert [table[name].days_left for name in ("Dig", "Pile", "Drain")] == [3, 1, 0]
    assert (table.capital, table.state.stage) == ([7, 12, 11, 10], "roll")


def test_buying_float_the_buyer_chooses_when_too_much_is_offered():
    table = short_of_days().do(CallFloat(2)).do(Sell("Pile", 2), 1).do(Sell("Drain", 1), 2)
    assert table.match.legal(0) == (Buy(1), Buy(2))
    assert table.do(Buy(2)).capital == [8, 11, 11, 10]


def test_buying_float_fewer_days_than_asked_still_lets_work_go_on():
    table = short_of_days().do(CallFloat(3)).do(KeepDays(), 1).do(Sell("Drain", 1), 2)
    assert (table["Dig"].days_left, table.capital[0], table.state.stage) == (1, 9, "roll")


def test_no_seller_means_no_work_and_the_richest_other_takes_over_with_3_days_and_2_dollars():
    table = short_of_days((20, 10, 10, 11)).do(CallFloat(1)).do(KeepDays(), 1).do(KeepDays(), 2)
    assert table["Dig"] == card("Dig", 1, 3, 3, "12")
    assert (table.capital, table.state.turn) == ([18, 10, 10, 13], 1)


def test_no_seller_a_tie_goes_to_the_next_clockwise():
    assert Tabletop(card("Dig", 1, 2, 0), capital=(10, 10, 5, 10)).luck(CALM)["Dig"].owner == 3
    assert Tabletop(card("Dig", 1, 2, 0), capital=(10, 10, 5, 9)).luck(CALM)["Dig"].owner == 0


def test_who_pays_the_failed_company_as_far_as_it_can_and_the_owner_the_rest():
    assert short_of_days((1, 10, 9, 9)).do(GiveUp()).capital == [0, 12, 9, 9]
    assert short_of_days((0, 10, 9, 9)).capital == [0, 12, 9, 9]


def test_who_pays_under_the_house_rule_the_owner_pays_all():
    assert short_of_days(takeover_fee="owner").do(GiveUp()).capital == [10, 12, 10, 10]


@pytest.mark.parametrize(("days", "bonus"), [(1, 0), (2, 1), (3, 2)])
def test_bonus_is_a_dollar_for_each_day_left_after_todays(days, bonus):
    assert Tabletop(card("Dig", 1, 0, days, "23456")).calm_turn("1").capital[0] == 10 + bonus


def test_next_phase_starts_the_next_day_with_the_first_seat_holding_a_sequence_1_card():
    table = Tabletop(card("Dig", 1, 0, 1, "23456"), capital=[10] * 6).calm_turn("1")
    table.luck("Form Slab", 4, "Post-Tensioning", 2, "Concrete Slab", 0, "Stairs and Ramps", 1)
    table.luck("Bricklaying", 3, "Joists and Rafters", 5)
    assert (table.state.phase.name, table.state.day, table.state.turn) == ("Structure", 2, 2)
    assert {company.token for company in table.state.companies} == {"crane"}


def test_winner_has_most_money_and_ties_share():
    table = Tabletop(card("Dig", 1, 0, 2, "23456"), capital=(10, 3, 11), length="short").calm_turn("1")
    assert table.match.winners == (0, 2)
    assert table.match.standings()[0] == {"Player": "A", "Capital ($)": 11, "Project days": 1}


@pytest.mark.parametrize(
    ("length", "phases"),
    [("short", ["Subsurface"]), ("crane", ["Structure"]), ("full", ["Subsurface", "Structure", "Finishes"])],
)
def test_length_one_phase_is_a_short_game(length, phases):
    match = Match(GAME, [Player("Bot", "trader")] * 3, seed=1, settings={"length": length}).play_bots()
    assert [event.facts["phase"] for event in match.events if event.kind == "phase"] == phases
