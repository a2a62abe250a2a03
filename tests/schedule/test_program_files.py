"""The files of Primavera and MS Project: what they hold besides links and durations, and their limits."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from pmgames.errors import InputError
from pmgames.schedule import Link, analyse, example, parse, read
from pmgames.schedule.readers import headings
from pmgames.schedule.writers import file_bytes
from pmgames.tables import Source


def element(tag, *children, **fields):
    return f"<{tag}>{''.join(f'<{name}>{value}</{name}>' for name, value in fields.items())}{''.join(children)}</{tag}>"


def said(project):
    return " ".join(project.warnings)


def test_primavera_xml():
    def activity(number, hours, **more):
        return element("Activity", ObjectId=number, Id=f"A{number}", CalendarObjectId=7, PlannedDuration=hours, **more)

    def link(before, after, kind, lag):
        ends = {"PredecessorActivityObjectId": before, "SuccessorActivityObjectId": after}
        return element("Relationship", Type=kind, Lag=lag, **ends)

    pier = [
        activity(1, 40, Status="In Progress", RemainingDuration=30),
        activity(2, 50, PrimaryConstraintType="Start On"),
        activity(3, 900, Type="Level of Effort"),
        link(1, 2, "Start to Start", 20),
        link(1, 3, "Finish to Finish", 0),
        element("ResourceAssignment", ActivityObjectId=2),
    ]
    file = Source.pasted(
        element(
            "APIBusinessObjects",
            element("Calendar", ObjectId=7, HoursPerDay=10),
            element("Project", *pier, ObjectId=1, Id="Pier"),
            element("Project", activity(4, 10), ObjectId=2, Id="Dock"),
            element("BaselineProject", activity(5, 10), ObjectId=3, Id="Old"),
        )
    )
    with pytest.raises(InputError, match=r"2 projects.*Pier and Dock"):
        read(file)
    project = read(file, "Pier")
    assert (project.links, analyse(project).duration, headings(file)) == ((Link("A1", "A2", "SS", 2),), 7, None)
    for words in (
        "progress (on A1)",
        "progress: 6 days",
        "constraints (on A2)",
        "resources (on A2)",
        "Level-of-effort",
    ):
        assert words in said(project)


def test_stored_floats_that_agree_do_not_silence_a_warning():
    xer = parse(
        "ERMHDR\n%T PROJECT\n%F proj_id\n%R 1\n%T TASK\n"
        "%F task_id proj_id task_code status_code target_drtn_hr_cnt remain_drtn_hr_cnt total_float_hr_cnt cstr_type\n"
        "%R 1 1 A TK_Complete 16 0 0\n%R 2 1 B TK_Active 24 96 0 CS_MSO\n"
        "%T TASKPRED\n%F task_id pred_task_id pred_type lag_hr_cnt\n%R 2 1 PR_FS 8\n%E".replace(" ", "\t")
    )
    started = {"PercentComplete": 10, "RemainingDuration": "PT96H", "ConstraintType": 2}
    task = element("Task", UID="B", Duration="PT48H", TotalSlack=0, **started)
    crew = element("Assignments", element("Assignment", TaskUID="B", ResourceUID=3))
    xml = parse(element("Project", element("Tasks", task), crew))
    for project in (xer, xml):
        assert analyse(project).duration == 6
        assert "progress: 12 days" in said(project)
        assert "date constraints (on B)" in said(project)
    assert "resources (on B)" in said(xml)


def test_a_summary_task_needs_neither_duration_nor_flag():
    tasks = element("Task", UID=1, OutlineNumber=1), element("Task", UID=2, OutlineNumber=1.1, Duration="PT24H")
    assert [(a.id, a.duration) for a in parse(element("Project", element("Tasks", *tasks))).activities] == [("2", 3)]


def test_our_xml_has_what_a_scheduler_needs():
    project = parse("id,duration,predecessors\nA,2,\nB,5,A FF\nC,1,A FS-4\nD,1,B")
    root = fromstring(file_bytes(project, ".xml"))
    assert root.findtext("{*}CurrencyCode")
    tasks = root.findall("{*}Tasks/{*}Task")
    assert [task.findtext("{*}ActualDuration") for task in tasks] == ["PT0H0M0S"] * 4
    start = root.findtext("{*}StartDate")
    assert [task.findtext("{*}ConstraintDate") for task in tasks] == [None, start, start, None]


def test_an_estimate_does_not_outlive_a_change_made_in_ms_project():
    text = file_bytes(example("treehouse"), ".xml").decode()
    project = parse(re.sub("<Duration>[^<]*", "<Duration>PT80H0M0S", text, count=1))
    assert (project["A"].duration, project["A"].estimate) == (10, None)
    assert project["B"] == example("treehouse")["B"]
    assert "left out for A" in said(project)


def test_a_link_between_two_large_summaries():
    first, second = ([f"{phase}{n},2,{n % 5 + 1}," for n in range(1001)] for phase in "AB")
    project = parse("\n".join(["id,outline level,duration,predecessors", "A,1,,", *first, "B,1,,A FS+2", *second]))
    schedule = analyse(project)
    assert (schedule.duration, schedule["B0"].early_start, schedule["A0"].total_float) == (12, 7, 4)
    assert "a milestone joins them" in said(project)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "<Project>" + "<a/>" * 2_000_000, "2,000,000 elements"),
        (lambda: "<Project><Tasks>" + "<a>" * 49, "nested more than 50"),
        (lambda: "<Project><Tasks>" + "".join(f"<a{n}/>" for n in range(4999)), "5,000 kinds"),
        (lambda: "<Project" + " " * 10_000 + "/>", "longer than 10,000"),
        (lambda: "ERMHDR" + "\n%F" * 1001, "1,000 tables"),
        (lambda: "<Project><Tasks>" + "<Task/>" * 200_001, "200,000 Task elements"),
        (lambda: "ERMHDR" + "\n%R" * 1_250_001, "1,250,000 lines"),
        (lambda: "id,duration" + ",x" * 999 + "\nA,1", "1,001 columns"),
        (lambda: "id,duration" + ",pred" * 101 + "\nA,1", "100 columns describe links"),
        (lambda: "id,duration,parent\nA,1,B\nB,1,A", "runs in a circle"),
        (lambda: "id,duration\n" + "\n".join(f"{n},1/{10**8 + n}" for n in range(200)), "common denominator"),
    ],
)
def test_what_is_past_a_limit_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        parse(make())
