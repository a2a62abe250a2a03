"""Where the boxes and arrows of a small network go: across the page, and down it for a phone."""

from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from pmgames.exercises.paths import check_small
from pmgames.schedule import Project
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

    def _lay_out(self, down: bool) -> Layout:
        from pmgames_widgets.figures.layers import layered, spread  # which loads networkx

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
