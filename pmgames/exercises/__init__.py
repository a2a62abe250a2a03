"""The lessons' questions, and fresh ones for practice.

question("play-days").check(12)  # also .hint(1) and .solution
problem("total-float", seed=7)
"""

from pmgames.exercises.bank import question
from pmgames.exercises.practice import problem

__all__ = ["problem", "question"]
