"""The activity-on-node network. It is laid out in pixels, so that its text always fits its boxes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap
from typing import Any, NamedTuple

from pmgames.charts.layers import Layers, layered, spread
from pmgames.schedule import Schedule
from pmgames.schedule.analysis import Timing
from pmgames.schedule.exact import show
from pmgames.schedule.passes import Step
from pmgames_widgets.figures import look

MOST_IN_FULL = 45
MOST_LINKS = 800
PAGE_WIDTH = 1220
TOP = 90

Point = tuple[float, float]


class _Grid:
    """Full boxes run across the page if they fit, and otherwise down it. Many boxes are drawn small."""

    def __init__(self, plan: Layers, full: bool, longest_id: int, labelled: bool, down: bool) -> None:
        self.plan, self.full = plan, full
        self.width, self.height = (112, 84) if full else (max(34, 8 * min(longest_id, 10) + 8), 32)
        count = len(plan.layers)
        least_gap = 64 if labelled and full else 36 if full else 24
        self.down = down or count * (self.width + least_gap) - least_gap > PAGE_WIDTH * (1 if full else 1.3)
        self.depth, breadth = (self.height, self.width) if self.down else (self.width, self.height)
        self.gap = (50 if labelled else 34) if self.down else max(least_gap, min(80, PAGE_WIDTH // count - self.width))
        self.across = spread(plan, breadth + (14 if full else 8), 14 if full else 7)
        self.along = {
            node: number * (self.depth + self.gap) + self.depth / 2
            for number, layer in enumerate(plan.layers)
            for node in layer
        }
        self.size = self._turned(max(self.along.values()) + self.depth / 2, max(self.across.values()) + breadth / 2)

    def _turned(self, along: float, across: float) -> Point:
        return (across, along) if self.down else (along, across)

    def middle(self, box: int) -> Point:
        return self._turned(self.along[box], self.across[box])

    def outline(self, box: int, grown: float = 0) -> list[Point]:
        (x, y), w, h = self.middle(box), self.width / 2 + grown, self.height / 2 + grown
        return [(x - w, y - h), (x + w, y - h), (x + w, y + h), (x - w, y + h), (x - w, y - h)]

    def path(self, link: tuple[int, int]) -> list[Point]:
        """Links bend only between layers, so none passes behind a box."""
        points = []
        for one, other in pairwise(self.plan.routes[link]):
            start, rise = self.along[one] + self.depth / 2, self.across[other] - self.across[one]
            for t in (step / 8 for step in range(9)):
                points.append(self._turned(start + t * (self.gap - 7), self.across[one] + rise * t * t * (3 - 2 * t)))
        return [*points, self._turned(self.along[link[1]] - self.depth / 2 - 5, self.across[link[1]])]


class _Known(NamedTuple):
    early: bool
    late: bool


def network(
    schedule: Schedule,
    *,
    most: int = 150,
    highlight: str | None = None,
    steps: Sequence[Step] | None = None,
    small: bool = False,
    down: bool = False,
) -> look.Figure:
    """Past `most` activities, those with least float are shown. With `steps`, only what they have found.

    `small` boxes fit a long project on one screen, and `down` runs it down the page, as suits a phone.
    """
    links = sorted(schedule.project.links, key=lambda link: schedule.project.position(link.predecessor))
    while True:
        shown = look.least_float(schedule, max(1, most), highlight)
        number = {timing.id: box for box, timing in enumerate(shown)}
        edges = [link for link in links if link.predecessor in number and link.successor in number]
        if len(edges) <= MOST_LINKS:
            break
        most = len(shown) * 3 // 4
    labels = defaultdict(list)
    ends = {link: (number[link.predecessor], number[link.successor]) for link in edges}
    for link in edges:
        if link.label:
            labels[ends[link]].append(link.label)
    pairs = tuple(dict.fromkeys(ends.values()))
    longest = max(len(timing.id) for timing in shown)
    grid = _Grid(layered(len(shown), pairs), len(shown) <= MOST_IN_FULL and not small, longest, bool(labels), down)

    done = {(step.direction, step.activity) for step in steps or ()}
    known = [_Known(*(steps is None or (way, t.id) in done for way in ("forward", "backward"))) for t in shown]
    critical = {ends[link] for link in schedule.critical_links if link in ends and known[ends[link][0]].late}
    marked = {box for box, timing in enumerate(shown) if timing.critical and known[box].late}
    traces = [
        _boxes([grid.outline(number[highlight], 6)] if highlight in number else [], look.HIVIS, look.INK, 1),
        *_links(grid, [pair for pair in pairs if pair not in critical], "#8790a3", 1.3),
        *_links(grid, sorted(critical), look.RED, 3.5),
        _boxes([grid.outline(box) for box in number.values() if box not in marked], "white", look.SOFT, 1),
        _boxes([grid.outline(box) for box in marked], look.RED_PALE, look.RED, 3),
        *_writing(grid, shown, known),
    ]
    notes = []
    for pair, words in labels.items():
        x, y = grid.path(pair)[4]
        if grid.full:
            notes.append({"x": x, "y": y, "text": "<br>".join(words), "bgcolor": look.CARD, "font": {"size": 12}})
    key = (
        "Top: early start, <b>duration</b>, early finish.<br>Bottom: late start, <b>float</b>, late finish."
        if grid.full
        else "Under each id is its total float.<br>Point at a box for its dates."
    )
    corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    legend = f"Thick boxes and links are critical.<br>{key}"
    notes.append(corner | {"text": legend, "align": "left", "font": {"size": 13, "color": look.SOFT}})
    width, height = max(grid.size[0] + 20, 350), grid.size[1] + 20
    return look.figure(
        [trace | {"type": "scatter"} for trace in traces],
        "Network" + look.part(len(shown), schedule),
        height + TOP,
        width=width + 8,
        margin={"l": 4, "r": 4, "t": TOP, "b": 0},
        xaxis={"visible": False, "range": [(grid.size[0] - width) / 2, (grid.size[0] + width) / 2]},
        yaxis={"visible": False, "range": [height - 10, -10]},
        annotations=[note | {"showarrow": False} for note in notes],
        showlegend=False,
        hovermode="closest",
        hoverdistance=50,
    )


def _strokes(lines: Sequence[Sequence[Point]]) -> dict[str, Any]:
    x, y = ([v for line in lines for v in (*(round(p[axis], 1) for p in line), None)] for axis in (0, 1))
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip"}


def _boxes(outlines: list[list[Point]], fill: str, edge: str, width: float) -> dict[str, Any]:
    return _strokes(outlines) | {"fill": "toself", "fillcolor": fill, "line": {"color": edge, "width": width}}


def _links(grid: _Grid, pairs: list[tuple[int, int]], colour: str, width: float) -> list[dict[str, Any]]:
    paths = [grid.path(pair) for pair in pairs]
    head = {"symbol": "triangle-down" if grid.down else "triangle-right", "size": 7 + 1.5 * width, "color": colour}
    tips = {"x": [path[-1][0] for path in paths], "y": [path[-1][1] for path in paths]}
    return [
        _strokes(paths) | {"line": {"color": colour, "width": width}},
        tips | {"mode": "markers", "marker": head, "hoverinfo": "skip"},
    ]


def _writing(grid: _Grid, shown: list[Timing], known: list[_Known]) -> list[dict[str, Any]]:
    cells: list[tuple[float, float, str]] = []
    rules: list[list[Point]] = []
    for box, (t, (early, late)) in enumerate(zip(shown, known, strict=True)):
        x, y = grid.middle(box)
        if not grid.full:
            slack = _brief(t.total_float) if late else "?"
            cells += [(x, y - 7, f"<b>{look.text(t.id, 10)}</b>"), (x, y + 8, slack)]
            continue
        label = f"{t.id} {t.name}".strip()
        lines = wrap(label[:60], 15)
        lines = [look.text(line) for line in lines[:1]] + [look.text(" ".join(lines[1:]), 15)] * (len(lines) > 1)
        cells.append((x, y, "<br>".join(lines).replace(look.text(t.id), f"<b>{look.text(t.id)}</b>", 1)))
        top = (t.early_start, early), (t.duration, True), (t.early_finish, early)
        bottom = (t.late_start, late), (t.total_float, late), (t.late_finish, late)
        for side, row in ((-1, top), (1, bottom)):
            rules.append([(x - 56, y + side * 21), (x + 56, y + side * 21)])
            for column, (value, found) in enumerate(row, start=-1):
                figure = _brief(value) if found else "?"
                cells.append((x + column * 37, y + side * 31, figure if column else f"<b>{figure}</b>"))
    xs, ys, words = zip(*cells, strict=True)
    points = [grid.middle(box) for box, found in enumerate(known) if found.late]
    hover = [look.details(t) for t, found in zip(shown, known, strict=True) if found.late]
    return [
        _strokes(rules) | {"line": {"color": "#b9b3a5", "width": 1}},
        {"x": xs, "y": ys, "text": words, "mode": "text", "hoverinfo": "skip"}
        | {"textfont": {"size": 13 if grid.full else 12}},
        {"x": [x for x, _ in points], "y": [y for _, y in points], "hovertext": hover, "hoverinfo": "text"}
        | {"mode": "markers", "marker": {"opacity": 0}},
    ]


def _brief(value: Any) -> str:
    """One decimal fits a box, but a float that is not zero must never read as zero."""
    return show(round(value, 1)) if value == 0 or value >= 0.1 else "&lt;0.1"
