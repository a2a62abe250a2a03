"""Keeps a desk in the visitor's browser.

Tabs share that memory, and are not told of each other's changes. So nothing is overwritten: each version of a project
has a key made from its content, and a page deletes the versions that it wrote itself as it replaces them. A version
that it found may still be on show in another tab. That one stays, out of sight unless that tab's address asks for it.
If two tabs change one project, both results are there at the next visit.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

from pmgames.schedule.examples import TITLES
from pmgames_widgets.pages.explorer.desk import Desk, History
from pmgames_widgets.pages.explorer.packing import Packer, unpack

PREFIX = "explorer-project-"
MOST_EACH = 2_000_000  # characters
MOST_IN_ALL = 2_400_000  # the smallest browsers hold 2.5 million, and a seat's code must still fit
MOST_EARLIER, MOST_EARLIER_EACH = 3, 50_000  # versions that stay for other tabs, and their characters

FORGETFUL = "This browser keeps nothing for this page, so a reload loses your work. Download it before you leave."
TOO_LARGE = "This project is too large for the browser to keep, so a reload loses it. Download it before you leave."
NO_ROOM = (
    "This browser has no room for this project as it now is, so a reload loses your latest work. "
    "Download it, or remove a project that you no longer need."
)


@dataclass
class _Shelf:
    """What the browser holds of one project."""

    key: str = ""
    text: str = ""
    found: bool = False  # rather than written by this page
    follows: list[str] = field(default_factory=list)
    replaced: tuple[str, str] = ("", "")  # put back if the browser refuses `text`
    trouble: str = ""
    packer: Packer = field(default_factory=Packer)


class Keeper:
    def __init__(self, desk: Desk, remember: Callable[[str, str], None]) -> None:
        self._desk, self._send = desk, remember
        self._seen = dict(desk.histories)  # a notebook's own project needs no keeping until it is changed
        self._shelves: dict[str, _Shelf] = defaultdict(_Shelf)
        self._sizes: dict[str, int] = {}
        self.forgetful = False
        self.unreadable = False

    @property
    def trouble(self) -> str:
        """Why the project on show would not survive a reload."""
        return FORGETFUL if self.forgetful else self._shelves[self._desk.id].trouble

    @property
    def stamp(self) -> str:
        """Names the kept version of the project on show, if there is one."""
        return self._shelves[self._desk.id].key.removeprefix(PREFIX)

    def load(self, memory: Mapping[str, str], stamp: str) -> str | None:
        """Put what is kept on the desk. Returns the id of the version with this stamp, if it is there."""
        self.forgetful = "forgetful" in memory
        self._sizes = {key: len(text) for key, text in memory.items() if key.startswith(PREFIX)}
        wanted = PREFIX + stamp
        records = {key: record for key in self._sizes if (record := unpack(memory[key]))}
        self.unreadable = len(records) < len(self._sizes)
        hidden = {key for record in records.values() for key in record.follows} - {wanted}
        found: dict[str, History] = {}
        for key in sorted(records.keys() - hidden, key=lambda key: (key != wanted, key)):
            id, history, follows = records[key]
            if id in found:
                id, history = secrets.token_hex(4), replace(history, aside="(from another tab)")
            found[id] = history
            self._shelves[id] = _Shelf(key, memory[key], True, [key for key in follows if key in records])
        self._desk.restore(dict(sorted(found.items(), key=lambda item: item[1].title)))
        self._seen |= {id: self._desk.histories[id] for id in found}
        return records[wanted].id if wanted in records else None

    def save(self) -> None:
        histories = {id: h for id, h in self._desk.histories.items() if id not in TITLES or h.changed}
        removed = [self._shelves.pop(id, _Shelf()) for id in self._seen.keys() - histories.keys()]
        self._forget(*(key for shelf in removed for key in (shelf.key, *shelf.follows)))
        for id, history in histories.items():
            if history is not self._seen.get(id) or (removed and self._shelves[id].trouble):
                self._write(id, history)
        self._seen = histories

    def refused(self, key: str) -> None:
        self._sizes.pop(key, None)
        for shelf in self._shelves.values():
            if shelf.key == key:
                (shelf.key, shelf.text), shelf.replaced, shelf.trouble = shelf.replaced, ("", ""), NO_ROOM
                if shelf.key:
                    self._remember(shelf.key, shelf.text)

    def _write(self, id: str, history: History) -> None:
        shelf = self._shelves[id]
        follows = shelf.follows
        if shelf.found and len(shelf.text) <= MOST_EARLIER_EACH:
            follows = [*follows, shelf.key][-MOST_EARLIER:]
        spent = {shelf.key, *shelf.follows} - set(follows)
        text = shelf.packer.pack(id, history, follows)
        others = sum(size for key, size in self._sizes.items() if key not in spent)
        if len(text) > MOST_EACH or others + len(text) > MOST_IN_ALL:
            shelf.trouble = TOO_LARGE if len(text) > MOST_EACH else NO_ROOM
            return
        self._forget(*spent)  # first, since there may not be room for both
        key = PREFIX + sha256(text.encode()).hexdigest()[:12]
        self._shelves[id] = _Shelf(key, text, False, follows, (shelf.key, shelf.text), packer=shelf.packer)
        self._remember(key, text)

    def _remember(self, key: str, text: str) -> None:
        self._sizes[key] = len(text)
        self._send(key, text)

    def _forget(self, *keys: str) -> None:
        for key in keys:
            if self._sizes.pop(key, 0):
                self._send(key, "")
