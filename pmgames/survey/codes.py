"""Pairing codes: random, so that they say nothing about a student, and able to reveal a typing slip."""

import re
import secrets

from pmgames.errors import InputError

# Consonants spell no word, and no spreadsheet takes them for a date or a number.
# Their count is prime, so the last letter catches any one wrong letter and any two that are swapped.
LETTERS = "BCDGHJLMNPRSTVWXZ"
LENGTH = 7
SLIPS = 72  # two sheets


def new_code() -> str:
    return _checked("".join(secrets.choice(LETTERS) for _ in range(LENGTH - 1)))


def slip_codes() -> list[str]:
    codes: dict[str, None] = {}
    while len(codes) < SLIPS:
        codes[new_code()] = None
    return list(codes)


def typed_code(text: str) -> str:
    """The code that a student typed, or a message asking them to look again."""
    code = re.sub(r"[\s-]", "", text).upper()
    if len(code) != LENGTH or not set(code) <= set(LETTERS) or code != _checked(code[:-1]):
        raise InputError(f"That is not a survey code. It has {LENGTH} letters and no vowels: check each one.")
    return code


def _checked(start: str) -> str:
    total = sum(place * LETTERS.index(letter) for place, letter in enumerate(start, start=1))
    return start + LETTERS[total % len(LETTERS)]
