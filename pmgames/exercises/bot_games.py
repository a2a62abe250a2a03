"""The lessons' experiments with bots. Each plays a small batch at a time, so that a page can show its progress."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from msgspec.structs import replace

from pmgames.core import Match, Player
from pmgames.core.protocol import Bot
from pmgames.games import float_game, mawc
from pmgames.games.float_game.bots import miser, trader
from pmgames.games.float_game.replays import non_trader
from pmgames.games.mawc.advice import best_team
from pmgames.games.mawc.content import Card
from pmgames.games.mawc.debrief import Split, split
from pmgames.games.mawc.state import Choose, Team

__all__ = ["average_card"]  # a lesson imports it

HABITS: dict[str, Bot] = {"miser": miser, "loner": non_trader, "trader": trader}
SEATS, FLOAT_GAMES, FLOAT_BATCH = 6, 300, 5
MAWC_GAMES, MAWC_BATCH = 1000, 50


def float_games(you: str, others: str, takeover_fee: str = "company") -> Iterator[list[tuple[int, int, int]]]:
    """Each short game's days and takeovers, and your money. You take each seat in turn: some are better."""
    for batch in range(FLOAT_GAMES // FLOAT_BATCH):
        yours = batch % SEATS
        bots = [HABITS[you if seat == yours else others] for seat in range(SEATS)]
        games = float_game.simulate(bot=bots, length="short", takeover_fee=takeover_fee, games=FLOAT_BATCH, seed=batch)
        yield list(zip(games.days, games.takeovers, (capital[yours] for capital in games.capital), strict=True))


def mawc_games(bot: str | Bot, team: Team | None, scenario: str, deals: int = 0) -> Iterator[tuple[str, ...]]:
    """How each game ended. `deals` names a set of deals, which is the same for every bot."""
    content = Match(mawc.GAME, ["You"], content=scenario).content
    for batch in range(MAWC_GAMES // MAWC_BATCH):
        seed = deals * MAWC_GAMES + batch
        yield mawc.simulate(team=team, bot=bot, games=MAWC_BATCH, seed=seed, content=content, workers=1).endings


def judged_game(bot: str, seed: int) -> Split:
    """A game of the hard scenario with the best team, so that only the answers to the cards are judged."""
    match = Match(mawc.GAME, [Player(bot.title(), bot)], seed=seed, content="hard")
    match.act(0, best_team(match.content))
    return split(match.play_bots())


def average_card(bot: str) -> tuple[float, float]:
    """What a risk card of the printed game costs this bot, and the efficiency that it brings."""
    state = Match(mawc.GAME, ["You"]).state
    cards: list[Card] = [card for area in state.content.areas for card in area.cards for _ in range(card.copies)]
    effects = []
    for card in cards:
        view, moves = replace(state, card=card), [Choose(option) for option in range(len(card.options) or 1)]
        effects.append(view.effect(mawc.GAME.bot(bot)(view, moves, Random(0))))
    return fmean(effect.cost for effect in effects), fmean(effect.efficiency for effect in effects)
