"""The shape of MAWC's vendors, cards and limits."""

from typing import Annotated

from msgspec import Meta

from pmgames.core.content import Scenario, Text, Title
from pmgames.tables.toml import Data, check_distinct

AREAS = ("shipping", "inventory", "it", "website")
TIERS = ("budget", "standard", "premium")
FULL = 100  # per cent
MOST_DOLLARS = 100_000_000
MOST_WEEKS = 3

Cost = Annotated[int, Meta(ge=-MOST_DOLLARS, le=MOST_DOLLARS)]
Points = Annotated[int, Meta(ge=-FULL, le=FULL)]
Weeks = Annotated[int, Meta(ge=0, le=MOST_WEEKS)]


class Option(Data, frozen=True):
    name: Title
    cost: Cost = 0
    efficiency: Points = 0
    weeks: Weeks = 0


class Card(Data, frozen=True):
    """Its own cost, efficiency and weeks always apply. Those of one option come on top."""

    name: Title
    text: Text = ""
    cost: Cost = 0
    efficiency: Points = 0
    weeks: Weeks = 0
    options: Annotated[tuple[Option, ...], Meta(max_length=3)] = ()
    copies: Annotated[int, Meta(ge=1, le=10)] = 2

    def __post_init__(self) -> None:
        if len(self.options) == 1:
            raise ValueError("the field options needs two or three to choose between, or none")
        check_distinct("options", "name", [option.name for option in self.options])


class Wild(Data, frozen=True):
    name: Title
    text: Text = ""
    copies: Annotated[int, Meta(ge=0, le=3)] = 1


class Vendor(Data, frozen=True, kw_only=True):
    name: Title
    text: Text = ""
    cost: Annotated[int, Meta(ge=0, le=MOST_DOLLARS)]
    efficiency: Points
    cards: Annotated[int, Meta(ge=1, le=20)]


class Area(Data, frozen=True):
    name: Title
    budget: Vendor
    standard: Vendor
    premium: Vendor
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=20)]

    def __post_init__(self) -> None:
        check_distinct("cards", "name", [card.name for card in self.cards])
        pile = sum(card.copies for card in self.cards)
        if pile > 40:
            raise ValueError(f"the field copies adds up to a pile of {pile} cards, and the limit is 40")
        for vendor in map(self.vendor, TIERS):
            if vendor.cards > pile:
                raise ValueError(
                    f'"{vendor.name}" has {vendor.cards} in the field cards, but the pile holds only {pile}. '
                    "Add cards or copies, or lower that number"
                )

    def vendor(self, tier: str) -> Vendor:
        vendor: Vendor = getattr(self, tier)
        return vendor


class Content(Scenario, frozen=True, kw_only=True, cache_hash=True):
    story: Text = ""
    starting_budget: Annotated[int, Meta(ge=1, le=MOST_DOLLARS)]
    starting_efficiency: Annotated[int, Meta(ge=0, le=FULL)]
    lose_below: Annotated[int, Meta(ge=0, lt=FULL)]
    weeks_to_win: Annotated[int, Meta(ge=1, le=6)]
    last_week: Annotated[int, Meta(ge=1, le=52)]
    boost: Annotated[int, Meta(ge=1, le=FULL)]
    on_schedule: Wild
    double_shift: Wild
    shipping: Area
    inventory: Area
    it: Area
    website: Area

    def __post_init__(self) -> None:
        if self.cheapest_team >= self.starting_budget:
            raise ValueError(
                f"the cheapest team costs ${self.cheapest_team:,}, so the field starting_budget must be more than that"
            )

    @property
    def areas(self) -> tuple[Area, ...]:
        return self.shipping, self.inventory, self.it, self.website

    @property
    def cheapest_team(self) -> int:
        return sum(min(area.vendor(tier).cost for tier in TIERS) for area in self.areas)
