"""A game's headline numbers, read from its events."""

from collections.abc import Iterable
from typing import NamedTuple

from pmgames.core.protocol import Event


class Totals(NamedTuple):
    days: int
    days_traded: int
    takeovers: int


def totals(events: Iterable[Event]) -> Totals:
    days = traded = takeovers = 0
    for event in events:
        days = event.facts["day"]
        traded += event.facts["days"] if event.kind == "traded" else 0
        takeovers += event.kind == "takeover"
    return Totals(days, traded, takeovers)
