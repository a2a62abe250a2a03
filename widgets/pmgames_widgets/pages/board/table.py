"""Where a board's game lives: in a notebook's kernel, or in the server's store."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from pmgames.core import Match
from pmgames.core.protocol import Seat

if TYPE_CHECKING:
    from pmgames.classroom.table import StoredTable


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
    """A game in a notebook, with all its people at one device."""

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


class ServedTable:
    """A stored game, as one student plays it; or with no student, as everyone at one device does."""

    def __init__(self, stored: "StoredTable", student_id: int | None = None) -> None:
        self.stored, self._student_id = stored, student_id

    @property
    def match(self) -> Match:
        return self.stored.match

    @property
    def seats(self) -> tuple[Seat, ...]:
        ours = ((seat, s) for seat, s in enumerate(self.stored.sitters) if s.student_id == self._student_id)
        return tuple(seat for seat, sitter in ours if sitter.student_id or not sitter.bot)

    def act(self, seat: Seat, action: Mapping[str, Any], question: str) -> None:
        self.stored.act(seat, action, question, self._student_id)

    def move_bots(self, all_of_them: bool) -> None:
        if self._student_id is None:  # a class's bots are the referee's
            self.stored.move_bots(all_of_them)

    def catch_up(self) -> bool:
        return self.stored.catch_up()
