"""Charts of numbered dots, such as a class's games."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from pmgames.charts.palette import BLUEPRINT, CARD, INK, SOFT
from pmgames.charts.svg import WIDTH, Axis, circle, line, picture, text

RADIUS, SMALL = 9, 4
CROWD, TALLEST = 5, 100  # more dots than this side by side lose their numbers; the highest pile
MOST_NUMBERED = 30  # with more dots than this, their numbers would hide them


class Dot(NamedTuple):
    number: int
    x: float
    y: float = 0
    finished: bool = True


def _dot(x: float, y: float, radius: float, colour: str | None) -> str:
    """Hollow without a colour."""
    return circle(x, y, radius, colour or CARD, stroke=CARD if colour else INK)


def scatter(dots: Sequence[Dot], across: str, up: str, label: str) -> str:
    top, bottom = 34, 215
    x = Axis([0, *(dot.x for dot in dots)], 60, WIDTH - 30)
    y = Axis([dot.y for dot in dots], bottom - 12, top, most_ticks=6)
    parts = [x.across(top - 8, bottom, across), text(0, 13, up, "start", font_weight=700)]
    parts += [line(34, y(t), WIDTH - 10, y(t)) + text(28, y(t) + 4, t, "end", fill=SOFT) for t in y.ticks]
    alike: dict[tuple[float, float], list[Dot]] = {}
    for dot in dots:
        alike.setdefault((x(dot.x), y(dot.y)), []).append(dot)
    taken = [(left, level, SMALL + 0.0) for left, level in alike]  # each a centre and half a width

    def clashes(left: float, level: float, half: float) -> int:
        outside = not half < left < WIDTH - half
        return 9 * outside + sum(abs(left - a) < half + other and abs(level - b) < 11 for a, b, other in taken)

    for (left, level), group in alike.items():
        parts.append(_dot(left, level, SMALL + 1, BLUEPRINT if any(dot.finished for dot in group) else None))
        if len(dots) > MOST_NUMBERED:
            continue
        numbers = ", ".join(str(dot.number) for dot in group) if len(group) < 5 else f"{len(group)} games"
        half = 3.4 * len(numbers)
        beside = half + SMALL + 3
        spots = [(left + beside, level), (left - beside, level), (left, level - 13), (left, level + 13)]
        at, height = min(spots, key=lambda spot: clashes(spot[0], spot[1], half))
        taken.append((at, height, half))
        parts.append(
            text(at, height + 4.5, numbers, font_weight=800, stroke=CARD, stroke_width=3, paint_order="stroke")
        )
    return picture(WIDTH, bottom + 38, label, parts)


def swarms(rows: Sequence[tuple[str, str | None, Sequence[Dot]]], across: str, label: str) -> str:
    """For each row's title, colour and dots, a band in which dots keep their x and pile up.

    In a crowd they are small and have no numbers, so that the chart stays low.
    """
    x = Axis([0, *(dot.x for _, _, dots in rows for dot in dots)], 20, WIDTH - 16)
    parts: list[str] = []
    top = 0.0
    for title, colour, dots in rows:
        crowded = {dot for dot in dots if sum(abs(x(dot.x) - x(other.x)) < 2 * RADIUS for other in dots) > CROWD}
        placed: dict[Dot, tuple[float, float]] = {}  # the height of its centre, and its radius
        for dot in sorted(dots, key=lambda dot: dot in crowded):
            lift = radius = SMALL if dot in crowded else RADIUS
            while any(hypot(x(dot.x) - x(other.x), lift - up) < radius + r for other, (up, r) in placed.items()):
                lift += 1
            placed[dot] = lift, radius
        tallest = max((lift for lift, _ in placed.values()), default=RADIUS)
        squeeze = min(1, TALLEST / tallest)
        base = top + 36 + min(tallest, TALLEST)
        parts += [text(2, top + 17, title, "start", font_weight=800), line(0, base, WIDTH, base, INK)]
        for dot, (up, size) in reversed(placed.items()):
            y = base - 3 - (size + (up - size) * squeeze if dot in crowded else up)
            parts.append(_dot(x(dot.x), y, size, colour))
            if dot not in crowded:
                parts.append(
                    text(x(dot.x), y + 4, dot.number, font_size=11, font_weight=800, fill=CARD if colour else INK)
                )
        top = base
    return picture(WIDTH, top + 38, label, [x.across(0, top, across), *parts])
