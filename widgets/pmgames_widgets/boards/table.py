"""Where a board's game lives."""

from collections.abc import Mapping
from typing import Any, Protocol

from pmgames.core import Match
from pmgames.core.protocol import Seat


class Table(Protocol):
    @property
    def match(self) -> Match: ...

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats that are played from this device."""

    def act(self, seat: Seat, action: Mapping[str, Any], question: str) -> None: ...

    def move_bots(self, all_of_them: bool) -> None:
        """Make one bot's move, or every one until a person is needed."""

    def catch_up(self) -> bool:
        """Take in what was done elsewhere. Return whether there was anything."""


class KernelTable:
    """A game that lives in a notebook's kernel, with all its people at one device."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.seats = tuple(seat for seat, player in enumerate(match.players) if not player.bot)
        self._seen = len(match.steps)

    def act(self, seat: Seat, action: Mapping[str, Any], question: str) -> None:
        self.match.act(seat, action, question)

    def move_bots(self, all_of_them: bool) -> None:
        if all_of_them:
            self.match.play_bots()
        elif (seat := self.match.waiting_bot()) is not None:
            self.match.act(seat, self.match.bot_action(seat))

    def catch_up(self) -> bool:
        seen, self._seen = self._seen, len(self.match.steps)  # another cell may have moved
        return seen != self._seen
