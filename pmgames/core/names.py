"""What players are called: the letter on a seat's token, and the names that people type."""

import unicodedata
from collections.abc import Collection
from string import ascii_uppercase

from pmgames.errors import InputError

LONGEST_NAME = 24


def seat_letter(seat: int) -> str:
    """A for seat 0, on to Z, and then AA."""
    rounds, letter = divmod(seat, len(ascii_uppercase))
    return (seat_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def tidy_name(typed: str, taken: Collection[str] = ()) -> str:
    """The name as typed, with a number after it if a namesake is already there."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise InputError("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have at most {LONGEST_NAME} letters; that one has {len(name)}.")
    # Joiners belong to emoji and to several scripts. Other invisible characters can disguise a name.
    if any(unicodedata.category(letter)[0] == "C" and letter not in "\u200c\u200d" for letter in name):
        raise InputError("That name holds an invisible character. Type it again by hand.")
    others = {other.casefold() for other in taken}
    candidates = (name, *(f"{name} ({number})" for number in range(2, len(others) + 2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in others)
