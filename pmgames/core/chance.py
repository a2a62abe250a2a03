"""Luck as a function of the seed, a named stream and a counter, the same on every machine."""

import secrets
from hashlib import blake2b
from typing import Any

from pmgames.core.protocol import Chance

SEED_BITS = 53  # what every JSON reader keeps exactly


def fresh_seed() -> int:
    return secrets.randbits(SEED_BITS)


def number(seed: int, stream: str, counter: int) -> int:
    """A number that can serve as a seed itself, and gives away nothing about `seed`."""
    digest = blake2b(f"{seed}/{stream}/{counter}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> (64 - SEED_BITS)


def draw(chance: Chance, seed: int, counter: int) -> Any:
    """The outcome of a stream's draw number `counter`."""
    ticket = number(seed, chance.stream, counter) * sum(chance.odds.values()) >> SEED_BITS
    for outcome, weight in chance.odds.items():
        ticket -= weight
        if ticket < 0:
            return outcome
    raise ValueError(f"Stream {chance.stream} has nothing to draw.")
