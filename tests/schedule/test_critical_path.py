from fractions import Fraction
from itertools import islice

import networkx as nx
import pytest

from pmgames.errors import InputError
from pmgames.schedule import Activity, Link, Project, analyse, example, from_networkx, parse, steps, to_networkx


def plan(*rows):
    return analyse(parse("\n".join(["id,duration,predecessors", *rows])))


def floats(schedule):
    return [timing.total_float for timing in schedule]


def test_side_by_side_critical_paths_count_once():
    schedule = plan("A,2,", "B,5,A", "C,5,A", "D,1,B;C")
    assert schedule.duration == 8
    assert list(schedule.critical_paths()) == [("A", "B", "D"), ("A", "C", "D")]


def test_the_tightest_successor_sets_the_late_dates():
    schedule = plan("A,3,", "B,2,", "C,4,A;B", "D,2,B", "E,1,C;D")
    assert (schedule.duration, schedule.critical) == (8, ("A", "C", "E"))
    assert schedule["B"][3:] == (0, 2, 1, 3, 1, 0)
    assert (schedule["D"].total_float, schedule["D"].free_float) == (3, 3)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("merge", ["B;C", "C;B"])
def test_the_longer_branch_is_critical_in_any_order(order, merge):
    schedule = plan(*["A,1,", "B,3,A", "C,6,A", f"D,2,{merge}"][::order])
    assert (schedule.duration, schedule.critical_path, schedule["B"].total_float) == (9, ("A", "C", "D"), 3)


def test_a_lag_does_not_break_the_path():
    schedule = plan("A,3,", "B,2,A FS+4", "C,7,")
    assert (schedule.duration, schedule.critical_path, schedule["B"].early_start) == (9, ("A", "B"), 7)
    assert floats(schedule) == [0, 0, 2]


def test_nothing_finishes_after_the_project():
    schedule = plan("A,10,", "B,3,A SS+2")
    assert (schedule["A"].late_finish, schedule["B"].early_start, floats(schedule)) == (10, 2, [0, 5])


def test_finish_to_finish_leaves_no_gap():
    schedule = plan("A,9,", "B,6,A FF", "C,2,B")
    assert (schedule.duration, schedule["B"][3:5], floats(schedule)) == (11, (3, 9), [0, 0, 0])


def test_a_link_between_critical_activities_need_not_be_critical():
    schedule = plan("A,2,", "B,4,A", "C,3,A;B")
    assert list(schedule.critical_paths()) == [("A", "B", "C")]
    assert schedule.critical_links == (Link("A", "B"), Link("B", "C"))


def test_rounding_never_decides_what_is_critical():
    assert floats(plan("A,0.1,", "B,0.2,A", "C,0.3,")) == [0, 0, 0]
    assert floats(analyse(Project([Activity("A", 0.1), Activity("B", 0.3)], [Link("A", "B", "SS", 0.2)]))) == [0, 0]
    nearly = plan("A,1,", "B,0.9999999,")
    assert nearly.critical == ("A",)
    assert nearly.table()[1][1][-3] == "0.0000001"
    assert plan("A,1/3,", "B,1,A FS+50%").duration == Fraction(3, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["Dig,2,", "Pour,3,Dig", "Dig,6,Pour"], "Dig is used twice, in rows 2 and 4"),
        (["A,1,", "B,2,A;C", "C,3,B", "D,1,C"], r"loop: B waits for C, which waits for B\."),
        (["A,1,A"], "A waits for itself"),
        (["Walls,1,", "B,2,Wals"], "row 3: B is linked to 'Wals'.*Did you mean Walls"),
        (["A,-2,"], r"row 2: A has a negative duration \(-2\)"),
        ([], "no activities"),
    ],
)
def test_a_faulty_project_names_its_fault(rows, message):
    with pytest.raises(InputError, match=message):
        plan(*rows)


def test_astronomically_many_critical_paths():
    activities = [Activity(f"{side}{stage}", 1) for stage in range(300) for side in "ab"]
    links = [Link(f"{x}{stage}", f"{y}{stage + 1}") for stage in range(299) for x in "ab" for y in "ab"]
    schedule = analyse(Project(activities, links))
    assert schedule.critical_path_count == 2**300
    assert len(set(islice(schedule.critical_paths(), 5))) == 5
    assert schedule.to_dict()["critical_path_count"] is None
    assert "more than" in schedule.summary()


def test_a_long_chain_or_loop_needs_no_recursion():
    activities = [Activity(str(n), 1) for n in range(5000)]
    links = [Link(str(n + 1), str(n)) for n in range(4999)]
    assert len(analyse(Project(activities, links)).critical_path) == 5000
    with pytest.raises(InputError, match="4,985 others") as caught:
        Project(activities, [*links, Link("0", "4999")])
    assert len(str(caught.value)) < 500
    with pytest.raises(InputError, match="limit is 100,000"):
        Project(activities * 21)


def test_a_delay_drains_float_and_then_moves_the_path():
    project = example("treehouse")
    before = analyse(project)
    assert analyse(project.delayed("E", 3)).changes_from(before) == ("The finish does not move. Less float: E (5 → 2).")
    assert analyse(project.delayed("C", 3)).changes_from(before) == (
        "The finish moves 2 days later. Now critical: C. No longer critical: B."
    )


def test_steps_show_each_sum():
    worked = steps(plan("A,4,", "B,6,", "C,3,A;B FF+2"))
    assert [step.activity for step in worked] == list("ABCCBA")
    assert worked[2].lines == (
        "A finishes at 4.",
        "B finishes at 6; the link is FF+2, so for C: start from 6 + 2 − 3 = 5.",
        "Early start = the latest of (4, 5) = 5",
        "Early finish = 5 + 3 = 8",
    )
    assert worked[5].lines == (
        "C must start by 5.",
        "Late finish = 5",
        "Late start = 5 − 4 = 1",
        "Total float = 1 − 0 = 1",
    )


@pytest.mark.parametrize("name", ["festival", "pipeline"])
def test_networkx_both_ways(name):
    project = example(name)
    back = from_networkx(to_networkx(analyse(project)))
    assert (back.activities, set(back.links)) == (project.activities, set(project.links))


def test_a_graph_needs_durations():
    with pytest.raises(InputError, match="Node 1 has no 'duration'"):
        from_networkx(nx.DiGraph([(1, 2)]))


def test_users_text_stays_text_in_a_notebook():
    schedule = plan("<b>A</b>,1,")
    for result in (schedule, schedule.project, steps(schedule)[0]):
        assert "&lt;b&gt;A" in result._repr_html_()
        assert "<b>" not in result._repr_html_()
