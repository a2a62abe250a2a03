"""What trading is worth in FLOAT!: one game's dice replayed with it and without, beside many other dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from pmgames.core import Action, Match, play_series
from pmgames.core.comparison import Progress
from pmgames.core.protocol import Bot
from pmgames.display import count
from pmgames.games.float_game.bots import trader
from pmgames.games.float_game.state import GiveUp, View
from pmgames.games.float_game.totals import Totals, totals
from pmgames.margins import margin

SEEDS = 50
SPREADS_KEPT = 16
METHOD = (
    "The two ways differ in trading alone. In both, bots pay off one-day delays and do as many zones as they can. "
    "Out of days, one kind buys a day from anyone who has two or more; the other is taken over. "
    "People also choose their own routes and payments, so their games differ from these in more than trading."
)
OTHER_DICE = "This record’s dice did not all come from its seed, so the replays share their dice only with each other."


def non_trader(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """The trader in all but this: it never calls for float, so at a table of its kind none is ever sold."""
    return GiveUp() if view.stage == "call" else trader(view, legal, rng)


@dataclass(frozen=True)
class Spread:
    """Project days on `SEEDS` sets of dice, each played both ways."""

    trading: tuple[int, ...]
    not_trading: tuple[int, ...]

    @property
    def saved(self) -> list[int]:
        return [without - with_ for with_, without in zip(self.trading, self.not_trading, strict=True)]

    def finding(self) -> str:
        saved = self.saved
        mean, unsure = fmean(saved), margin(saved) or 0.0
        sooner, later = sum(days > 0 for days in saved), sum(days < 0 for days in saved)
        return (
            f"Over {len(saved)} other sets of dice, trading {'saved' if mean >= 0 else 'cost'} {abs(mean):.1f} days on "
            f"average (± {unsure:.1f} at 95%){', which could be chance' * (abs(mean) <= unsure)}. It finished sooner "
            f"in {sooner}, on the same day in {len(saved) - sooner - later}, and later in {later}."
        )


@dataclass(frozen=True)
class Replays:
    played: Totals | None
    """None until the game is over."""
    trading: Totals
    not_trading: Totals
    spread: Spread
    own_dice: bool
    """Whether the game's own rolls came from the seed that the replays use."""

    def findings(self) -> list[str]:
        played = f" This table took {self.played.days}." if self.played else ""
        return [
            f"On the same dice, bots take {count(self.trading.days, 'day')} with everyone trading, and "
            f"{self.not_trading.days} with nobody trading.{played}",
            *[OTHER_DICE] * (not self.own_dice),
            f"One game is not proof. {self.spread.finding()}",
        ]

    def table(self) -> tuple[list[str], list[list[object]]]:
        outcomes = {"As played": self.played, "Everyone trading": self.trading, "Nobody trading": self.not_trading}
        rows: list[list[object]] = [[label, *outcome] for label, outcome in outcomes.items() if outcome]
        return ["Same dice", "Days", "Days traded", "Takeovers"], rows

    def to_json(self) -> dict[str, Any]:
        spread = self.spread
        return {
            "same_dice": {
                "own_dice": self.own_dice,
                "trading": self.trading._asdict(),
                "not_trading": self.not_trading._asdict(),
            },
            "many_seeds": {
                "trading": list(spread.trading),
                "not_trading": list(spread.not_trading),
                "mean_days_saved": fmean(spread.saved),
                "margin": margin(spread.saved),
            },
        }


_spreads: dict[object, Spread] = {}


def spread(match: Match, progress: Progress | None = None) -> Spread:
    """For this game's cards, settings and table size. Its seeds are fixed, so it says nothing of the game's own."""
    key = match.game, match.content, len(match.players), tuple(match.settings.items())

    def series(bot: Bot, before: int) -> tuple[int, ...]:
        outcomes = play_series(
            match.game,
            [bot] * len(match.players),
            outcome,
            games=SEEDS,
            seed=0,
            settings=match.settings,
            content=match.content,
            progress=lambda done: progress(before + done, 2 * SEEDS) if progress else None,
            workers=1,
        )
        return tuple(each.days for each in outcomes)

    found = _spreads.get(key) or Spread(series(trader, 0), series(non_trader, SEEDS))
    if len(_spreads) >= SPREADS_KEPT:
        _spreads.clear()
    return _spreads.setdefault(key, found)


def replays(match: Match, progress: Progress | None = None) -> Replays:
    trading, not_trading = (outcome(same_dice(match, bot)) for bot in (trader, non_trader))
    played = outcome(match) if match.over else None
    return Replays(played, trading, not_trading, spread(match, progress), _came_from_seed(match))


def outcome(match: Match) -> Totals:
    return totals(match.events)


def same_dice(match: Match, bot: Bot) -> Match:
    return _afresh(match).play_bots(dict.fromkeys(range(len(match.players)), bot))


def _afresh(match: Match) -> Match:
    return Match(match.game, match.players, seed=match.seed, settings=match.settings, content=match.content)


def _came_from_seed(match: Match) -> bool:
    """A record can be written by hand, or played on with new dice."""
    again = _afresh(match)
    for at, step in enumerate(match.steps):
        if step.seat is not None and at == len(again.steps):
            again.act(step.seat, step.action)
        if again.steps[at : at + 1] != [step]:
            return False
    return True
