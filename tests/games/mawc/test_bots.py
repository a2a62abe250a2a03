"""The bots against published win rates, and the quick playouts against the rules themselves."""

from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from pmgames.core import Chance, Over, load_content
from pmgames.core.content import check_content
from pmgames.games.mawc import GAME, Choose, Hire, Ignore, advise, compare_teams, rules, simulate
from pmgames.games.mawc.advice import best_team, playouts, usual_move, win_rate
from pmgames.games.mawc.content import TIERS
from pmgames.games.mawc.weeks import end_of_week
from tests.games.mawc.scripted import PRINTED, draw, position, printed_data, small_content

# From an independent simulation of 20,000 games each.
REFERENCE = {"thrifty": (0.002, 0.049, 0.264), "investor": (0.952, 0.870, 0.702)}
HARD = load_content(GAME, "hard")


def close(rate, games, expected, reference_games=20_000):
    return abs(rate - expected) <= 3.3 * (expected * (1 - expected) * (1 / games + 1 / reference_games)) ** 0.5


def rates(content, bot, teams, games):
    hires = [Hire((team,) * 4 if isinstance(team, str) else team) for team in teams]
    habit = None if bot == "analyst" else GAME.bot(bot)
    return [sum(wins) / games for wins in playouts(content, habit).wins(rules.start(content), hires, games, "test")]


def exact(choose):
    """The chance of winning from a state, by trying every draw. `choose` gives the moves to take the best of."""

    @cache
    def chance(state):
        pending = rules.pending(state)
        if isinstance(pending, Over):
            return len(pending.winners)
        if isinstance(pending, Chance):
            odds = pending.odds
            return sum(n * chance(rules.resolve(state, outcome)[0]) for outcome, n in odds.items()) / sum(odds.values())
        return max(chance(rules.apply(state, 0, move)[0]) for move in choose(state))

    return chance


@pytest.mark.parametrize("bot", REFERENCE)
def test_reference_bots_win_as_often_as_in_an_independent_simulation(bot):
    quick = rates(PRINTED, bot, TIERS, 10_000)
    for tier, expected, rate in zip(TIERS, REFERENCE[bot], quick, strict=True):
        assert close(simulate(team=tier, bot=bot, games=400, workers=1).win_rate, 400, expected)
        assert close(rate, 10_000, expected)


@pytest.mark.parametrize(
    ("card", "thrifty", "investor"),
    [("Bean Bag Shopping", 1, 0), ("Right Turn Only", 0, 1), ("Water Damage", 0, 1), ("Website Crash", 0, 0)],
)
def test_reference_bots_break_ties_by_weeks_and_never_spend_on_schedule(card, thrifty, investor):
    state = draw(position(held=1), card)
    assert [GAME.bot(bot)(state, rules.legal(state), None) for bot in REFERENCE] == [Choose(thrifty), Choose(investor)]


@pytest.mark.parametrize("limits", [{}, {"lose_below": 0, "weeks_to_win": 1}, {"lose_below": 37, "weeks_to_win": 6}])
def test_the_quick_week_ends_as_the_rules_say_for_one_game_and_for_many(limits):
    content, rng = check_content(GAME, printed_data() | limits, "limits"), Random(1)
    before, after = [], []
    for _ in range(600):
        budget, level = rng.choice([1, 5_000, 10_000, 200_000]), rng.choice([rng.randint(0, 100), 5, 95, 100])
        streak = rng.randrange(content.weeks_to_win) * (level == 100)
        state = position(content=content, budget=budget, efficiency=level, streak=streak, held=1)
        state = draw(replace(state, doubled=rng.random() < 0.3), rng.choice(rng.choice(content.areas).cards).name)
        for move in rules.legal(state):
            end, _ = rules.apply(state, 0, move)
            before.append((budget, level, streak, *state.effect(move)[:2]))
            after.append((end.budget, end.efficiency, end.streak, end.ending))

    def told(budget, efficiency, streak, lost, delivered):
        return (
            budget,
            efficiency,
            streak,
            ("broke" if budget <= 0 else "collapsed") if lost else "delivered" * int(delivered),
        )

    assert [told(*end_of_week(content, *week)) for week in before] == after
    assert list(map(told, *end_of_week(content, *np.array(before).T))) == after
    assert {"", "broke", "delivered"} <= {ending for *_, ending in after}


def test_playouts_agree_with_exact_chances_where_wild_cards_and_empty_piles_matter():
    state = position("budget", small_content())
    truth = exact(lambda state: [usual_move(state)])
    for first in ("Retire the Vans", "Bean Bag Shopping", "Double Shift", "On Schedule"):
        drawn = draw(state, first)
        moves = rules.legal(drawn)
        for move, wins in zip(moves, playouts(state.content).wins(drawn, moves, 6000, first), strict=True):
            expected = truth(rules.apply(drawn, 0, move)[0])
            assert 0.1 < expected < 0.99
            assert close(sum(wins) / 6000, 6000, expected, reference_games=float("inf"))


def test_the_analyst_comes_near_perfect_play_where_that_can_be_worked_out():
    state = position("budget", small_content())
    investor = exact(lambda state: [GAME.bot("investor")(state, rules.legal(state), None)])(state)
    analyst, perfect = exact(lambda state: [usual_move(state)])(state), exact(rules.legal)(state)
    assert investor + 0.2 < analyst <= perfect < analyst + 0.05


def test_the_analyst_beats_the_investor_with_every_tier():
    for rate, investor in zip(rates(PRINTED, "analyst", TIERS, 3000), REFERENCE["investor"], strict=True):
        assert rate > investor + 0.015


@pytest.mark.parametrize(
    ("changes", "card", "move"),
    [
        ({"efficiency": 100, "streak": 2}, "Website Crash", Ignore()),
        ({"budget": 10_000}, "Goshdang It, Ben", Ignore()),
        ({"efficiency": 90, "week": 27}, "Scrum Board", Choose(boost=True)),
        ({}, "Scrum Board", Choose()),
        ({"deck": (1, 0, 0, 0, 0, 0), "budget": 15_000}, "Right Turn Only", Choose(0)),
    ],
)
def test_the_analyst_spends_on_schedule_when_it_counts_and_keeps_it_otherwise(changes, card, move):
    assert usual_move(draw(position(held=1, **{"deck": (4, 4, 4, 4, 0, 1), **changes}), card)) == move


def test_advice_on_a_last_move_is_exact():
    advice = advise(draw(position(efficiency=100, streak=2, budget=10_000), "New Hire"))
    assert (advice.best, advice.chance(Choose(0)), advice.chance(Choose(1))) == (Choose(0), (1, 0), (0, 0))
    assert advice.gain(Choose(0), Choose(1)) == (1, 0)


def test_a_margin_is_never_nothing_just_because_every_game_was_won():
    assert win_rate(10, 10).margin == pytest.approx(1 - 0.7225, abs=1e-3)  # Wilson's interval, from tables
    assert win_rate(50, 100).margin == pytest.approx(0.0962, abs=1e-3)


def test_hard_scenario_no_single_tier_dominates():
    team = best_team(HARD).team
    best, *uniform = rates(HARD, "analyst", [team, *TIERS], 2000)
    assert set(team) == set(TIERS)
    assert max(uniform) + 0.12 < best < 0.9


def test_hard_scenario_choices_in_play_matter():
    [analyst] = rates(HARD, "analyst", [best_team(HARD).team], 2000)
    for bot in REFERENCE:
        ranking = compare_teams(bot=bot, games=200, content="hard").ranking()
        assert len(ranking) == 81
        assert ranking[0][1].value + 0.15 < analyst


@pytest.mark.parametrize("bot", ["investor", "analyst"])
def test_comparing_teams_agrees_with_whole_games(bot):
    [quick] = rates(HARD, bot, ["standard"], 10_000)
    assert close(
        simulate(team="standard", bot=bot, games=1000, content="hard", workers=1).win_rate, 1000, quick, 10_000
    )


def test_a_seed_gives_the_same_games_on_any_number_of_cores():
    one, two = (simulate(team="standard", games=40, seed=4, workers=workers) for workers in (1, 2))
    assert one == two != simulate(team="standard", games=40, seed=5)


def test_a_bot_of_your_own_is_asked_only_about_cards_when_given_a_team():
    def patient(view, moves, rng):
        return max(moves, key=lambda move: view.effect(move).weeks)

    result = simulate(team=["Budget ", "premium", "premium", "premium"], bot=patient, games=5)
    assert (result.bot, result.team[0], len(result.wins)) == ("patient", "budget", 5)
