"""One maker for each kind of practice problem. A maker returns None if its draw would teach nothing."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise
from math import prod
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from pmgames.core import load_content
from pmgames.display import count, listed
from pmgames.exercises.asking import Mistake, Question
from pmgames.exercises.paths import length, onward, paths, working
from pmgames.games import get_game
from pmgames.schedule import Project, Schedule, analyse, parse, steps
from pmgames.schedule.analysis import Timing


def _network(rng: Random, priced: bool = False) -> tuple[str, Schedule]:
    """One start, one finish, and layers of two or three activities between them."""
    letters = iter(ascii_uppercase)
    sizes = [1, *rng.choice([(2, 2), (2, 3), (3, 2), (2, 2, 2), (3, 3)]), 1]
    layers = [[next(letters) for _ in range(size)] for size in sizes]
    before: dict[str, list[str]] = {"A": []}
    for earlier, layer in pairwise(layers[:-1]):
        before |= {id: sorted(rng.sample(earlier, min(len(earlier), rng.choice((1, 1, 2))))) for id in layer}
    before[layers[-1][0]] = [id for id in before if not any(id in ids for ids in before.values())]
    rows = ["id,duration,predecessors" + ",crash_duration,cost_per_period" * priced]
    for id, ids in before.items():
        days = rng.randint(2, 5) if priced else rng.randint(1, 9)
        rows.append(f"{id},{days},{';'.join(ids)}" + f",{days - 1},{10 * rng.randint(2, 15)}" * priced)
    table = "\n".join(rows)
    return table, analyse(parse(table))


def _question(answer: Any, mistakes: Iterable[tuple[Any, str, str]], solution: Iterable[str], **more: Any) -> Question:
    """A mistake that happens to give the right answer, or the same as an earlier one, is left out."""
    distinct: dict[Any, Mistake] = {}
    for wrong, name, reply in mistakes:
        if wrong != answer:
            distinct.setdefault(wrong, Mistake(wrong, name, reply))
    return Question(answer=answer, mistakes=tuple(distinct.values()), solution="\n".join(solution), **more)


def _all_paths(project: Project) -> list[str]:
    return [working(project, path) for path in paths(project)]


def _days(number: Any) -> str:
    return count(number, "day")


def duration(rng: Random) -> Question | None:
    table, schedule = _network(rng)
    project = schedule.project
    lengths = sorted(length(project, path) for path in paths(project))
    everything = sum(activity.duration for activity in project.activities)
    mistakes = [
        (everything, "Adding everything up", "Activities on different paths run at the same time."),
        (lengths[0], "Taking the shortest path", "This is no race: every path must be finished."),
        *((days, "Missing a path", "One path is that long, but another is longer.") for days in lengths),
    ]
    return _question(
        schedule.duration,
        mistakes,
        [*_all_paths(project), f"The longest path sets the finish: {_days(schedule.duration)}."],
        prompt="How many days does this project take?",
        unit="days",
        table=table,
        hints=("List every path from the first box to the last.", "Add up each path. Which one must you wait for?"),
    )


def critical_path(rng: Random) -> Question | None:
    table, schedule = _network(rng)
    project = schedule.project
    if schedule.critical_path_count > 1:
        return None
    ranked = sorted(paths(project), key=lambda path: length(project, path))
    longest = max(project.activities, key=lambda activity: activity.duration).id
    mistakes = [
        ("".join(path), "Following the biggest box", f"{longest} is long, but it is a path’s total that counts.")
        if longest in path and longest not in schedule.critical
        else ("".join(path), "Missing a path", f"That path takes {_days(length(project, path))}. Another is longer.")
        for path in ranked
    ]
    return _question(
        "".join(ranked[-1]),
        mistakes,
        [*_all_paths(project), f"The longest is {' → '.join(ranked[-1])}, so that is the critical path."],
        prompt="Which activities are on the critical path?",
        kind="activities",
        table=table,
        hints=("List every path from the first box to the last.", "The critical path has the most days, not boxes."),
    )


def _with_shared_float(rng: Random, schedule: Schedule) -> Timing | None:
    shared = [timing for timing in schedule if timing.total_float > timing.free_float]
    return rng.choice(shared) if shared else None


def _passes(schedule: Schedule, direction: str) -> list[str]:
    found = (step for step in steps(schedule) if step.direction == direction)
    sums = (f"{s.activity}: {'. '.join(line for line in s.lines if '=' in line)}." for s in found)
    return [f"The {direction} pass:", *sums]


def total_float(rng: Random) -> Question | None:
    table, schedule = _network(rng)
    if not (it := _with_shared_float(rng, schedule)):
        return None
    through = [length(schedule.project, path) for path in paths(schedule.project) if it.id in path]
    mistakes = [
        (it.free_float, "Giving the free float", "Total float may push later activities, if the finish holds."),
        (it.late_finish - it.early_start, "Counting the work as spare", f"Take off the days that {it.id} works."),
        (schedule.duration - min(through), "Using the wrong path", f"The longest path through {it.id} limits it."),
        (schedule.duration - it.early_finish, "Forgetting what follows", "Later activities need their days too."),
    ]
    return _question(
        it.total_float,
        mistakes,
        [*_passes(schedule, "forward"), *_passes(schedule, "backward"), f"So {it.id} has {_days(it.total_float)}."],
        prompt=f"What is the total float of {it.id}?",
        unit="days",
        table=table,
        hints=("First find how long the project takes.", f"Compare that with the longest path through {it.id}."),
    )


def free_float(rng: Random) -> Question | None:
    table, schedule = _network(rng)
    it = rng.choice(schedule.activities)
    if not it.total_float or (not it.free_float and rng.random() < 0.6):  # or "0" would mostly be right
        return None
    starts = [schedule[id].early_start for id in onward(schedule.project, (it.id,))]
    mistakes = [
        (it.total_float, "Giving the total float", "Free float may not push any other activity at all."),
        (max(starts) - it.early_finish, "Looking at the wrong successor", "The one that starts first sets the limit."),
        (min(starts) - it.early_start, "Counting the work as spare", f"Count from when {it.id} finishes."),
        (0, "Missing a wait", f"What follows {it.id} has to wait for something slower anyway."),
    ]
    end = f"{it.id} finishes at {it.early_finish}, and the first activity after it starts at {min(starts)}."
    return _question(
        it.free_float,
        mistakes,
        [*_passes(schedule, "forward"), end, f"Free float = {min(starts)} − {it.early_finish} = {it.free_float}."],
        prompt=f"What is the free float of {it.id}?",
        unit="days",
        table=table,
        hints=("Do the forward pass.", f"How long after {it.id} finishes does the next activity start?"),
    )


def delay(rng: Random) -> Question | None:
    table, schedule = _network(rng)
    if not (first := _with_shared_float(rng, schedule)):
        return None
    second = schedule[rng.choice(onward(schedule.project, (first.id,)))]
    if second.critical:
        return None
    one, other = rng.randint(1, int(first.total_float)), rng.randint(1, int(second.total_float) + 1)
    late = analyse(schedule.project.delayed(first.id, one).delayed(second.id, other))
    slip = late.duration - schedule.duration
    mistakes = [
        (one + other, "Forgetting float", "Their path had days to spare, and those go first."),
        (max(0, other - second.total_float), "Spending float twice", "They are on one path, and share its float."),
        (late.duration, "Giving the new length", "That is how long it now takes. How much later is that?"),
    ]
    plan = f"As planned, the longest path takes {_days(schedule.duration)}. With the delays:"
    return _question(
        slip,
        mistakes,
        [plan, *_all_paths(late.project), f"Days late: {late.duration} − {schedule.duration} = {slip}."],
        prompt=f"{first.id} takes {_days(one)} longer than shown, and {second.id} takes {_days(other)} longer. "
        "How many days late is the project?",
        unit="days",
        table=table,
        hints=("Find the planned length first.", "Put both delays in, and add up the paths again."),
    )


def crashing(rng: Random) -> Question | None:
    table, schedule = _network(rng, priced=True)
    project, critical = schedule.project, list(schedule.critical_paths())
    price = {a.id: a.crash.cost_per_period for a in project.activities if a.crash}
    cuts = (cut for size in (1, 2, 3) for cut in combinations(schedule.critical, size))
    enough = (cut for cut in cuts if all(set(cut) & set(path) for path in critical))
    best = min(enough, key=lambda cut: sum(price[id] for id in cut))
    cost = sum(price[id] for id in best)
    if len(critical) > 3 or cost == min(price.values()):
        return None
    mistakes = [
        (price[id], "Shortening only one critical path", f"After cutting {id}, another path is still as long.")
        if id in schedule.critical
        else (price[id], "Buying time off the critical path", f"{id} has float, so cutting it saves nothing.")
        for id in sorted(price, key=price.__getitem__)
        if price[id] < cost
    ]
    end = f"Each path of {_days(schedule.duration)} must lose a day. The cheapest way is to cut {listed(best)}"
    return _question(
        cost,
        mistakes,
        [*_all_paths(project), f"{end}, for ${cost}."],
        prompt="Each activity can be cut by one day, at the price shown. What is the least that it costs to finish "
        "one day sooner?",
        unit="$",
        table=table,
        hints=("Find the critical path. There may be more than one.", "Every critical path must lose a day."),
    )


def merge(rng: Random) -> Question | None:
    chances = [rng.randrange(50, 100, 10) for _ in range(rng.randint(2, 3))]
    together, shown = prod(chances) / 100 ** (len(chances) - 1), listed(f"{chance}%" for chance in chances)
    mistakes = [
        (min(chances), "Watching only the worst path", "The other crews can be late too."),
        (sum(chances) / len(chances), "Averaging the chances", "An early crew cannot make up for a late one."),
        (100 - together, "Giving the chance of being late", "That is the chance that at least one crew is late."),
    ]
    product = " × ".join(f"{chance}%" for chance in chances)
    return _question(
        together,
        [mistake for mistake in mistakes if abs(mistake[0] - together) > 1],
        [f"Every crew must be on time, so multiply: {product} = {together:g}%."],
        prompt=f"An opening waits for {len(chances)} crews, who do not affect each other. Their chances of being "
        f"on time are {shown}. What is the chance of opening on time?",
        unit="%",
        within=0.5,
        hints=("The opening needs every one of them.", "For independent events to all happen, multiply the chances."),
    )


def terms(rng: Random) -> Question | None:
    term, *others = rng.sample(load_content(get_game("snafu")).glossary, 4)
    if term.name.lower() in term.text.lower():
        return None
    return _question(
        term.name,
        [(other.name, "Mixing up two terms", f"“{other.name}” means: {other.text}") for other in others],
        [f"That is what “{term.name}” means."],
        prompt=f"Which term is this? “{term.text}”",
        kind="choice",
        hints=(f"It is not “{others[0].name}”.", f"Nor is it “{others[1].name}”."),
    )


class Kind(NamedTuple):
    title: str
    make: Callable[[Random], Question | None]


KINDS = {
    "duration": Kind("Project length", duration),
    "critical-path": Kind("Critical path", critical_path),
    "total-float": Kind("Total float", total_float),
    "free-float": Kind("Free float", free_float),
    "delay": Kind("Shared float", delay),
    "crashing": Kind("Crashing", crashing),
    "merge": Kind("Merge bias", merge),
    "terms": Kind("Terms", terms),
}
