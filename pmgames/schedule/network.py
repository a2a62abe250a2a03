"""The shape of a project by position, in an order that lets each pass be one sweep over the links."""

from collections.abc import Sequence
from typing import NamedTuple

from pmgames.errors import InputError


class Network(NamedTuple):
    position: dict[str, int]
    order: list[int]  # activities, each after all its predecessors
    sweep: list[tuple[int, int, int]]  # (link, predecessor, successor), by the successor's place in `order`


def connect(ids: Sequence[str], ends: Sequence[tuple[str, str]]) -> Network:
    position: dict[str, int] = {}
    for place, id in enumerate(ids):
        if position.setdefault(id, place) != place:
            raise InputError(
                f"The id {id} is used twice, by activities {position[id] + 1} and {place + 1}. Give each its own id."
            )
    incoming: list[list[tuple[int, int, int]]] = [[] for _ in ids]
    for link, (predecessor, successor) in enumerate(ends):
        try:
            after = position[successor]
            incoming[after].append((link, position[predecessor], after))
        except KeyError as error:
            raise InputError(
                f"A link runs from {predecessor} to {successor}, but there is no activity {error.args[0]}."
            ) from None
    order = _order(ids, incoming)
    return Network(position, order, [link for activity in order for link in incoming[activity]])


def _order(ids: Sequence[str], incoming: list[list[tuple[int, int, int]]]) -> list[int]:
    """Depth first, without recursion. A table that is already in a workable order keeps it."""
    order: list[int] = []
    new, waiting, placed = 0, 1, 2
    state = [new] * len(ids)
    for first in range(len(ids)):
        if state[first] == placed:
            continue
        state[first] = waiting
        stack = [(first, iter(incoming[first]))]
        while stack:
            activity, links = stack[-1]
            for _, before, _ in links:
                if state[before] == waiting:
                    chain = [place for place, _ in stack]
                    raise InputError(_loop([ids[place] for place in chain[chain.index(before) :]]))
                if state[before] == new:
                    state[before] = waiting
                    stack.append((before, iter(incoming[before])))
                    break
            else:
                state[activity] = placed
                order.append(activity)
                stack.pop()
    return order


def _loop(ids: list[str]) -> str:
    if len(ids) == 1:
        return f"The links form a loop: {ids[0]} waits for itself. Remove that link."
    chain = [*ids[1:], ids[0]]
    if len(ids) > 20:
        chain[10:-5] = [f"{len(chain) - 15:,} others in turn, the last of"]
    text = ", which waits for ".join(chain).replace("the last of, which", "the last of which")
    return f"The links form a loop: {ids[0]} waits for {text}. Remove one of these links."
