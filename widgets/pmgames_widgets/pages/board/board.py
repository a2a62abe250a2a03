"""The board as a widget, for notebooks."""

from pmgames.core import Match
from pmgames_widgets.hosts.jupyter import ScreenWidget
from pmgames_widgets.pages.board.page import BoardPage


class Board(ScreenWidget):
    """`Board("float")` opens on a form for a new game; `Board(match)` shows a game that you started in code."""

    screen: BoardPage

    def __init__(self, game: str | Match = "float") -> None:
        super().__init__(BoardPage(game, stored=False))

    @property
    def match(self) -> Match | None:
        """The game on the board, once there is one."""
        return self.screen.match
