"""The Plan-Do-Check-Act board: its spaces, and the arrows between them."""

from typing import Literal

from msgspec import Struct

from pmgames.games.snafu.content import REVIEW, Track

Zone = Literal["Kick Off", "Plan", "Do", "Check", "Act", "Success!"]


class Space(Struct, frozen=True):
    """`forward`, `back` and `down` are places on the board. An arrow that is missing leads to the space itself."""

    name: str
    zone: Zone
    column: int
    to_go: int
    """Steps from here to Success!."""
    forward: int
    back: int
    down: int

    @property
    def review(self) -> bool:
        return self.name == REVIEW


Board = tuple[Space, ...]


def lay_out(track: Track) -> Board:
    """The top row from Kick Off to Success!, then a Check and an Act for each review in the Do zone."""
    names: list[tuple[str, Zone]] = [("Kick Off", "Kick Off")]
    names += [(name, "Plan") for name in track.plan]
    names += [(name, "Do") for name in track.do]
    names += [("Success!", "Success!")]
    last = len(names) - 1
    top: list[Space] = []
    below: list[Space] = []
    for column, (name, zone) in enumerate(names):
        down, to_go = column, last - column
        if (name, zone) == (REVIEW, "Do"):
            down = check = len(names) + len(below)
            act = check + 1
            below.append(Space("Check", "Check", column, to_go + 1, forward=act, back=column, down=check))
            below.append(Space("Act", "Act", column + 1, to_go, forward=column + 1, back=check, down=act))
        top.append(Space(name, zone, column, to_go, min(column + 1, last), max(column - 1, 0), down))
    return (*top, *below)
