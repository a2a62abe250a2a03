"""Fresh problems, each answered again by another method."""

import re
from math import prod

import pytest

from pmgames.errors import InputError
from pmgames.exercises import problem
from pmgames.exercises.paths import length, paths
from pmgames.exercises.practice import Drill
from pmgames.exercises.problems import KINDS
from pmgames.schedule import analyse, crash
from pmgames_widgets.lessons import Practice
from tests.lessons.course import wrong_sums

SEEDS = range(40)


def longest(project):
    return max(length(project, path) for path in paths(project))


def room(asked, harmless):
    """By experiment: delay the activity that is asked about until it does harm."""
    id = asked.prompt[-2]
    return next(days for days in range(99) if not harmless(id, asked.project.delayed(id, days + 1)))


def others_starts(project, id):
    plan = analyse(project)
    return [timing.early_start for timing in plan if timing.id != id]


def delayed(asked):
    project = asked.project
    for id, days in re.findall(r"([A-Z]) takes (\d+)", asked.prompt):
        project = project.delayed(id, int(days))
    return project


ANSWERS = {
    "duration": lambda q: longest(q.project),
    "critical-path": lambda q: "".join(sorted(analyse(q.project).critical)),
    "total-float": lambda q: room(q, lambda id, late: longest(late) == longest(q.project)),
    "free-float": lambda q: room(q, lambda id, late: others_starts(late, id) == others_starts(q.project, id)),
    "delay": lambda q: longest(delayed(q)) - longest(q.project),
    "crashing": lambda q: crash(q.project, longest(q.project) - 1).extra_cost,
    "merge": lambda q: 100 * prod(int(chance) / 100 for chance in re.findall(r"(\d+)%", q.prompt)),
}


@pytest.mark.parametrize("kind", ANSWERS)
def test_the_answer_is_right(kind):
    for seed in SEEDS:
        asked = problem(kind, seed)
        assert asked.check(ANSWERS[kind](asked)).verdict == "right", seed


@pytest.mark.parametrize("kind", KINDS)
def test_problems_are_fresh_repeatable_and_worked(kind):
    made = [problem(kind, seed) for seed in SEEDS]
    assert made == [problem(kind, seed) for seed in SEEDS]
    assert len(set(made)) > len(SEEDS) / 2
    for asked in made:
        assert wrong_sums(asked.solution) == []
        assert asked.mistakes
        assert all(asked.check(mistake.answer).misconception for mistake in asked.mistakes)


def test_a_missed_kind_comes_back_until_it_is_right_twice():
    drill, met = Drill(["duration", "merge", "terms"], seed=1), []
    for right in (True, False, True, False, True, True, True, True):
        met.append((drill.kind, drill.problem()))
        drill.mark(right)
    assert [kind for kind, _ in met] == ["duration", *["merge"] * 5, "terms", "duration"]
    assert met[0][1] != met[-1][1]


def test_only_a_first_try_counts_as_right():
    practice = Practice("duration", "merge", seed=5)
    practice.act("next")
    practice.act("answer", answer=str(practice.question.answer + 1))
    practice.act("answer", answer=str(practice.question.answer))
    practice.act("next")
    practice.act("solution")
    practice.act("next")
    assert (practice.drill.kind, practice.drill.tried.total(), practice.drill.right.total()) == ("duration", 2, 0)
    assert "More of this kind" in practice.draw()


def test_an_unknown_kind_or_set_is_named():
    with pytest.raises(InputError, match=r"no practice on 'slack'.*total-float"):
        Practice("slack")
    with pytest.raises(InputError, match="from 1 to 9999, not “x”"):
        Practice().act("choose", kind="", seed="x")
