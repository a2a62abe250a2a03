"""Class codes, seat codes and made-up names, and the brake on guessing a code."""

import re
import secrets
import time
import unicodedata
from collections.abc import Collection

from sqlalchemy import delete, func, insert, select

from pmgames.classroom.schema import wrong_codes
from pmgames.classroom.store import Store

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing to mistake for a digit
CLASS_CODE_LENGTH = 5
SEAT_CODE_LENGTH = 16  # 69 bits

WRONG_A_MINUTE = 20  # past this, on all pages together, every try waits
CROWDED_SECONDS = 3.0
LONGEST_SECONDS = 8.0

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


class Brake:
    """Slows one page's tries at a code. It delays and never locks, so a prankster cannot shut a class out."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._wrong = 0

    def wait(self) -> None:
        """Call before looking a code up. The count in the store outlives a reload."""
        with self._store.reading() as db:
            recent = db.execute(select(func.count()).where(wrong_codes.c.at > time.time() - 60)).scalar_one()
        own = min(LONGEST_SECONDS, 2.0 ** min(self._wrong - 2, 10)) if self._wrong else 0
        time.sleep(max(own, CROWDED_SECONDS if recent >= WRONG_A_MINUTE else 0))

    def wrong(self) -> None:
        self._wrong += 1
        with self._store.writing() as db:
            db.execute(delete(wrong_codes).where(wrong_codes.c.at < time.time() - 60))
            db.execute(insert(wrong_codes).values(at=time.time()))
