"""Where things go on MAWC's line charts."""

from dataclasses import dataclass
from math import ceil, floor, log10


@dataclass(frozen=True)
class Plot:
    """Weeks run across from 0 to `weeks`, and values up from 0 to `most`."""

    weeks: int
    most: float
    width: int = 360
    height: int = 150
    left = 44
    top = 20

    @property
    def right(self) -> int:
        return self.width - 12

    @property
    def bottom(self) -> int:
        return self.height - 22

    def x(self, week: float) -> float:
        return round(self.left + (self.right - self.left) * week / max(self.weeks, 1), 1)

    def y(self, value: float) -> float:
        """A debt is drawn at 0."""
        return round(self.bottom - (self.bottom - self.top) * max(value, 0) / self.most, 1)

    @property
    def week_ticks(self) -> list[int]:
        step = 1 if self.weeks <= 10 else 2 if self.weeks <= 20 else 5
        return [*range(0, self.weeks - step // 2, step), self.weeks]


def round_up(dollars: int) -> int:
    """A top for the axis whose half is a round number too."""
    unit = max(2, 10 ** floor(log10(dollars)) // 2)
    return int(ceil(dollars / unit) * unit)


def short_dollars(dollars: float) -> str:
    unit, letter = (1_000_000, "M") if dollars >= 1_000_000 else (1000, "k") if dollars >= 1000 else (1, "")
    return f"${dollars / unit:.4g}{letter}"
