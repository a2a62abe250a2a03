"""Real files, against the numbers that MS Project, Primavera and the textbooks give."""

import json

import pytest

from pmgames.errors import InputError
from pmgames.schedule import analyse, cost_curve, crash, parse, pert, read
from pmgames.tables import Source


@pytest.fixture
def folder(shared):
    return shared / "data" / "schedules"


@pytest.mark.parametrize(("kind", "files"), [("psplib", 30), ("mspdi", 6), ("xer", 6), ("tables", 8)])
def test_files_give_their_expected_numbers(folder, kind, files):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    asking = ("tables/arrows.txt", "xer/several-projects.xer")
    holding_more = ("psplib", "xer/building", "xer/takt", "mspdi/task-links-2013", "mspdi/summary-links")
    names = [name for name in expected if name.startswith(kind) and name not in asking]
    assert len(names) == files
    for name in names:
        answer, schedule = expected[name], analyse(read(folder / name))
        assert (schedule.duration, len(schedule.activities)) == (answer["duration"], answer["activities"]), name
        for field in {"total_float", "free_float"} & set(answer):
            assert {id: getattr(schedule[id], field) for id in answer[field]} == answer[field], name
        if kind != "tables":
            ignored = [warning for warning in schedule.project.warnings if "end mark" not in warning]
            assert bool(ignored) == ("warns" in answer or name.startswith(holding_more)), name


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("mspdi/constraints.xml", ["date constraints", "duration of 50 days"]),
        ("mspdi/manual-tasks.xml", ["date constraints", "manual scheduling"]),
        ("psplib/j301_1.sm", ["resources"]),
        ("xer/building.xer", ["progress", "resources"]),
        ("xer/airport.xer", ["date constraints", "must-finish-by"]),
    ],
)
def test_warnings_name_what_was_ignored(folder, name, named):
    warnings = " ".join(read(folder / name).warnings)
    assert all(words in warnings for words in named)


def test_the_files_that_ask_can_be_answered(folder):
    with pytest.raises(InputError, match=r"12 projects.*--project.*OZB-07"):
        read(folder / "xer/several-projects.xer")
    assert analyse(read(folder / "xer/several-projects.xer", "OZB-07")).duration == 32
    arrows = Source.open(folder / "tables/arrows.txt")
    with pytest.raises(InputError, match="from, to, duration"):
        read(arrows)
    assert analyse(parse("from to duration\n" + arrows.text())).duration == 26


def test_textbook_answers(folder):
    examples = json.loads((folder / "textbook.json").read_text(encoding="utf-8"))["examples"]
    assert len(examples) == 5
    for example in examples:
        rows = [row | {"predecessors": ";".join(row["predecessors"])} for row in example["activities"]]
        project = parse("\n".join(",".join(map(str, cells)) for cells in [rows[0], *(r.values() for r in rows)]))
        schedule, answer = analyse(project), example["computed"]
        found = {
            "duration": schedule.duration,
            "critical": sorted(schedule.critical),
            "total_float": {timing.id: timing.total_float for timing in schedule},
            "free_float": {timing.id: timing.free_float for timing in schedule},
        }
        if "variance" in answer:
            found["variance"] = round(float(pert(project).variance), 4)
            found["probability_by"] = {d: round(pert(project).chance(int(d)), 4) for d in answer["probability_by"]}
        if "extra_cost" in answer:
            curve = cost_curve(project)
            found["shortest_duration"] = curve.shortest_duration
            found["extra_cost"] = {d: crash(project, int(d)).extra_cost for d in answer["extra_cost"]}
            assert {d: curve.extra_cost(int(d)) for d in answer["extra_cost"]} == answer["extra_cost"]
        if "greedy_extra_cost" in answer:
            found["greedy_extra_cost"] = {str(d): cost for d, cost in cost_curve(project, greedy=True).points}
        assert found == answer, example["name"]


@pytest.mark.parametrize(
    ("name", "days", "warning"),
    [
        ("p6-excel.csv", 13, ""),
        ("lag-or-lead.csv", 10, ""),
        ("link-words.csv", 5, ""),
        ("msp-excel-inactive.csv", 10, "Inactive"),
        ("ganttproject-outline.csv", 15, "not used: 'Begin date' and 'End date'."),
        ("ganttproject-lag.csv", 9, "not used"),
        ("wbs-summary.csv", 18, "summary rows"),
        ("xer-progress-silent.xer", 15, "35 days"),
        ("progress-columns.csv", 37, "26 days"),
        ("german-msp.csv", 8, ""),
        ("msp-bare-summary-noflag.xml", 7, ""),
    ],
)
def test_files_as_their_programs_export_them(shared, name, days, warning):
    project = read(shared / "cases" / "files" / name)
    assert analyse(project).duration == days
    assert warning in " ".join(project.warnings) if warning else not project.warnings
