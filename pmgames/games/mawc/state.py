"""Where a project stands, and what its manager can do."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from pmgames.core.protocol import Action
from pmgames.games.mawc.content import AREAS, FULL, Card, Content, Vendor, Wild

KINDS = (*AREAS, "on_schedule", "double_shift")
ON_SCHEDULE, DOUBLE_SHIFT = 4, 5

Team = tuple[str, ...]
"""A tier for each of shipping, inventory, IT and website."""
Ending = Literal["", "broke", "collapsed", "delivered", "survived", "late"]
WINS = ("delivered", "survived")


class Hire(Action, frozen=True, tag="hire"):
    team: Team


class Choose(Action, frozen=True, tag="choose"):
    """Resolve the card: option 0 if it offers no choice. With `boost`, spend On Schedule for efficiency too."""

    option: int = 0
    boost: bool = False


class Ignore(Action, frozen=True, tag="ignore"):
    """Spend On Schedule to ignore the card."""


Actions = Hire | Choose | Ignore


def spends_on_schedule(action: Action) -> bool:
    return isinstance(action, Ignore) or (isinstance(action, Choose) and action.boost)


class Effect(NamedTuple):
    """What a move costs, what it does to efficiency before the cap, and how many cards it adds to the deck."""

    cost: int = 0
    efficiency: int = 0
    weeks: int = 0


class State(Struct, frozen=True, kw_only=True):
    """The whole game, which is also what the player sees.

    The deck is only a count for each of `KINDS`. Which card of an area it holds is settled when that card is
    drawn, among those not yet seen. The odds are the same as if it had been dealt face down, and nothing can leak.
    """

    content: Content
    coach: bool
    budget: int
    efficiency: int
    unseen: tuple[tuple[int, ...], ...]
    """For each area, the copies of each card that are in its pile or in the deck."""
    team: Team = ()
    deck: tuple[int, ...] = (0,) * len(KINDS)
    week: int = 0
    streak: int = 0
    """Weeks in a row that have ended at 100%."""
    held: int = 0
    """On Schedule cards in hand."""
    doubled: bool = False
    kind: int | None = None
    """Of the card being drawn or resolved, as an index into `KINDS`."""
    card: Card | Wild | None = None
    owed: int = 0
    """Added weeks whose own pile was empty, still to be taken from another."""
    ending: Ending = ""

    @property
    def cards_left(self) -> int:
        return sum(self.deck)

    def pile(self, area: int) -> int:
        """How many of an area's cards can still be added to the deck."""
        return sum(self.unseen[area]) - self.deck[area]

    def vendors(self, team: Sequence[str]) -> list[Vendor]:
        return [area.vendor(tier) for area, tier in zip(self.content.areas, team, strict=True) if tier]

    def hiring(self, team: Sequence[str]) -> Effect:
        """What a team would do. An area may be left blank."""
        vendors = self.vendors(team)
        return Effect(
            sum(vendor.cost for vendor in vendors),
            sum(vendor.efficiency for vendor in vendors),
            sum(vendor.cards for vendor in vendors),
        )

    def effect(self, action: Actions) -> Effect:
        """What a move would do, with Double Shift and On Schedule counted in."""
        if isinstance(action, Hire):
            return self.hiring(action.team)
        if isinstance(action, Ignore):
            return Effect()
        card, harm = self.card, 2 if self.doubled else 1
        cost, efficiency, weeks = 0, self.content.boost if action.boost else 0, 0
        if isinstance(card, Card):
            for part in (card, card.options[action.option]) if card.options else (card,):
                cost += part.cost * harm if part.cost > 0 else part.cost
                efficiency += part.efficiency * harm if part.efficiency < 0 else part.efficiency
                weeks += part.weeks * harm
        return Effect(cost, efficiency, weeks)

    def efficiency_after(self, effect: Effect) -> int:
        return max(0, min(FULL, self.efficiency + effect.efficiency))

    def held_after(self, action: Choose | Ignore) -> int:
        return self.held + (self.kind == ON_SCHEDULE) - spends_on_schedule(action)

    def doubled_after(self, action: Choose | Ignore) -> bool:
        return self.kind == DOUBLE_SHIFT and not isinstance(action, Ignore)
