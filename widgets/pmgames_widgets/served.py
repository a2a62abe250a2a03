"""What `pmgames serve` tells its kernels, through their environment."""

import os
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

if TYPE_CHECKING:
    from pmgames.classroom import Store

VARIABLE = "PMGAMES_SERVED"


class Served(Struct, frozen=True):
    data: str
    """The folder with the log."""
    store: str
    address: str
    """The front page, as students' devices reach it."""
    reachable: bool
    """Whether other devices can reach it at all."""
    status_file: str


class Status(Struct, frozen=True):
    """How ready the server is. It writes this to `Served.status_file` as it changes."""

    pages: int = 0
    ready: int = 0
    wanted: int = 0
    seconds_to_ready: float | None = None


def is_served() -> bool:
    return VARIABLE in os.environ


def served() -> Served:
    return msgspec.json.decode(os.environ[VARIABLE], type=Served)


@cache
def store() -> "Store":
    from pmgames.classroom import Store  # a board in a notebook needs no database

    return Store(served().store)
