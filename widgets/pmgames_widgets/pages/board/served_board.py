"""The board under `pmgames serve`, where a game is kept in the store and survives a reload."""

from pmgames.classroom import solo
from pmgames.classroom.table import Gone
from pmgames.core import Match
from pmgames_widgets.pages.board.board import Board
from pmgames_widgets.pages.board.table import ServedTable
from pmgames_widgets.served import store


class ServedBoard(Board):
    durable = True

    def __init__(self, game: str) -> None:
        self._key = f"game:{game}"
        self._secret = ""
        super().__init__(game)

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        """The address names the game to go on with. Without one, the form offers this browser's last."""
        super().arrived(address, memory)
        secret = address or memory.get(self._key, "")
        stored = solo.find(store(), secret) if secret and not self.table else None
        if stored and stored.match.game is self._choices.game:
            self._secret = secret
            self.sit(ServedTable(stored))
            self._setting_up = not address

    def _begin(self, match: Match) -> None:
        self._secret = solo.keep(store(), match)
        stored = solo.find(store(), self._secret)
        assert stored
        self.sit(ServedTable(stored))
        self.remember(self._key, self._secret)
        self.do_setup(False)

    def do_setup(self, show: bool) -> None:
        super().do_setup(show)
        self.set_address("" if self._setting_up else self._secret)

    def tick(self) -> bool:
        try:
            return super().tick()
        except Gone:
            self.sit(None)
            self.do_setup(True)
            raise
