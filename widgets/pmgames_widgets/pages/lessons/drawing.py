"""A small network as boxes and arrows: across the page, and down it for a phone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from pmgames.charts import svg
from pmgames.charts.layers import layered, spread
from pmgames.charts.palette import BLUEPRINT, HIVIS, HIVIS_PALE, INK, SOFT, WHITE
from pmgames.display import Html, listed
from pmgames.exercises.paths import check_small
from pmgames.schedule import Activity, Project
from pmgames.schedule.exact import show

WIDTH, LINE, GAP, LANE, EDGE = 104, 17, 34, 16, 6


class Layout(NamedTuple):
    direction: str
    width: float
    height: float
    corners: dict[str, tuple[float, float]]
    arrows: dict[tuple[str, str], str]  # SVG paths


class Drawing:
    """`dates` leaves a strip above and below each box's words, for early and late dates."""

    def __init__(self, project: Project, *, prices: bool = False, dates: bool = False) -> None:
        self.project, self.strip = check_small(project), 22 * dates
        self.names = {a.id: wrap(a.name, 12, max_lines=2, placeholder="…") for a in project.activities}
        for activity in project.activities:
            if prices and activity.crash and activity.crash.duration < activity.duration:
                self.names[activity.id].append(f"${show(activity.crash.cost_per_period)} a {project.unit}")
        self.width, self.height = WIDTH, 32 + LINE * max(map(len, self.names.values())) + 2 * self.strip
        self.layouts = [self._lay_out(down) for down in (False, True)]

    def draw(
        self,
        path: Sequence[str] = (),
        coming: Sequence[str] = (),
        act: Callable[..., str] | None = None,
        dates: Mapping[str, Sequence[str]] | None = None,
    ) -> Html:
        """`path` is lit and `coming` is dashed. With `act`, every box is a button."""
        project, before, pictures = self.project, self.project.predecessors(), []
        for layout in self.layouts:
            parts = [self._arrow(layout, link, link in pairwise(path)) for link in layout.arrows]
            for a in project.activities:
                known = (dates or {}).get(a.id, ())
                label = f"{a.id} {' '.join(self.names[a.id])}, {project.span(a.duration)}"
                label += f", after {listed(before[a.id].split(';'))}" if before[a.id] else ""
                label += f", dates {', '.join(map(str, known))}" if known else ""
                control = f'role="button" tabindex="0" {act("tap", id=a.id)}' if act else 'role="img"'
                inside = "".join(self._box(a, a.id in path, a.id in coming, known))
                at = "translate({} {})".format(*layout.corners[a.id])
                parts.append(svg.tag("g", inside, control, transform=at, aria_label=label))
            look = {"role": "group", "class_": f"pm-net pm-{layout.direction}"}
            widest = f"background:none;max-width:{layout.width / 15:.1f}em"
            pictures.append(svg.picture(layout.width, layout.height, "Network of activities", parts, widest, **look))
        return Html("".join(pictures))

    def _arrow(self, layout: Layout, link: tuple[str, str], lit: bool) -> str:
        x, y = layout.corners[link[1]]
        down = layout.direction == "down"
        head = f"M{x + self.width / 2} {y - 1}l-5-9h10z" if down else f"M{x - 1} {y + self.height / 2}l-9-5v10z"
        shapes = svg.tag("path", d=layout.arrows[link], fill="none") + svg.tag("path", d=head, fill=SOFT)
        return svg.tag("g", shapes, stroke=INK if lit else SOFT, stroke_width=4 if lit else 1.6)

    def _box(self, activity: Activity, lit: bool, coming: bool, dates: Sequence[str]) -> Iterator[str]:
        width, height, strip, id = self.width, self.height, self.strip, activity.id
        fill, edge = (HIVIS, 3) if lit else (HIVIS_PALE, 2.5) if coming else (WHITE, 1.6)
        outline = {"stroke": INK, "stroke_width": edge, "stroke_dasharray": "6 4" if coming else None}
        yield svg.tag("rect", width=width, height=height, rx=7, fill=fill, **outline)
        yield svg.text(8, strip + 22, id if len(id) <= 3 else f"{id[:2]}…", "start", font_size=19, font_weight=900)
        yield svg.text(width - 8, strip + 21, self.project.span(activity.duration), "end", font_weight=700)
        for row, words in enumerate(self.names[id], 1):
            yield svg.text(8, strip + 22 + LINE * row, words, "start", font_size=13.5)
        yield from (svg.line(0, y, width, y) for y in (strip, height - strip) if strip)
        corners = [(x, y, anchor) for y in (17, height - 6) for x, anchor in ((8, "start"), (width - 8, "end"))]
        for date, (x, y, anchor) in zip(dates, corners, strict=False):
            yield svg.text(x, y, date, anchor, fill=BLUEPRINT, font_size=15, font_weight=900)

    def _lay_out(self, down: bool) -> Layout:
        project = self.project
        ids = [activity.id for activity in project.activities]
        links = tuple((project.position(link.predecessor), project.position(link.successor)) for link in project.links)
        plan = layered(len(ids), links)
        depth, breadth = (self.height, self.width) if down else (self.width, self.height)
        across = spread(plan, breadth + 12, LANE)
        far = max(middle + (breadth if node < len(ids) else LANE) / 2 for node, middle in across.items())
        if sum(layer[0] - layer[-1] for layer in plan.layers if max(layer) < len(ids)) > 0:
            across = {node: far + EDGE - middle for node, middle in across.items()}  # so that B comes before C
        along = {node: EDGE + number * (depth + GAP) for number, layer in enumerate(plan.layers) for node in layer}

        def turned(a: float, b: float) -> tuple[float, float]:
            return (round(b, 1), round(a, 1)) if down else (round(a, 1), round(b, 1))

        def point(a: float, b: float) -> str:
            return "{} {}".format(*turned(a, b))

        arrows = {}
        for (before, after), route in plan.routes.items():
            path = ""
            for one, other in pairwise(route):
                start, a, b = along[one] + depth, across[one], across[other]
                path += f"{'L' if path else 'M'}{point(start, a)}"
                path += f"C{point(start + 16, a)} {point(start + 8, b)} {point(start + GAP - 9, b)}"
            arrows[ids[before], ids[after]] = f"{path}L{point(along[after] - 7, across[after])}"
        corners = {id: turned(along[box], across[box] - breadth / 2) for box, id in enumerate(ids)}
        size = turned(max(along.values()) + depth + EDGE, far + EDGE)
        return Layout("down" if down else "across", *size, corners, arrows)
