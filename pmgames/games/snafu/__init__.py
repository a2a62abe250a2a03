"""Nearly Done, the party game: fill in the blanks, amuse the Team Lead, and get through Plan-Do-Check-Act."""

from pmgames.games.snafu.game import GAME
from pmgames.games.snafu.simulation import simulate
from pmgames.games.snafu.state import Answer, Cancel, Choose, Discard, FirstLead, Pass, PlayOn, Refresh, StayOut

__all__ = [
    "GAME",
    "Answer",
    "Cancel",
    "Choose",
    "Discard",
    "FirstLead",
    "Pass",
    "PlayOn",
    "Refresh",
    "StayOut",
    "simulate",
]
