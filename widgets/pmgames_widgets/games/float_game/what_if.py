"""The end of a game of FLOAT!: its schedule, and on request its replays."""

from collections.abc import Callable

from markupsafe import Markup

from pmgames.core import Match
from pmgames.core.match import Sight
from pmgames.games.float_game import GAME
from pmgames.games.float_game.charts import GANTT_KEY, gantt
from pmgames.games.float_game.debrief import replays_chart
from pmgames.games.float_game.played import as_played
from pmgames.games.float_game.replays import METHOD, SEEDS, Replays, replays
from pmgames_widgets.screen import render
from pmgames_widgets.screen.work import Work


def schedule(sight: Sight) -> Markup:
    played = as_played(sight.events, sight.names)
    charts = [Markup(chart) for chart in gantt(played)]
    return Markup(render("games/float_game/schedule.html", played=played, charts=charts, key=GANTT_KEY))


class WhatIf:
    """The replays need the seed, so they are worked out here in the kernel. The page gets only their totals."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.work: Work[Replays] | None = None

    @staticmethod
    def suits(match: Match) -> bool:
        return match.over and match.game is GAME

    def is_for(self, match: Match) -> bool:
        """A stored game comes as a new match each time that it is read."""
        return (match.seed, match.steps) == (self._match.seed, self._match.steps)

    def start(self, changed: Callable[[], None]) -> None:
        self.work = self.work or Work(lambda progress: replays(self._match, progress), changed)

    def draw(self) -> Markup:
        found = self.work.result if self.work else None
        chart = Markup(replays_chart(found)) if found else ""
        return Markup(
            render(
                "games/float_game/replays.html", work=self.work, replays=found, chart=chart, method=METHOD, seeds=SEEDS
            )
        )
