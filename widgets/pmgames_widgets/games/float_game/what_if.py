"""The end of a game of FLOAT!: its schedule, and on request its replays."""

from markupsafe import Markup

from pmgames.core.match import Sight
from pmgames.games.float_game.charts import GANTT_KEY, gantt
from pmgames.games.float_game.debrief import replays_chart
from pmgames.games.float_game.played import as_played
from pmgames.games.float_game.replays import METHOD, SEEDS, Replays, replays
from pmgames_widgets.games.face import Epilogue
from pmgames_widgets.screen import Job, render


def schedule(sight: Sight) -> Markup:
    played = as_played(sight.events, sight.names)
    charts = [Markup(chart) for chart in gantt(played)]
    return Markup(render("games/float_game/schedule.html", played=played, charts=charts, key=GANTT_KEY))


class WhatIf(Epilogue):
    """The replays need the seed, so the page is sent only their totals."""

    work: Job[Replays] | None = None

    def do_what_if(self) -> None:
        self.work = self.work or self.context.job(replays, self.match)

    def draw(self) -> Markup:
        found = self.work.result if self.work else None
        chart = Markup(replays_chart(found)) if found else ""
        return Markup(
            render(
                "games/float_game/replays.html", work=self.work, replays=found, chart=chart, method=METHOD, seeds=SEEDS
            )
        )
