"""MAWC's state has no secret to disguise: which card the deck holds is settled only when it is drawn.

`test_rules.py` checks that the seed, which decides the draws, leaves no trace in the state.
"""


def disguise(state, seat, rng):
    return state
