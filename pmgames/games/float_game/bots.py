"""Two simple attitudes to time and money. Both do as many zones as they can today, and think no further."""

from collections.abc import Sequence
from random import Random

from pmgames.core.protocol import Action
from pmgames.games.float_game.routes import busiest_route
from pmgames.games.float_game.state import CallFloat, GiveUp, KeepDays, Move, Sell, TakeDays, TakeDollars, View


def trader(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """Pays off one-day delays, buys a day when it runs out, and sells any day but its last."""
    if view.stage == "settle" and view.event:
        return TakeDays() if view.event.kind == "delay" and view.event.days > 1 else TakeDollars()
    if view.stage == "call":
        return CallFloat(1)
    if view.stage == "sell":
        spare = [sale for sale in legal if isinstance(sale, Sell) and sale.days < view.named(sale.activity).days]
        return max(spare, key=lambda sale: sale.days) if spare else KeepDays()
    if view.stage == "move":
        return Move(busiest_route(view))
    return rng.choice(legal)


def miser(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """Never spends a dollar, and never trades."""
    if view.stage == "settle" and view.event:
        return TakeDays() if view.event.kind == "delay" else TakeDollars()
    if view.stage == "call":
        return GiveUp()
    if view.stage == "sell":
        return KeepDays()
    if view.stage == "move":
        return Move(busiest_route(view))
    return rng.choice(legal)
