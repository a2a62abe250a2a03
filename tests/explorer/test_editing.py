from fractions import Fraction

import pytest
from hypothesis import given

from pmgames.errors import InputError
from pmgames.schedule import Crash, Estimate, analyse, cost_curve, parse, simulate
from pmgames.schedule.editing import cells, edit
from tests.schedule.test_properties import projects

HEADER = "id,duration,predecessors,optimistic,most_likely,pessimistic,crash_duration,cost_per_period\n"
SHED = parse(HEADER + "P,3,,2,3,4,2,50\nQ,6,P,4,5,12,4,70\nR,2,Q SS+1;P,,,,2,")


def estimate(place, *points):
    return {(place, name): str(n) for name, n in zip(("optimistic", "most_likely", "pessimistic"), points, strict=True)}


@given(projects(most=8))
def test_a_table_that_is_sent_back_as_it_was_changes_nothing(project):
    typed = {(place, column): text for place, row in enumerate(cells(project)) for column, text in row.items()}
    assert edit(project, typed)[:2] == (project, [])


def test_an_estimate_follows_its_duration():
    done = edit(SHED, {(1, "duration"): "3 weeks"})
    assert done.project["Q"].estimate == Estimate(13, 14, 21)
    assert simulate(done.project, trials=500).chance(14) == 0
    assert done.changes[:3] == [
        "Q now takes 15 days, not 6.",
        "Its estimate moved with it, from 4 / 5 / 12 to 13 / 14 / 21.",
        "Q can still be crashed to 4 days, at 70 for each day saved.",
    ]
    assert "5 days a week" in done.changes[3]


@pytest.mark.parametrize("days", [0, 1, Fraction(3, 2), 2, 3, 40])
def test_the_mean_stays_the_duration_however_short(days):
    for changed in (edit(SHED, {(1, "duration"): str(days)}).project, SHED.with_durations({"Q": days})):
        assert (changed["Q"].estimate.mean, changed["Q"].crash) == (days, Crash(min(days, 4), 70))


def test_what_could_not_be_crashed_does_not_become_free_to_crash():
    for longer in (edit(SHED, {(2, "duration"): "20"}).project, SHED.delayed("R", 18)):
        assert cost_curve(longer).points == [(24, 0), (23, 50)]


@pytest.mark.parametrize(
    ("rows", "points", "duration"),
    [
        ("X,,,1,3,5\nY,,X,3,5,7", (3, 8, 19), 9),  # estimates alone: the mean
        ("X,3,,1,3,11\nY,5,X,3,5,7", (3, 8, 19), 8),  # planned on the most likely values
        ("X,1,,,,\nY,6,X,3,5,7", (5, 7, 9), 8),  # a day of padding stays
        ("X,1,,,,\nY,5,X,,,", (4, 6, 14), 5),  # a first estimate that holds the duration
        ("X,1,,,,\nY,5,X,,,", (6, 7, 14), 8),  # and one that does not
    ],
)
def test_a_duration_follows_its_estimate(rows, points, duration):
    done = edit(parse("id,duration,predecessors,optimistic,most_likely,pessimistic\n" + rows), estimate(1, *points))
    assert done.project["Y"].duration == duration
    assert f"takes {duration} days" in done.changes[1]


def test_a_file_whose_duration_is_outside_its_estimate_is_pointed_out_and_can_be_mended():
    project = parse(HEADER + "P,30,,2,3,4,,")
    assert "outside the estimate for P" in " ".join(simulate(project, trials=10).warnings)
    assert edit(project, {(0, "duration"): "4"}).project["P"].estimate == Estimate(2, 3, 4)
    assert edit(project, {(0, "duration"): "20"}).project["P"].estimate == Estimate(19, 20, 21)


def test_links_follow_a_new_id_and_go_with_a_removed_one():
    done = edit(
        SHED, {(0, "id"): "", (1, "id"): "Roof", (4, "id"): "S", (4, "duration"): "1,5", (4, "predecessors"): "R"}
    )
    assert done.project.predecessors() == {"Roof": "", "R": "Roof SS+1", "S": "R"}
    assert (done.ids, analyse(done.project).duration) == ({"Q": "Roof", "R": "R"}, 6)
    assert " ".join(done.changes) == (
        "Q is now called Roof. S was added, and takes 1.5 days. P was removed. "
        "Roof now has no predecessor. R now follows Roof SS+1. S now follows R."
    )


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({(1, "duration"): "30", (1, "pessimistic"): "13"}, "Row 3: The duration of Q .30. is outside its estimate"),
        ({(1, "duration"): "-1"}, "Row 3: Q has a negative duration"),
        ({(1, "optimistic"): ""}, "needs all three"),
        ({(1, "crash_duration"): "7"}, "is longer than its normal duration"),
        ({(1, "cost_per_period"): ""}, "needs both a crash duration and a cost"),
        ({(2, "duration"): ""}, "R has no duration"),
        ({(2, "id"): "P"}, "Rows 2 and 4 both have the id P"),
        ({(0, "predecessors"): "R"}, "loop"),
        ({(0, "predecessors"): "Z"}, "Row 2: P is linked to 'Z'"),
        ({(3, "duration"): "2"}, "Row 5: There is no id"),
        ({(0, "colour"): "red"}, "no cell 'colour'"),
    ],
)
def test_a_table_that_disagrees_with_itself_is_refused(typed, problem):
    with pytest.raises(InputError, match=problem):
        edit(SHED, typed)
