"""Small charts as SVG text, for notebooks and pages alike. Each carries its own colours, and escapes all text."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, hypot
from typing import NamedTuple

from pmgames.display import NO_MATHS, Html

# The screens' palette. A notebook has no style sheet to take it from.
INK, SOFT, LINE, CARD = "#17233b", "#4d5870", "#cfc8b8", "#fffdf8"
HIVIS, BLUE, PALE_BLUE, GOOD, BAD = "#ffcb2f", "#174a7e", "#9dbfe0", "#14694a", "#b3301c"
SEATS = ("#ffb13d", "#7cc7f5", "#5fd0a5", "#f0a3cb", "#f5ec6b", "#bfb0f7")

WIDTH = 400  # narrow enough to be read on a phone; a projector scales it up
RADIUS, SMALL = 9, 4
CROWD, TALLEST = 5, 100  # more dots than this side by side lose their numbers; the highest pile


def tag(name: str, inside: str = "", /, **attributes: object) -> str:
    """`inside` is markup already."""
    values = {key: round(value, 1) if isinstance(value, float) else value for key, value in attributes.items()}
    written = "".join(f' {key.replace("_", "-")}="{escape(str(v))}"' for key, v in values.items() if v is not None)
    return f"<{name}{written}>{inside}</{name}>"


def text(x: float, y: float, words: object, anchor: str = "middle", **attributes: object) -> str:
    return tag("text", escape(str(words)), x=x, y=y, text_anchor=anchor, **attributes)


def line(x1: float, y1: float, x2: float, y2: float, stroke: str = LINE, **attributes: object) -> str:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **attributes)


def picture(width: int, height: float, label: str, parts: Iterable[str], role: str = "img", style: str = "") -> str:
    return Html(
        tag(
            "svg",
            tag("g", "".join(parts), font_size=13, fill=INK),
            viewBox=f"0 0 {width} {ceil(height)}",
            width=round(1.25 * width),
            role=role,
            aria_label=label,
            style=f"background:{CARD};{style}",
            **{"class": f"db-chart {NO_MATHS}"},
        )
    )


class Axis:
    """Places values between two coordinates, with whole-number ticks that take them all in."""

    def __init__(self, values: Sequence[float], start: float, end: float, most_ticks: int = 7) -> None:
        low, high = min(values), max(values)
        steps = (factor * 10**power for power in range(9) for factor in (1, 2, 5))
        step = next(step for step in steps if ceil(high / step) - floor(low / step) < most_ticks)
        first = floor(low / step) * step
        self.ticks = range(first, max(ceil(high / step) * step, first + step) + 1, step)
        self.start = start
        self.unit: float = (end - start) / (self.ticks[-1] - first)

    def __call__(self, value: float) -> float:
        return self.start + (value - self.ticks[0]) * self.unit

    def across(self, top: float, bottom: float, title: str) -> str:
        """Its grid lines, ticks and title, which take 38 units below `bottom`."""
        marks = (line(self(t), top, self(t), bottom) + text(self(t), bottom + 15, t, fill=SOFT) for t in self.ticks)
        return "".join(marks) + text(WIDTH / 2, bottom + 33, title, font_weight=700)


class Dot(NamedTuple):
    number: int
    x: float
    y: float = 0
    finished: bool = True


def _dot(x: float, y: float, radius: float, colour: str | None) -> str:
    """Hollow without a colour."""
    return tag("circle", cx=x, cy=y, r=radius, fill=colour or CARD, stroke=CARD if colour else INK)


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
        numbers = ", ".join(str(dot.number) for dot in group)
        half = 3.4 * len(numbers)
        beside = half + SMALL + 3
        spots = [(left + beside, level), (left - beside, level), (left, level - 13), (left, level + 13)]
        at, height = min(spots, key=lambda spot: clashes(spot[0], spot[1], half))
        taken.append((at, height, half))
        parts.append(_dot(left, level, SMALL + 1, BLUE if any(dot.finished for dot in group) else None))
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
