"""Crashing as a minimum-cost flow, in exact numbers. It needs nothing compiled, so it also runs in a browser.

Every start and finish is an event, and every rule says that one event comes at least so long after another.
The cheapest times under such rules are the dual of a flow along them.
A percentage lag ties three events together, so it cannot be put this way.
"""

from collections.abc import Mapping
from math import lcm

import networkx as nx

from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import Project

Cuts = Mapping[str, Number]
Rule = tuple[int, int, Number]  # the second event is at least this long after the first
BEGIN, END = -2, -1  # the project's; activity number n starts at event 2n and finishes at 2n + 1


class Flow:
    def __init__(self, project: Project) -> None:
        self.activities = activities = project.activities
        self.prices = [a.crash.cost_per_period if a.crash else 0 for a in activities]
        self.rules: list[Rule] = [(BEGIN, 2 * place, 0) for place in range(len(activities))]
        self.rules += [(2 * place + 1, END, 0) for place in project.open_ends()]
        self.rules += [(2 * place, 2 * place + 1, (a.crash or a).duration) for place, a in enumerate(activities)]
        for number, before, after in project.network.sweep:
            link = project.links[number]
            self.rules.append((2 * before + (link.kind[0] == "F"), 2 * after + (link.kind[1] == "F"), link.lag))

    def fastest(self, keep: Cuts | None = None) -> Cuts:
        return self._earliest(*self._graph(keep))

    def best(self, overhead: Number) -> Cuts:
        graph, ticks = self._graph(None)
        money = lcm(*(price.denominator for price in (overhead, *self.prices)))
        return self._solve(graph, ticks, [int(price * money) for price in self.prices], int(overhead * money))

    def cheapest(self, target: Number, keep: Cuts | None = None) -> Cuts:
        graph, ticks = self._graph(keep, (END, BEGIN, -target))
        # A free cut is still made only where needed: it gets a price too small to outweigh any real one.
        money = lcm(*(price.denominator for price in self.prices))
        money *= 1 + int(ticks * sum(a.duration for a in self.activities))
        return self._solve(graph, ticks, [int(price * money) or 1 for price in self.prices], 0)

    def _graph(self, keep: Cuts | None, *more: Rule) -> tuple[nx.MultiDiGraph, int]:
        """The rules, in whole ticks; and how many ticks make a period."""
        longest = [(2 * n + 1, 2 * n, (keep or {}).get(a.id, 0) - a.duration) for n, a in enumerate(self.activities)]
        rules = [*self.rules, *longest, *more]
        ticks = lcm(*{gap.denominator for _, _, gap in rules})
        graph = nx.MultiDiGraph()
        graph.add_weighted_edges_from((first, second, int(-gap * ticks)) for first, second, gap in rules)
        return graph, ticks

    def _solve(self, graph: nx.MultiDiGraph, ticks: int, prices: list[int], overhead: int) -> Cuts:
        demands = {BEGIN: -overhead, END: overhead}
        for place, price in enumerate(prices):
            demands |= {2 * place: price, 2 * place + 1: -price}
        nx.set_node_attributes(graph, demands, "demand")
        _, flow = nx.network_simplex(graph)
        # A rule that carries flow is met exactly, so it holds in both directions.
        edges = graph.edges(keys=True, data="weight")
        graph.add_weighted_edges_from([(b, a, -weight) for a, b, key, weight in edges if flow[a][b][key]])
        return self._earliest(graph, ticks)

    def _earliest(self, graph: nx.MultiDiGraph, ticks: int) -> Cuts:
        """The cuts made when every event is as early as the rules allow."""
        early = nx.single_source_bellman_ford_path_length(graph, BEGIN)
        cuts = (
            (a.id, ratio(a.duration * ticks - early[2 * place] + early[2 * place + 1], ticks))
            for place, a in enumerate(self.activities)
        )
        return {id: cut for id, cut in cuts if cut}
