"""Random projects, against a slow calculation that works straight from the definitions."""

from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pmgames.schedule import Activity, Crash, Estimate, Link, Project, analyse, cost_curve, crash, read, simulate
from pmgames.schedule.writers import file_bytes
from pmgames.tables import Source


@st.composite
def projects(draw, most=8, whole=False, percentages=True):
    size = draw(st.integers(1, most))
    times = st.builds(Fraction, st.integers(0, 6), st.just(1) if whole else st.sampled_from([1, 1, 3, 10]))
    activities = []
    for number in range(size):
        duration = draw(times)
        shortest = max(0, duration - draw(st.integers(0, 2)))
        price = draw(st.integers(0, 9)) if shortest < duration else 0
        activities.append(Activity(f"T{number}", duration, crash=Crash(shortest, price)))
    links = []
    for before, after in draw(st.lists(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=3 * size)):
        if before != after:
            kind = draw(st.sampled_from(["FS", "FS", "SS", "FF", "SF"]))
            lag = draw(times) * draw(st.sampled_from([0, 1, -1]))
            percent = bool(lag) and percentages and not whole and draw(st.booleans())
            ends = (f"T{min(before, after)}", f"T{max(before, after)}")
            links.append(Link(*ends, kind, lag * 30 if percent else lag, percent))
    return Project(draw(st.permutations(activities)), list(dict.fromkeys(links)))


def earliest(project, floor=None, durations=None):
    """Push activities later until no link is broken."""
    length = durations or {a.id: a.duration for a in project.activities}
    start = dict.fromkeys(length, 0) | (floor or {})
    for _ in length:
        for link in project.links:
            before, after = link.predecessor, link.successor
            lag = Fraction(link.lag * length[before], 100) if link.percent else link.lag
            allowed = start[before] + (length[before] if link.kind.startswith("F") else 0) + lag
            actual = start[after] + (length[after] if link.kind.endswith("F") else 0)
            start[after] += max(0, allowed - actual)
    return start, max(start[id] + length[id] for id in length)


@given(projects())
def test_float_is_exactly_how_far_an_activity_can_slip(project):
    schedule = analyse(project)
    starts, end = earliest(project)
    assert schedule.duration == end
    hair = Fraction(1, 10**6)
    for timing in schedule:
        assert timing.early_start == starts[timing.id]
        assert earliest(project, {timing.id: timing.late_start})[1] == end
        assert earliest(project, {timing.id: timing.late_start + hair})[1] > end
        free = timing.early_start + timing.free_float
        for slipped, harmless in (({timing.id: free}, True), ({timing.id: free + hair}, False)):
            assert (earliest(project, slipped) == (starts | slipped, end)) is harmless
    paths = list(schedule.critical_paths())
    assert len(paths) == len(set(paths)) == schedule.critical_path_count
    assert {id for path in paths for id in path} == set(schedule.critical)


@given(projects())
def test_a_simulation_of_fixed_durations_is_the_critical_path_method(project):
    schedule, result = analyse(project), simulate(project, trials=3)
    assert result.mean == pytest.approx(float(schedule.duration))
    assert result.chance(schedule.duration) == 1
    assert result.criticality == {timing.id: float(timing.critical) for timing in schedule}
    assert (result.pert.mean, result.pert.variance, result.drivers) == (schedule.duration, 0, [])


@given(projects(most=5, whole=True))
def test_crashing_agrees_with_trying_every_plan(project):
    plans = []
    for lengths in product(*(range(a.crash.duration, a.duration + 1) for a in project.activities)):
        chosen = list(zip(project.activities, lengths, strict=True))
        cost = sum((a.duration - length) * a.crash.cost_per_period for a, length in chosen)
        plans.append((earliest(project, durations={a.id: length for a, length in chosen})[1], cost))
    curve = cost_curve(project)
    assert curve.shortest_duration == min(plans)[0]
    for target in range(curve.shortest_duration, curve.normal_duration + 1):
        least = min(cost for duration, cost in plans if duration <= target)
        plan = crash(project, target)
        assert plan.extra_cost == curve.extra_cost(target) == least
        assert plan.duration <= target


@given(projects())
def test_crashing_is_exact_with_fractions_and_percentages(project):
    curve = cost_curve(project)
    for target in (curve.shortest_duration, Fraction(curve.shortest_duration * 2 + curve.normal_duration, 3)):
        plan = crash(project, target)
        assert plan.duration <= target
        assert plan.extra_cost == curve.extra_cost(target)


@given(projects(percentages=False))
def test_the_flow_agrees_with_the_linear_programme(project):
    def answers():
        curve = cost_curve(project)
        plan = crash(project, Fraction(curve.shortest_duration + curve.normal_duration * 2, 3))
        return curve.points, plan.duration, plan.extra_cost

    by_flow = answers()
    with patch("pmgames.schedule.crashing.MAX_FLOW_ACTIVITIES", 0):
        assert answers() == by_flow


AWKWARD = [
    *("1", "1.1", "1.10", "2.0", "0", "007", "A", "B", "E", "F", "S", "AA", "FS", "A10", "A-1", "1+1", "=A1", "é"),
    *("Start", "End", "Total", "id", "name", "none", "-", "x; y", "a, b", "Phase one", "(3, 4, 6)", "[1]", "# 2"),
]


@st.composite
def dressed_projects(draw):
    """With all that a project can hold, and ids and names that look like something else."""
    project = draw(projects())
    texts = st.sampled_from(AWKWARD)
    size = len(project.activities)
    ids = draw(st.lists(texts, min_size=size, max_size=size, unique=True))
    amounts = st.builds(Fraction, st.integers(0, 12_000), st.sampled_from([1, 7, 8, 32, 1000]))
    activities = [
        Activity(
            id,
            old.duration + Fraction(draw(st.just(0) | amounts), 100),
            draw(st.just("") | texts),
            draw(st.none() | st.lists(amounts, min_size=3, max_size=3).map(lambda three: Estimate(*sorted(three)))),
            draw(st.none() | st.builds(Crash, st.just(old.crash.duration), amounts)),
            draw(amounts),
        )
        for id, old in zip(ids, project.activities, strict=True)
    ]
    links = [
        Link(ids[project.position(k.predecessor)], ids[project.position(k.successor)], k.kind, k.lag * scale, k.percent)
        for k in project.links
        for scale in [draw(st.sampled_from([1, Fraction(9, 8), Fraction(1, 7)]))]
    ]
    return Project(activities, links, unit=draw(st.sampled_from(["day", "week", "month", "hour", "minute"])))


@settings(max_examples=40)
@given(dressed_projects())
def test_what_is_written_reads_back_the_same(project):
    for suffix in (".csv", ".xlsx", ".xml"):
        back = read(Source("plan" + suffix, file_bytes(analyse(project), suffix)))
        assert (back.activities, set(back.links), back.unit) == (project.activities, set(project.links), project.unit)
        assert back.warnings == ()
