"""FLOAT! on screen: what the templates need to know, taken from one seat's sight."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from markupsafe import Markup
from msgspec.structs import replace

from pmgames.core.match import Sight
from pmgames.core.protocol import Action, Event, Seat
from pmgames.display import count
from pmgames.games.float_game import GAME, routes, rules, story
from pmgames.games.float_game.content import NUMERALS
from pmgames.games.float_game.site import ZONES, Route
from pmgames.games.float_game.state import (
    Activity,
    Buy,
    CallFloat,
    GiveUp,
    KeepDays,
    Move,
    Roll,
    Sell,
    TakeDays,
    TakeDollars,
    View,
)
from pmgames.games.float_game.totals import Totals, totals
from pmgames_widgets.games.face import Face
from pmgames_widgets.games.float_game.site import Site
from pmgames_widgets.games.float_game.tips import tips
from pmgames_widgets.games.float_game.what_if import WhatIf, schedule


class FloatFace(Face):
    game = GAME
    epilogue = WhatIf
    blurb = (
        "Run a company on a building site. Get your work done in every zone before your days run out, "
        "and trade spare days with the others. A short game takes about a third as long as a whole project."
    )
    seat_names = ("Anvil", "Beam", "Chisel", "Dynamo", "Ember", "Flint")
    usual_players = 4
    usual_settings: ClassVar[Mapping[str, str]] = {"length": "short"}
    numerals = NUMERALS
    zones = ZONES
    card_text = staticmethod(story.card_text)
    view: View

    def __init__(self, sight: Sight, draft: Sequence[str] = ()) -> None:
        super().__init__(sight, draft)
        self.laying = bool(sight.question) and self.view.stage == "move"
        self.route: Route = self.draft if self.laying and routes.is_under_way(self.view, self.draft) else ()
        self.activity: Activity | None = self.view.activity if self.view.working_on else None

    def progress(self) -> str:
        view = self.view
        part = f" ({view.phase_number + 1} of {len(view.phases)})" if len(view.phases) > 1 else ""
        return f"{view.phase.name}{part} · Day {view.day}"

    def prompt(self) -> str:
        view, winners = self.view, self.sight.winners
        if winners is not None:
            wins = "wins" if len(winners) == 1 else "share the win"
            capital = view.companies[winners[0]].capital
            return f"{self.who(winners)} {wins} with ${capital}, and the project took {count(view.day, 'day')}."
        name, days = self.names[view.turn], count(view.wanted, "day")
        card = view.event.name if view.event else ""
        if self.sight.question is None:
            return {
                "settle": f"{name} is settling {card}.",
                "call": f"{name} is out of days, and may call for float.",
                "sell": f"{name} wants to buy {days}; waiting for {self.who(self.sight.waiting_for)}.",
                "buy": f"{name} is choosing whose float to buy.",
                "roll": f"{name} is about to roll.",
                "move": f"{name} rolled {view.dots}, and is moving.",
            }[view.stage]
        if view.stage == "sell":
            return f"{self.names[self.sight.seat or 0]}, will you sell float to {name}, who wants {days}?"
        task = {
            "settle": f"you drew {card}, so choose days or dollars.",
            "call": "you are out of days, so call for float or give up.",
            "buy": f"choose whose float to buy; you still want {days}.",
            "roll": f"roll the die to work on {view.working_on}.",
            "move": f"tap zones to lay a route of up to {count(view.dots or 0, 'step')}, then confirm.",
        }[view.stage]
        return f"Your turn, {name}: {task}"

    def tips(self) -> Iterator[tuple[str, str]]:
        return tips(self.sight)

    def choices(self) -> list[tuple[Action, str, str]]:
        """Every move but a route, with its label and what it leads to."""
        return [(action, *self._describe(action)) for action in self.sight.legal] if not self.laying else []

    def _describe(self, action: Action) -> tuple[str, str]:
        view, card, price = self.view, self.view.event, self.view.content.float_price
        match action:
            case TakeDollars() if card:
                label = f"{'Pay' if card.kind == 'delay' else 'Take'} ${card.dollars}"
                return label, f"Keep {count(view.activity.days, 'day')}"
            case TakeDays() if card:
                left = view.activity.days_after(card)
                change = count(abs(left - view.activity.days), "day")
                return f"{'Lose' if card.kind == 'delay' else 'Gain'} {change}", f"{count(left, 'day')} left"
            case CallFloat(days):
                return f"Float! Buy {count(days, 'day')}", f"${days * price}, if someone sells"
            case GiveUp():
                return "Give up", f"{self.names[view.heir()]} takes over"
            case Sell(name, days):
                return (
                    f"Sell {count(days, 'day')} for ${days * price}",
                    f"{name} keeps {view.named(name).days - days}",
                )
            case KeepDays():
                return "Keep my days", "Sell nothing"
            case Buy(seller):
                days = min(view.wanted, *(offer.days for offer in view.offers if offer.seller == seller))
                return f"Buy from {self.names[seller]}", f"{count(days, 'day')} for ${days * price}"
            case Roll():
                return "Roll the die", ""
        raise ValueError(action)

    @cached_property
    def suggestion(self) -> Route:
        return routes.suggested_route(self.view)

    @property
    def confirmation(self) -> Move | None:
        return Move(self.route) if Move(self.route) in self.sight.legal else None

    def route_note(self) -> str:
        view = self.view
        if not self.confirmation:
            return rules.objection(view, view.turn, Move(self.route))
        route = self.route or self.suggestion
        worked = sorted(routes.worked_by(view, route))
        finishes = len(view.activity.done) + len(worked) == len(ZONES)
        does = "finishes the activity" if finishes else f"does {story.zone_list(worked)}" if worked else "does no zone"
        if self.route:
            return f"{len(route)} of {count(view.dots or 0, 'step')}: this {does}."
        return f"Suggested: {' → '.join(route) or 'stay put'}, which {does}."

    def held_by(self, seat: Seat) -> tuple[tuple[str, Activity], ...]:
        return tuple((NUMERALS[activity.sequence], activity) for activity in self.view.held_by(seat))

    @cached_property
    def open_table(self) -> View:
        """The same for every seat, so that what is drawn from it is drawn once for all of them."""
        return replace(self.view, seat=None)

    @property
    def site(self) -> Site:
        names = tuple(self.names)
        if self.laying:
            start, shown = self.view.company.token, self.route or self.suggestion
            return Site(self.open_table, names, start, shown, self.sight.question, self.route)
        last = self._last_move()
        start, shown = (last.facts["start"], tuple(last.facts["route"])) if last else ("", ())
        return Site(self.open_table, names, start, shown)

    def _last_move(self) -> Event | None:
        recent = (event for event in reversed(self.sight.events) if event.kind in ("moved", "rolled", "phase"))
        last = next(recent, None)
        return last if last and last.kind == "moved" else None

    @cached_property
    def totals(self) -> Totals:
        return totals(self.sight.events)

    def schedule(self) -> Markup:
        return schedule(self.sight)
