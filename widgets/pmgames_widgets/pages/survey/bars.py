"""Diverging stacked bars: low answers run left of a centre line, and high answers right of it."""

from collections.abc import Sequence
from typing import NamedTuple


class Look(NamedTuple):
    side: str
    tone: int  # per cent of the side's full colour


class Segment(NamedTuple):
    label: str
    n: int
    left: float  # per cent of the chart's width
    width: float
    look: Look


def looks(points: int) -> list[Look]:
    """Each point's style. Low answers are striped, and the further from the middle, the darker."""
    half = points // 2
    # The middle tones are skipped, because neither dark nor light figures can be read on them.
    tones = [100, *(round(55 * (half - step) / half) + 6 for step in range(1, half))]
    middle = [Look("middle", 0)] * (points % 2)
    return [*(Look("low", tone) for tone in tones), *middle, *(Look("high", tone) for tone in reversed(tones))]


def segments(labels: Sequence[str], counts: Sequence[int]) -> list[Segment]:
    """Half the chart's width is everyone, so every bar in a report is drawn to one scale."""
    total, half = sum(counts) or 1, len(counts) // 2
    left = 50 - 50 * (sum(counts[:half]) + len(counts) % 2 * counts[half] / 2) / total
    drawn = []
    for label, count, look in zip(labels, counts, looks(len(counts)), strict=True):
        width = 50 * count / total
        if count:
            drawn.append(Segment(label, count, round(left, 2), round(width, 2), look))
        left += width
    return drawn
