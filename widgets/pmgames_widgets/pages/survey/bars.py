"""Diverging stacked bars: low answers run left of a centre line, and high answers right of it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from pmgames.charts.palette import BLUEPRINT, INK, RUST, WHITE, mixed
from pmgames.charts.svg import tag, text


class Look(NamedTuple):
    fill: str
    ink: str
    striped: bool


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
    low, high = (
        [Look(mixed(colour, tone), WHITE if tone == 100 else INK, colour == RUST) for tone in tones]
        for colour in (RUST, BLUEPRINT)
    )
    return [*low, *[Look(WHITE, INK, False)] * (points % 2), *reversed(high)]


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


def bar(drawn: Sequence[Segment]) -> str:
    """Sized by the style sheet, so that its figures keep the page's type at any width."""
    parts = [tag("line", x1="50%", x2="50%", y2="100%", stroke=INK, stroke_width=2)]
    for label, n, left, width, look in drawn:
        halo = {"stroke": look.fill, "stroke_width": "5", "stroke_linejoin": "round", "paint_order": "stroke"}
        figure = text("50%", "50%", n, dy="0.35em", fill=look.ink, **halo) if width >= 1.5 * len(str(n)) else ""
        inside = tag("title", escape(f"{label}: {n}")) + _painted(look) + figure
        place = {"x": f"{left}%", "y": "13%", "width": f"{width}%", "height": "74%"}
        parts += [tag("svg", inside, **place), tag("rect", fill="none", stroke=INK, **place)]
    return tag("svg", "".join(parts), aria_hidden="true", font_weight=700)


def swatch(look: Look) -> str:
    return tag("svg", _painted(look), aria_hidden="true")


def _painted(look: Look) -> str:
    """Stripes are the dashes of one very thick line, which the enclosing `svg` cuts to size."""
    dashes = {"stroke_width": 99, "stroke_dasharray": "2 6.5", "transform": "skewX(-45)"}
    stripes = tag("line", x2=2000, stroke=look.ink, opacity="0.45", **dashes) if look.striped else ""
    return tag("rect", width="100%", height="100%", fill=look.fill) + stripes
