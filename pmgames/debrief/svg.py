"""Small charts as SVG text, for notebooks and pages alike. Each carries its own colours, and escapes all text."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, hypot
from typing import NamedTuple

# The screens' palette. A notebook has no style sheet to take it from.
INK, SOFT, LINE, CARD = "#17233b", "#4d5870", "#cfc8b8", "#fffdf8"
HIVIS, BLUE, PALE_BLUE, GOOD, BAD = "#ffcb2f", "#174a7e", "#9dbfe0", "#14694a", "#b3301c"
SEATS = ("#ffb13d", "#7cc7f5", "#5fd0a5", "#f0a3cb", "#f5ec6b", "#bfb0f7")

WIDTH = 400  # narrow enough to be read on a phone; a projector scales it up
RADIUS = 9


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
    return tag(
        "svg",
        tag("g", "".join(parts), font_size=13, fill=INK),
        viewBox=f"0 0 {width} {ceil(height)}",
        width=round(1.25 * width),
        role=role,
        aria_label=label,
        style=f"background:{CARD};{style}",
        **{"class": "db-chart tex2jax_ignore mathjax_ignore"},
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


def _dot(x: float, y: float, label: str, colour: str | None) -> str:
    """Hollow without a colour. It widens to hold the numbers of games that came out alike."""
    half = max(RADIUS, 3 * len(label) + 2)
    box = {"x": x - half, "y": y - RADIUS, "width": 2 * half, "height": 2 * RADIUS, "rx": RADIUS}
    shape = tag("rect", fill=colour or CARD, stroke=CARD if colour else INK, **box)
    return shape + text(x, y + 4, label, font_size=11, font_weight=800, fill="#fff" if colour else INK)


def scatter(dots: Sequence[Dot], across: str, up: str, label: str) -> str:
    top, bottom = 34, 215
    x = Axis([0, *(dot.x for dot in dots)], 54, WIDTH - 24)
    y = Axis([dot.y for dot in dots], bottom - 12, top, most_ticks=6)
    parts = [x.across(top - 8, bottom, across), text(0, 13, up, "start", font_weight=700)]
    parts += [line(34, y(t), WIDTH - 10, y(t)) + text(28, y(t) + 4, t, "end", fill=SOFT) for t in y.ticks]
    alike: dict[tuple[float, float], list[Dot]] = {}
    for dot in dots:
        alike.setdefault((dot.x, dot.y), []).append(dot)
    for (at_x, at_y), group in alike.items():
        numbers = ",".join(str(dot.number) for dot in group)
        parts.append(_dot(x(at_x), y(at_y), numbers, BLUE if any(dot.finished for dot in group) else None))
    return picture(WIDTH, bottom + 38, label, parts)


def swarms(rows: Sequence[tuple[str, str | None, Sequence[Dot]]], across: str, label: str) -> str:
    """For each row's title, colour and dots, a band in which dots keep their x and pile up so as not to overlap."""
    x = Axis([0, *(dot.x for _, _, dots in rows for dot in dots)], 20, WIDTH - 16)
    parts: list[str] = []
    top = 0.0
    for title, colour, dots in rows:
        placed: list[tuple[float, float]] = []
        for dot in dots:
            lift = 0.0
            while any(hypot(x(dot.x) - left, lift - up) < 2 * RADIUS - 1 for left, up in placed):
                lift += 1
            placed.append((x(dot.x), lift))
        floor_at = top + 46 + max((lift for _, lift in placed), default=0)
        parts += [text(2, top + 17, title, "start", font_weight=800), line(0, floor_at, WIDTH, floor_at, INK)]
        for dot, (left, lift) in zip(dots, placed, strict=True):
            parts.append(_dot(left, floor_at - RADIUS - 3 - lift, str(dot.number), colour))
        top = floor_at
    return picture(WIDTH, top + 38, label, [x.across(0, top, across), *parts])
