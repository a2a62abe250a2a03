"""MAWC's strategy dashboard: how often a bot wins with each of the 81 teams."""

import time
from collections.abc import Iterator

from pmgames.games.mawc import story
from pmgames.games.mawc.content import TIERS
from pmgames.games.mawc.simulation import Comparison, comparisons
from pmgames.tables import Source
from pmgames_widgets.pages.board.choices import Choices
from pmgames_widgets.screen import Screen, render

GAMES = (100, 500, 2000, 10_000)
WORK_SECONDS = 0.3  # between drawings, so that the page still answers


class Strategy(Screen):
    """Win rates with their margins for every MAWC team, filling in as the games are played."""

    def __init__(self) -> None:
        super().__init__()
        self.use_style("games/mawc/strategy.css")
        self.comparison: Comparison | None = None
        self._choices = Choices("mawc")
        self._bot, self._games, self._seed = "investor", 500, 0
        self._rounds: Iterator[Comparison] | None = None
        self.refresh()

    def draw(self) -> str:
        return render(
            "games/mawc/strategy.html",
            screen=self,
            choices=self._choices,
            bot=self._bot,
            games=self._games,
            sizes={games: f"{games:,}" for games in GAMES},
            running=self._rounds is not None,
            comparison=self.comparison,
            tiers=TIERS,
            story=story,
        )

    def tick(self) -> bool:
        if self._rounds is None:
            return False
        until = time.monotonic() + WORK_SECONDS
        for comparison in self._rounds:
            self.comparison = comparison
            if time.monotonic() > until:
                return True
        self._rounds = None
        return True

    def do_choose(self, bot: str, games: int, scenario: str) -> None:
        """Figures are never left under choices that did not make them."""
        self._choices.game.bot(bot)
        if (bot, games, scenario) != (self._bot, self._games, self._choices.scenario):
            self._choices.update({"scenario": scenario})
            self._bot, self._games, self._seed, self._rounds, self.comparison = bot, games, 0, None, None

    def do_run(self, bot: str, games: int, scenario: str) -> None:
        """A second run has new deals, which shows what the margins mean."""
        self.do_choose(bot, games, scenario)
        self._rounds, self.comparison = comparisons(bot, games, self._seed, self._choices.content), None
        self._seed += 1

    def do_stop(self) -> None:
        self._rounds = None

    def do_load_content(self, file: Source) -> None:
        self._choices.load(file)
        self._rounds, self.comparison = None, None
