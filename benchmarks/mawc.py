"""MAWC's speed, and the simulations behind docs/mawc.md.

python benchmarks/mawc.py             times the commands, each in a fresh process
python benchmarks/mawc.py scenarios   win rates by scenario, bot and team
python benchmarks/mawc.py debrief     mean luck and judgement by bot
python benchmarks/mawc.py coach       what following the coach adds to the analyst
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from random import Random
from statistics import fmean

from pmgames.core import Match, Player, load_content, play_series
from pmgames.core.content import check_content
from pmgames.games.mawc import GAME, Hire, advise, compare_teams, rules
from pmgames.games.mawc.advice import playouts, win_rate
from pmgames.games.mawc.content import AREAS, TIERS
from pmgames.games.mawc.debrief import split
from pmgames.margins import margin


def seconds(*arguments):
    """CPU time, the best of three runs, start-up and any other processes included."""
    times = []
    for _ in range(3):
        before = sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", "pmgames", *map(str, arguments)], check=True, capture_output=True)
        times.append(sum(os.times()[2:4]) - before)
    return min(times)


def largest_content():
    """At every limit that costs time, with no two cards alike and no way to end early."""
    rng, data = Random(0), tomllib.loads(GAME.scenarios["printed"].read_text(encoding="utf-8"))
    for area in AREAS:
        data[area]["cards"] = [
            {
                "name": f"Card {card}",
                "options": [
                    {"name": name, "cost": rng.randrange(9000), "efficiency": rng.randint(-9, 3), "weeks": weeks}
                    for weeks, name in enumerate("ABC")
                ],
            }
            for card in range(20)
        ]
        for tier in TIERS:
            data[area][tier]["cards"] = 20
    data["on_schedule"]["copies"] = data["double_shift"]["copies"] = 3
    limits = {"last_week": 52, "lose_below": 0, "weeks_to_win": 6, "starting_budget": 700_000}
    return check_content(GAME, data | limits, "largest")


def speed():
    for bot in GAME.bots:
        took = seconds("simulate", "mawc", "--team", "budget", "--bot", bot, "--games", 1000)
        print(f"1,000 games, {bot}, budget team: {took:.2f} s (target 3 s)")
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {"printed": "printed", "hard": "hard", "largest": largest_content()}.items():
            games = (Match(GAME, [Player("Bot", "thrifty")], seed=seed, content=content) for seed in range(30))
            # Every week with On Schedule in hand has more moves to weigh.
            match = max((game.play_bots() for game in games), key=moves_to_weigh)
            match.save(record := Path(folder, "game.json"))
            print(f"Debrief, {name}, {match.state.week} weeks: {seconds('debrief', record):.2f} s (target 3 s)")


def moves_to_weigh(match):
    return sum(len(rules.legal(state)) for state, _ in rules.decisions(match.content, match.events))


def scenarios(games=20_000):
    for name in GAME.scenarios:
        state = rules.start(load_content(GAME, name))
        for bot in GAME.bots:
            # The best team is found on one set of deals and measured on another.
            best = compare_teams(bot=bot, games=3000, content=name).ranking()[0][0]
            teams = [Hire((tier,) * 4) for tier in TIERS] + [Hire(best)]
            wins = playouts(state.content, None if bot == "analyst" else GAME.bot(bot)).wins(
                state, teams, games, "docs"
            )
            rates = (win_rate(int(won.sum()), games) for won in wins)
            print(name, bot, *(f"{rate:.1%} ± {spread:.1%}" for rate, spread in rates), ",".join(best), sep=" | ")


def debrief(games=200):
    for bot in GAME.bots:

        def player(view, moves, rng, bot=bot):
            return GAME.bot(bot)(view, moves, rng) if view.team else Hire(("standard",) * 4)

        _, judgement, luck, _ = zip(*play_series(GAME, [player], split, games=games, seed=0), strict=True)
        print(bot, *(f"{fmean(part):+.1%} ± {margin(part):.1%}" for part in (judgement, luck)), sep=" | ")


def coach(games=60):
    """The coach's own estimate of its gains, so on the high side."""

    def gains(match):
        advices = [advise(state) for state, _ in rules.decisions(match.content, match.events)[1:]]
        return [advice.gain(advice.best, advice.usual).value for advice in advices if len(advice.wins) > 1]

    for name in GAME.scenarios:
        found = play_series(GAME, ["analyst"], gains, games=games, seed=0, content=name)
        totals, choices = list(map(sum, found)), [gain for game in found for gain in game]
        print(
            name, f"{sum(map(bool, choices))} of {len(choices)} choices", f"{fmean(totals):+.1%} ± {margin(totals):.1%}"
        )


if __name__ == "__main__":
    {"speed": speed, "scenarios": scenarios, "debrief": debrief, "coach": coach}[(sys.argv[1:] or ["speed"])[0]]()
