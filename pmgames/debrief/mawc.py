"""A game of MAWC split into judgement and luck."""

from pmgames.games.mawc.debrief import split

__all__ = ["split"]
