import dataclasses
from collections import Counter

import pytest

from pmgames.core import Chance, IllegalMove, Player, chance
from pmgames.core.names import seat_letter, tidy_name
from pmgames.errors import InputError
from pmgames.games import get_game, new_match
from pmgames.games.float_game import CallFloat, KeepDays, Sell
from tests.games.float_game.test_rulings import short_of_days


def test_draws_follow_their_odds():
    drawn = Counter(chance.draw(Chance("deck", {"a": 1, "b": 3, "c": 6}), 7, counter) for counter in range(10_000))
    assert [drawn[card] / 10_000 for card in "abc"] == pytest.approx([0.1, 0.3, 0.6], abs=0.015)


def test_a_seed_gives_the_same_luck_in_every_release():
    die = Chance("die", dict.fromkeys(range(1, 7), 1))
    assert [chance.draw(die, 1, counter) for counter in range(8)] == [2, 4, 5, 3, 6, 3, 5, 5]


def test_other_decisions_leave_each_activity_the_same_dice():
    def rolls(bot):
        events = new_match("float", [Player("Bot", bot)] * 4, seed=3).play_bots().events
        by_activity = {}
        for event in events:
            if event.kind in ("begun", "rolled"):
                by_activity.setdefault(event.facts["activity"], []).append(event.facts["dots"])
        return by_activity

    traders, misers = rolls("trader"), rolls("miser")
    assert traders != misers
    assert all(a == b for name in traders for a, b in zip(traders[name], misers[name], strict=False))


def test_bots_stop_where_a_person_is_needed():
    match = new_match("float", [Player("Bot", "trader"), "Ada", Player("Bot", "miser")], seed=1).play_bots()
    assert match.waiting_for == (1,)
    assert repr(match).endswith("waiting for Ada>")


def test_seats_answer_one_question_together_and_nobody_twice():
    match = short_of_days().do(CallFloat(1)).match
    first, second = match.question(1), match.question(2)
    match.act(1, KeepDays(), first)
    with pytest.raises(IllegalMove, match="twice or too late"):
        match.act(1, KeepDays(), first)
    match.act(2, Sell("Drain", 1), second)
    assert match.state.activity.days_left == 1


@pytest.mark.parametrize(
    ("players", "settings", "message"),
    [
        (["P"] * 7, {}, "takes 3 to 6 players, not 7"),
        (["P"] * 3, {"project": "huge"}, "project cannot be 'huge'. Choose from: small, big"),
        (["P"] * 3, {"size": "big"}, "no setting 'size'"),
        ([Player("P", "genius")] * 3, {}, "no bot 'genius'"),
    ],
)
def test_a_game_that_cannot_start_says_why(players, settings, message):
    with pytest.raises(InputError, match=message):
        new_match("float", players, settings=settings)


def test_a_match_shows_names_as_text_in_a_notebook():
    assert "&lt;b&gt;Ada" in new_match("float", ["<b>Ada", "B", "C"])._repr_html_()


@pytest.mark.parametrize("name", ["<h1>Sam</h1>", "R&D", "$5 or $6", "Zoë", "👩‍🔧"])
def test_names_are_kept_as_typed(name):
    assert tidy_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "why"), [("   ", "empty"), ("\u200d", "empty"), ("x" * 200, "24"), ("S\u202eam", "invisible")]
)
def test_unusable_names_are_refused_with_a_reason(name, why):
    with pytest.raises(InputError, match=why):
        tidy_name(name)


def test_namesakes_are_told_apart():
    assert tidy_name("sam", ["Sam", "Sam (2)"]) == "sam (3)"


def test_each_earlier_version_inherits_what_later_ones_had_not_yet_changed():
    earlier = {1: {"title": "First"}, 3: {"title": "Third", "bot_seconds": 9}}
    game = dataclasses.replace(get_game("float"), rules_version=4, earlier_rules=earlier)
    versions = [game.under(version) for version in (1, 2, 3, 4)]
    assert [(each.rules_version, each.title, each.bot_seconds) for each in versions] == [
        (1, "First", 9),
        (2, "Third", 9),
        (3, "Third", 9),
        (4, "FLOAT!", 0.9),
    ]


def test_seats_are_lettered_without_end():
    assert [seat_letter(seat) for seat in (0, 6, 25, 26, 27, 702)] == ["A", "G", "Z", "AA", "AB", "AAA"]
