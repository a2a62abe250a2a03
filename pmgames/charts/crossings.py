"""Order each layer of a network so that few links cross: sort by the neighbours' places, then swap side by side.

The libraries that do this are compiled, and the lessons must draw the same picture in a browser.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Collection, Mapping
from random import Random

ROUNDS = 6
STARTS, MOST_RESTARTED = 8, 60  # a network of up to that many nodes is tried from several shuffled orders

Neighbours = Mapping[int, list[int]]


def untangled(layers: list[list[int]], hops: Collection[tuple[int, int]]) -> list[list[int]]:
    """Nodes are numbered from 0, and each hop joins one to a node in the next layer."""
    # A dead end between two links that merge would seem to join them. An unseen link onward keeps it clear.
    hops, going_on = list(hops), {one for one, _ in hops}
    dead_ends = [[], *([node for node in layer if node not in going_on] for layer in layers[:-1])]
    hops += [(node, ~node) for layer in dead_ends for node in layer]
    longer = [[*layer, *(~node for node in ends)] for layer, ends in zip(layers, dead_ends, strict=True)]
    return [[node for node in layer if node >= 0] for layer in _ordered(longer, hops)]


def _ordered(layers: list[list[int]], hops: list[tuple[int, int]]) -> list[list[int]]:
    """Of equally good orders, the first found is kept."""
    before, after = defaultdict(list), defaultdict(list)
    for one, other in hops:
        after[one].append(other)
        before[other].append(one)
    place = {node: at for layer in layers for at, node in enumerate(layer)}
    best, fewest = layers, _crossings(layers, after, place)
    luck = Random(0)
    for start in range(STARTS if len(place) <= MOST_RESTARTED else 2):
        order = [luck.sample(layer, len(layer)) if start > 1 else list(layer) for layer in layers]
        place = {node: at for layer in order for at, node in enumerate(layer)}
        for number in range(start, start + ROUNDS):
            if not fewest:
                return best
            sweep, side = (order[::-1], after) if number % 2 else (order, before)
            for layer in sweep:
                _sort(layer, side, place)
            for layer in sweep:
                _swap(layer, (before, after), place, ties=number % 4 > 1)
            if (crossings := _crossings(order, after, place)) < fewest:
                best, fewest = [list(layer) for layer in order], crossings
    return best


def _sort(layer: list[int], side: Neighbours, place: dict[int, int]) -> None:
    """A node with no neighbour on that side stays where it is."""
    middle = {node: sum(place[n] for n in side[node]) / len(side[node]) for node in layer if side[node]}
    moved = iter(sorted(middle, key=middle.__getitem__))
    layer[:] = [next(moved) if node in middle else node for node in layer]
    place.update((node, at) for at, node in enumerate(layer))


def _swap(layer: list[int], sides: tuple[Neighbours, ...], place: dict[int, int], ties: bool) -> None:
    """With `ties`, swaps that change nothing are made too, which can lead out of a dead end."""
    ends = {node: [sorted(place[n] for n in side[node]) for side in sides] for node in layer}
    for at in (*range(len(layer) - 1), *reversed(range(len(layer) - 2))):
        one, other = layer[at : at + 2]
        now = swapped = 0
        for mine, theirs in zip(ends[one], ends[other], strict=True):
            for end in mine:
                now += bisect_left(theirs, end)
                swapped += len(theirs) - bisect_right(theirs, end)
        if swapped < now or (ties and 0 < now == swapped):
            layer[at : at + 2] = other, one
    place.update((node, at) for at, node in enumerate(layer))


def _crossings(layers: list[list[int]], after: Neighbours, place: dict[int, int]) -> int:
    total = 0
    for layer in layers:
        seen: list[int] = []
        for end in (end for node in layer for end in sorted(place[n] for n in after[node])):
            total += len(seen) - bisect_right(seen, end)
            insort(seen, end)
    return total
