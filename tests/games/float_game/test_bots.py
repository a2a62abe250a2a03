"""The ranges come from an independent simulation with other bots, so they are loose; the directions are not."""

from statistics import fmean

import pytest

from pmgames.core import play_series
from pmgames.games.float_game import GAME, CallFloat, GiveUp, KeepDays, Sell, routes, simulate, suggested_route
from pmgames.games.float_game.totals import totals
from tests.games.float_game.tabletop import CALM, Tabletop, card
from tests.games.float_game.test_rulings import short_of_days


def test_six_traders_build_in_about_31_days_and_six_misers_in_about_37():
    traders, misers = (simulate(players=6, bot=bot, games=60, seed=1) for bot in ("trader", "miser"))
    assert traders.mean_days == pytest.approx(31, abs=3)
    assert traders.mean_takeovers == pytest.approx(13, abs=2)
    assert misers.mean_days == pytest.approx(37, abs=3)
    assert traders.mean_days_traded > misers.mean_days_traded == 0


def test_traders_build_a_big_project_in_about_53_days_and_misers_take_far_longer():
    traders, misers = (simulate(bot=bot, project="big", games=20, seed=1).mean_days for bot in ("trader", "miser"))
    assert traders == pytest.approx(53, abs=4)
    assert misers > traders + 10


def test_a_miser_never_spends_or_trades():
    for events in play_series(GAME, ["miser"] * 4, lambda match: match.events, games=5, seed=0):
        assert not any(event.kind in ("called", "traded") or event.facts.get("dollars", 0) < 0 for event in events)


def lead_over_traders(bot, **settings):
    leads = []
    for seat in range(4):
        bots = ["trader"] * seat + [bot] + ["trader"] * (3 - seat)
        capital = simulate(bot=bots, games=25, seed=seat, **settings).mean_capital
        leads.append(capital.pop(seat) - fmean(capital))
    return fmean(leads)


def test_the_house_rule_is_what_makes_never_spending_pay():
    assert lead_over_traders("miser", takeover_fee="owner") > 0 > lead_over_traders("miser")


def test_the_planner_ends_richer_than_traders():
    assert lead_over_traders("planner") > 1


def test_the_suggested_route_looks_ahead():
    view = Tabletop(card("Dig", 1, 0, 3)).luck(CALM).roll(6).match.view(0)
    assert len(routes.worked_by(view, suggested_route(view))) == 5
    view = Tabletop(card("Dig", 1, 0, 3, "1345"), tokens={0: "3"}).luck(CALM).roll(5).match.view(0)
    assert suggested_route(view) in {("4", "6", "4", "5", "2"), ("4", "6", "4", "storage", "2")}


def test_a_tap_lays_only_routes_that_can_end_legally():
    view = Tabletop(card("Dig", 1, 0, 3), tokens={1: "4", 2: "3"}).luck(CALM).roll(2).match.view(0)
    ways = routes.ways_on(view, ())
    assert set(ways) == {"1", "2", "4", "5", "6"}
    assert (ways["5"], ways["6"]) == (("2", "5"), ("4", "6"))
    assert not routes.is_under_way(view, ("1", "3"))


def test_the_gantt_chart_records_trades_and_takeovers():
    table = short_of_days().do(CallFloat(2)).do(Sell("Pile", 2), 1).do(KeepDays(), 2).walk("4")
    table.luck("Severe Delay").do({"do": "take_days"}).do(GiveUp())
    built = totals(table.match.events)
    assert (built.days_traded, built.takeovers) == (2, 1)
