"""What all games share: the protocol, chance, running a game, records and content."""

from pmgames.core.content import load_content
from pmgames.core.match import Match
from pmgames.core.protocol import Action, Chance, Decide, Event, Game, IllegalMove, Over, Setting
from pmgames.core.record import Player
from pmgames.core.series import play_series

__all__ = [
    "Action",
    "Chance",
    "Decide",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Over",
    "Player",
    "Setting",
    "load_content",
    "play_series",
]
