"""A class's games side by side."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from pmgames.charts.dots import Dot, swarms
from pmgames.charts.palette import GOOD
from pmgames.core import Player
from pmgames.core.rewind import rewind
from pmgames.debrief import debrief
from pmgames.debrief.classes import compare
from pmgames.errors import InputError
from pmgames.games import new_match
from pmgames.games.float_game import GiveUp
from pmgames.games.float_game.totals import totals
from pmgames.games.mawc.debrief import _quick_split
from pmgames.games.mawc.story import points

BOTS = {"float": ["trader", "miser", "planner"], "mawc": ["thrifty", "investor", "analyst"], "snafu": ["deadpan"] * 3}


def game(name, bot, seed):
    seats, settings = (1, {}) if name == "mawc" else (4, {"length": "short"})
    return new_match(name, [Player("Zelda", bot)] * seats, seed=seed, settings=settings).play_bots()


def a_class(name):
    matches = [game(name, bot, seed) for seed, bot in enumerate(BOTS[name])]
    return [*matches, rewind(matches[0], 4), rewind(matches[1], 0)]


@pytest.mark.parametrize("name", BOTS)
def test_every_game_is_there_and_nobody_is_named(name):
    matches = a_class(name)
    result = compare(matches)
    assert result.findings[0].startswith("Games finished: 3 of 5.")
    assert [row[0] for row in result.games[1]] == [1, 2, 3, 4, 5]
    assert "Zelda" not in result._repr_html_() and len(result.questions) >= 3
    for question in result.questions:
        if question.game:
            assert f"game {question.game}" in question.text.lower()
            rewind(matches[question.game - 1], question.move)
    for figure in result.figures:
        ElementTree.fromstring(figure.svg)


@pytest.mark.parametrize("name", BOTS)
def test_a_round_that_has_only_just_begun(name):
    result = compare([rewind(game(name, BOTS[name][0], 1), 0)])
    assert result.findings[0].startswith("Games finished: 0 of 1.") and not any(q.game for q in result.questions)


def test_float_days_against_trades_and_a_question_that_opens_at_its_decision():
    matches = [game("float", bot, 2) for bot in ("trader", "miser")]
    result = compare(matches)
    built = [totals(match.events) for match in matches]
    assert [row[1:4] for row in result.games[1]] == [[str(b.days), b.days_traded, b.takeovers] for b in built]
    assert "on the same dice" in result.findings[1] and f"Same dice: {built[0].days}" in result.figures[1].svg
    question = next(question for question in result.questions if "chose not to call" in question.text)
    position = rewind(matches[question.game - 1], question.move)
    assert GiveUp() in position.legal(position.state.turn)
    assert question.text.startswith(f"On day {position.state.day} of game 2, {position.state.working_on} ")


def test_mawc_agrees_with_each_games_own_debrief_and_is_worked_out_once():
    matches, told = a_class("mawc")[:3], []
    result = compare(matches, lambda done, total: told.append(done))
    assert told[:3] == [1, 2, 3]
    for match, row in zip(matches, result.games[1], strict=True):
        own = debrief(match)
        assert row[1:] == ["Won" if match.winners else "Lost", points(own.judgement), points(own.luck)]
    question = next(question for question in result.questions if "tempting" in question.text)
    view = rewind(matches[question.game - 1], question.move).view()
    assert (f"Week {view.week}, {view.card.name}" if view.card else "Hiring") in question.text
    misses = _quick_split.cache_info().misses
    compare([match.copy() for match in matches])
    assert _quick_split.cache_info().misses == misses


def test_a_game_with_no_comparison_of_its_own_is_still_listed():
    match = game("float", "miser", 1).copy()
    match.game = replace(match.game, compare="")
    [(number, result, score)] = compare([match]).games[1]
    assert score == max(company.capital for company in match.state.companies)
    assert number == 1 and f"Seat {'ABCD'[match.winners[0]]}" in result


def test_unlike_games_are_refused():
    short = new_match("float", "ABC", settings={"length": "short"})
    for matches, why in (
        ([], "no games"),
        ([short, new_match("mawc", "A")], "FLOAT! and MAWC"),
        ([short, new_match("float", "ABC")], "Game 2 has other"),
    ):
        with pytest.raises(InputError, match=why):
            compare(matches)


def test_a_dot_stands_over_its_value_however_crowded_the_chart():
    dots = [Dot(number, -50 if number > 101 else -100) for number in range(101, 137)]
    chart = ElementTree.fromstring(swarms([("Won", GOOD, dots)], "Points", "Chart"))
    at = {node.text: float(node.get("x")) for node in chart.iter("text")}
    circles = [(float(node.get("cx")), float(node.get("cy"))) for node in chart.iter("circle")]
    assert at["101"] == at["-100"] and len(set(circles)) == 36
    assert sorted(x for x, _ in circles) == [at["-100"], *[(at["-100"] + at["0"]) / 2] * 35]
    height = int(re.search(r"\d+$", chart.get("viewBox"))[0])
    assert height < 200 and all(0 < y < height for _, y in circles)
