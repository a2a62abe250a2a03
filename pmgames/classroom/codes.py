"""Class codes, seat codes and made-up names."""

import re
import secrets
import unicodedata
from collections.abc import Collection

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing to mistake for a digit
CLASS_CODE_LENGTH = 5
SEAT_CODE_LENGTH = 16  # 69 bits

MOODS = """Brave Bright Calm Clever Cosmic Curious Daring Eager Fair Gentle Golden Handy Jolly Keen Kind Lively Lucky
Merry Mighty Nimble Noble Plucky Polite Quick Snappy Steady Sunny Swift Tidy Witty"""
ANIMALS = """Badger Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibex Jaguar Kestrel Koala Lemur Lion Llama
Lynx Marten Narwhal Ocelot Orca Otter Owl Panda Penguin Puffin Quokka Raven Robin Seal Tapir Tiger
Toucan Wombat Zebra"""


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def tidy_code(typed: str) -> str:
    """A code however it was typed: any case, with spaces or dashes."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:200]).upper())


def spaced(code: str) -> str:
    return "-".join(re.findall(".{1,4}", code))


def friendly_name(taken: Collection[str] = ()) -> str:
    """A name not yet taken, and if possible with an animal of its own, so that it is easy to call out."""
    used = {word for name in taken for word in name.split()}
    animals = [animal for animal in ANIMALS.split() if animal not in used] or ANIMALS.split()
    names = [f"{mood} {animal}" for mood in MOODS.split() for animal in animals]
    return secrets.choice([name for name in names if name not in taken])
