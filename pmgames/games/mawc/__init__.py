"""MAWC, a game of project risk: hire a team, then get an order system to 100% before money or time runs out."""

from pmgames.games.mawc.advice import advise
from pmgames.games.mawc.game import GAME
from pmgames.games.mawc.simulation import compare_teams, simulate
from pmgames.games.mawc.state import Choose, Hire, Ignore

__all__ = ["GAME", "Choose", "Hire", "Ignore", "advise", "compare_teams", "simulate"]
