"""The shape of FLOAT!'s cards and prices."""

from typing import Annotated, Literal

from msgspec import Meta

from pmgames.core.content import Scenario, Title
from pmgames.tables.toml import Data, check_distinct

MOST_DAYS = 3  # a square card has four sides: 0, 1, 2 and 3 days
NUMERALS = ("", "I", "II", "III")  # how a card shows its sequence

Dollars = Annotated[int, Meta(ge=0, le=1000)]


class ActivityCard(Data, frozen=True):
    name: Title
    sequence: Annotated[int, Meta(ge=1, le=3)]
    big: bool = False


class Phase(Data, frozen=True):
    name: Title
    activities: Annotated[tuple[ActivityCard, ...], Meta(min_length=1, max_length=24)]
    crane: bool = False

    def __post_init__(self) -> None:
        check_distinct("cards", "name", (card.name for card in self.activities))


class EventCard(Data, frozen=True):
    name: Title
    kind: Literal["nothing", "bonus", "progress", "delay", "extension", "skip"]
    days: Annotated[int, Meta(ge=0, le=MOST_DAYS)] = 0
    dollars: Dollars = 0
    copies: Annotated[int, Meta(ge=1, le=20)] = 1

    def __post_init__(self) -> None:
        for field, kinds in (("days", "progress delay extension"), ("dollars", "bonus progress delay")):
            if (self.kind in kinds.split()) != bool(getattr(self, field)):
                needs = "has no use for" if getattr(self, field) else "needs at least 1 in"
                raise ValueError(f"an event of kind {self.kind} {needs} the field {field}")


class Content(Scenario, frozen=True, kw_only=True, cache_hash=True):
    starting_capital: Dollars
    float_price: Dollars
    bonus_per_day: Dollars
    takeover_fee: Dollars
    events: Annotated[tuple[EventCard, ...], Meta(max_length=100)]
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=6)]

    def __post_init__(self) -> None:
        check_distinct("cards", "name", (card.name for card in self.events))
        if all(card.kind == "delay" for card in self.events):
            raise ValueError("events needs at least one card that is not a delay, or no work might ever be done")
