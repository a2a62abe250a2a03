"""Schedule speed beside trueppm-scheduler, and growth up to 100,000 activities.

pip install --pre trueppm-scheduler    # for this benchmark only
python benchmarks/schedule.py
"""

import sys
import time
import tracemalloc
from dataclasses import replace
from datetime import date, timedelta
from importlib.metadata import version
from random import Random

from pmgames.schedule import analyse, cost_curve, crash, parse, simulate
from pmgames.schedule.trials import _beta_table

try:
    import trueppm_scheduler as peer
except ImportError:
    sys.exit("Install the peer first: pip install --pre trueppm-scheduler")


def table(size, chain=False):
    """Each activity waits for one to three of the 200 before it."""
    luck = Random(size)
    rows = ["id,duration,predecessors,optimistic,most_likely,pessimistic,crash_duration,cost_per_period"]
    for n in range(size):
        earlier = range(max(0, n - (1 if chain else 200)), n)
        after = ";".join(f"T{k}" for k in luck.sample(earlier, min(len(earlier), luck.randint(1, 3))))
        days = luck.randint(3, 12)
        estimate = f"{days - luck.randint(1, 2)},{days},{days + luck.randint(1, 9)}"
        rows.append(f"T{n},{days},{after},{estimate},{days - 2},{luck.randint(1, 50) * 10}")
    return "\n".join(rows)


def for_peer(project):
    """The same network, on a calendar with no days off."""
    tasks = [
        peer.Task(
            id=a.id,
            name=a.id,
            duration=timedelta(a.duration),
            optimistic_duration=timedelta(a.estimate.optimistic),
            most_likely_duration=timedelta(a.estimate.most_likely),
            pessimistic_duration=timedelta(a.estimate.pessimistic),
        )
        for a in project.activities
    ]
    links = [peer.Dependency(link.predecessor, link.successor) for link in project.links]
    calendar = peer.Calendar(working_days=0b1111111)
    return peer.Project(
        id="p", name="p", start_date=date(2030, 1, 7), tasks=tasks, dependencies=links, calendar=calendar
    )


def seconds(work, fresh=lambda: None, repeats=3):
    """The best of a few runs, each on a fresh input so that nothing is remembered."""
    best = float("inf")
    for _ in range(repeats):
        given = fresh()
        start = time.process_time()
        work(given)
        best = min(best, time.process_time() - start)
    return best


def megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(label, ours, theirs):
    print(f"{label:<62}{ours * 1000:7.1f} ms, peer {theirs * 1000:6.0f} ms: {theirs / ours:5.1f} times as fast")


def against_peer():
    print(f"Processor time, against trueppm-scheduler {version('trueppm-scheduler')}")
    text = table(10_000)
    project = parse(text)
    floats = {task.id: task.total_float.days for task in peer.schedule(for_peer(project)).tasks}
    assert floats == {timing.id: timing.total_float for timing in analyse(project)}, "the two disagree"
    theirs = seconds(peer.schedule, lambda: for_peer(project))
    compare("analyse, 10,000 activities, freshly read", seconds(analyse, lambda: parse(text)), theirs)
    everything = seconds(lambda fresh: analyse(replace(fresh)).activities, lambda: parse(text))
    compare("  with the checks and ordering, and every row of the result", everything, theirs)

    small = table(120)
    compare(
        "simulate, 10,000 trials of 120 activities",
        seconds(
            lambda fresh: simulate(fresh, trials=10_000, seed=1), lambda: _beta_table.cache_clear() or parse(small), 5
        ),
        seconds(lambda fresh: peer.monte_carlo(fresh, runs=10_000, seed=1), lambda: for_peer(parse(small)), 5),
    )


def growth(size, chain):
    text = table(size, chain)
    start = time.process_time()
    project = parse(text)
    reading = time.process_time() - start
    analysing = seconds(lambda _: analyse(project), repeats=1)
    memory = megabytes(lambda: analyse(project))
    trying = seconds(lambda _: simulate(project, trials=128), repeats=1)
    print(
        f"{'chain' if chain else 'network':<8}{size:>8,}: read {reading:.2f} s, analyse {analysing:.3f} s "
        f"and {memory:.1f} MB, 128 trials {trying:.2f} s"
    )


def main():
    against_peer()
    for chain in (False, True):
        for size in (10_000, 100_000):
            growth(size, chain)
    small, large = parse(table(120)), parse(table(1000))
    for trials in (50_000, 500_000):
        print(f"{trials:,} trials of 120 activities: {megabytes(lambda n=trials: simulate(small, trials=n)):.0f} MB")
    target = analyse(large).duration - 20
    print(f"crash, 1,000 activities: {seconds(lambda _: crash(large, target), repeats=2):.2f} s")
    print(f"cost_curve, 1,000 activities: {seconds(lambda _: cost_curve(large), repeats=1):.2f} s")


if __name__ == "__main__":
    main()
