"""FLOAT!, a construction scheduling game by Gunnar Lucko: finish your activities in time, or trade for days."""

from pmgames.games.float_game.game import GAME
from pmgames.games.float_game.routes import suggested_route
from pmgames.games.float_game.simulation import simulate
from pmgames.games.float_game.state import Buy, CallFloat, GiveUp, KeepDays, Move, Roll, Sell, TakeDays, TakeDollars

__all__ = [
    "GAME",
    "Buy",
    "CallFloat",
    "GiveUp",
    "KeepDays",
    "Move",
    "Roll",
    "Sell",
    "TakeDays",
    "TakeDollars",
    "simulate",
    "suggested_route",
]
