"""A bot that puts a price on a day before it spends, buys or sells one."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from pmgames.core.protocol import Action
from pmgames.games.float_game.content import MOST_DAYS, Content, EventCard
from pmgames.games.float_game.routes import suggested_route
from pmgames.games.float_game.site import ALL_ZONES, steps_to_cover
from pmgames.games.float_game.state import Activity, Buy, CallFloat, Move, Sell, TakeDollars, View

SELLER_ODDS = 0.6  # a guess at how often a call for float is answered


def planner(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """Works out what each day is worth from the steps it still needs, and plays to win."""
    if view.stage == "move":
        return Move(suggested_route(view))
    return max(legal, key=lambda action: _worth(view, action))


def _worth(view: View, action: Action) -> float:
    content, activity = view.content, view.activity
    steps = _steps_needed(view, activity)
    if view.stage == "settle" and view.event:
        in_days, in_dollars = _settled(content, view.event, steps, activity.days, view.owner_pays)
        return in_dollars if isinstance(action, TakeDollars) else in_days
    if isinstance(action, CallFloat):
        return _working(content, steps, action.days, view.owner_pays) - action.days * content.float_price
    if view.stage == "call":
        return _failing(content, steps, view.owner_pays)
    if isinstance(action, Sell):
        own = view.named(action.activity)
        before, after = (
            _morning(content, _steps_needed(view, own), days, view.owner_pays)
            for days in (own.days, own.days - action.days)
        )
        # A sale also stops a takeover, which pays either this company or its richest rival.
        prize = _prize(content, steps) * (-1 if view.heir() == view.seat else 1)
        return action.days * content.float_price + after - before + prize
    if isinstance(action, Buy):
        return -view.companies[action.seller].capital
    return 0


def _steps_needed(view: View, activity: Activity) -> int:
    return max(1, steps_to_cover(view.companies[activity.owner].token, ALL_ZONES - activity.done, view.phase.crane))


def _prize(content: Content, steps: int) -> float:
    """Roughly what taking over is worth: the fee, and a bonus if little is left to do."""
    return content.takeover_fee + content.bonus_per_day * (MOST_DAYS - 1) * max(0, 1 - steps / 4)


def _failing(content: Content, steps: int, owner_pays: bool) -> float:
    """The richest rival's gain counts as a loss."""
    return (0 if owner_pays else -content.takeover_fee) - _prize(content, steps)


@lru_cache(maxsize=1024)
def _morning(content: Content, steps: int, days: int, owner_pays: bool) -> float:
    """Dollars to be expected from an activity, before its event is drawn."""
    worth = sum(card.copies * max(_settled(content, card, steps, days, owner_pays)) for card in content.events)
    return worth / sum(card.copies for card in content.events)


def _settled(content: Content, card: EventCard, steps: int, days: int, owner_pays: bool) -> tuple[float, float]:
    """The worth of settling a card in days, and in dollars."""
    sign = -1 if card.kind == "delay" else 1
    changed = max(0, min(MOST_DAYS, days + sign * card.days))
    in_dollars = _working(content, steps, days, owner_pays) + sign * card.dollars
    return _working(content, steps, changed, owner_pays), in_dollars


@lru_cache(maxsize=1024)
def _working(content: Content, steps: int, days: int, owner_pays: bool) -> float:
    """Dollars to be expected once the event is settled."""
    if days == 0:
        fail = _failing(content, steps, owner_pays)
        bought = max(_working(content, steps, n, owner_pays) - n * content.float_price for n in (1, 2, 3))
        return max(fail, SELLER_ODDS * bought + (1 - SELLER_ODDS) * fail)
    bonus = (days - 1) * content.bonus_per_day
    rolls = (bonus if dots >= steps else _morning(content, steps - dots, days - 1, owner_pays) for dots in range(1, 7))
    return sum(rolls) / 6
