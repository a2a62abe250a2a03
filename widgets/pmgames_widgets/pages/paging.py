"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Paged(Generic[Item]):
    """The page with this number, counted from 0. After the last comes the first again."""

    def __init__(self, items: Sequence[Item], size: int, number: int) -> None:
        self.total, self.pages = len(items), max(1, ceil(len(items) / size))
        self.number = number % self.pages
        self.shown = items[self.number * size : (self.number + 1) * size]
        self.first, self.last = self.number * size + 1, self.number * size + len(self.shown)
