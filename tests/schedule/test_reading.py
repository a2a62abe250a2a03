import re
from fractions import Fraction

import pytest

from pmgames.errors import InputError
from pmgames.schedule import Link, analyse, example, parse, read, write
from pmgames.tables import Source, xlsx_bytes

HEAD = "id,duration,predecessors\n"


def shape(project):
    """Durations and links by position, whatever the ids."""
    links = {(project.position(k.predecessor), project.position(k.successor), k.label) for k in project.links}
    return [activity.duration for activity in project.activities], links


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HEAD + "A,2.5,\nB,10,-\nC,1,A;B", ""),
        ("My plan;;\n\nActivity;DURATION;Depends on\nA;2,5;none\n;;\nB;10;\nC;1;A, B", ""),
        ("Task Name\tDuration\tPredecessors\nDig\t2 1/2\t\nPour, level\t10d\t\nSet\t1 day?\tdig, Pour, level", ""),
        ("ID,Task Name,Duration,Predecessors\n1,Dig,2½,0\n2,Pour,10,\n3,Set,1,Dig and Pour", ""),
        ("Nr;Vorgangsname;Dauer;Vorgänger\n1;a;2,5 Tage;\n2;b;10;\n3;c;1;1,2", ""),
        ("id,duration,successors\nA,2.5,C\nB,10,C\nC,1,", ""),
        ("id duration predecessors\nA 2.5\nB 10\nC 1 A,B", ""),
        ("id,A,B,C\nduration,2.5,10,1\npredecessors,,,A B", ""),
        (HEAD + "1,2.5,\n2,10,\n3,1,\"[1.0, '2']\"", ""),
        (HEAD + "A,20h,\nB,2 weeks,\nC,1,A;B", "5 days a week.*without a unit were read as days"),
        (HEAD + "A,2.5,\nB,10,\nC,1,A,B", "read as more predecessors"),
        ("id,predecessors,duration\nA,,2.5\nB,,10\nC,A,B,1", "read as more predecessors"),
        ("A,2.5\nB,10,\nC,1,A;B", "no header"),
        ("Task,Time,Predecessors\n,(days),\nA,2.5,Start\nB,10,\nC,1,A;B", ""),
        ("WBS ID,Activity Tasks,Duration,Predecessors\n1.1,a,2.5\n1.10,b,10\n1.2,c,1,1.1;1.10", ""),
        ("Ref,Task Name,Duration,Predecessors\n30,Dig,2.5\n2,Pour,10\n1,Set,1,30;2", "'Ref' was read as the id"),
        ("WBS,Task Name,Duration,Predecessors\n1.1,Dig,2.5\n1.2,Pour,10\n2,Set,1,1.1;1.2", "'WBS' was read as the id"),
        ("Unique ID,Name,Duration,Unique ID Predecessors\n3,Dig,2.5\n7,Pour,10\n1,Set,1,3;7", ""),
        ("id,duration,predecessors,ES,EF,Total Slack,Notes\nA,2.5,,0,2.5,7.5\nB,10,,0,10,0\nC,1,A;B,10,11,0", ""),
        (HEAD + "A,2.5,\nB,10,\nC,1,A\nC,1,B", "only given more links"),
        ("id,duration,Predecessor A,Predecessor B\nA,2.5\nB,10\nC,1,A,B", ""),
        ("All times in weeks\n" + HEAD + "A,2.5,\nB,10,\nC,1,A;B", "title speaks of weeks"),
        ("id,duration,predecessors,Inactive\nA,2.5\nB,10\nX,9,,yes\nC,1,A;B", "Inactive rows were left out: X"),
        ("Task Duration Predecessors\nDig the hole 2.5\nPour 10\nSet it 1 Dig the hole, Pour", "Only spaces"),
        (HEAD + "1,2.5,\n2,10,\n3,1,1;2\nTotal,13.5,3", "notes or totals: row 5"),
        ("id,duration,predecessors\n-,days,-\nA,2.5\nB,10\nC,1,A;B", ""),
        ("id,duration,predecessors,WBS\nA,2.5,,#REF!\nB,10,,1.1\nC,1,A;B,1.2", r"outline number is missing .*row 2"),
        (HEAD + ",-,$\nA,2.5,\nB,10,\nC,1,A;B", ""),
        (HEAD + "A,2.5,\nB,10,\nC,1,AB", "AB was read as A;B"),
        (HEAD + "Phase one\nA,2.5,\nB,10,\nC,1,A;B\nTotal,13.5,", "notes or totals: row 2.*row 6"),
        ("A,2.5,\nB,10,\nC,1,A;B", "no header"),
        ("A;-;2,5\nB;-;10\nC;A,B;1", "read as id, predecessors and duration"),
        ("Name\tDuration\tPredecessors\nDig\t2.5\nPour\t10\nSet\t1\t1,2", "positions in the table"),
        ("from,to,duration\n1,2,2.5\n0,2,10\n2,3,1", "arrow"),
    ],
)
def test_one_table_typed_many_ways(text, warning):
    project = parse(text)
    assert shape(project) == ([Fraction(5, 2), 10, 1], {(0, 2, ""), (1, 2, "")})
    assert len(project.warnings) == bool(warning)
    assert not warning or re.search(warning, project.warnings[0])


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("1FS+2 days", ["FS+2"]),
        ("1ss-1d, 2FF", ["SS-1", "FF"]),
        ("1 SF + 1 wk", ["SF+5"]),
        ("1FS+50%", ["FS+50%"]),
        ("1 (SS+4h)", ["SS+0.5"]),
        ("1+3", ["FS+3"]),
        ("1FS+1,5 days", ["FS+1.5"]),
        ("1FS+1,2;2", ["FS+1.2", ""]),
        ("1FS+1 day,2", ["FS+1", ""]),
        ("1: SS 2, 2: FF -1", ["SS+2", "FF-1"]),
        ("1: FS, 1: SS 2.5d", ["", "SS+2.5"]),
        ("1-SS=P2D;2-FF>P-1D", ["SS+2", "FF-1"]),
        ("1-SF;2-FS>P0D", ["SF", ""]),
        ("1 Start-to-Start + 2 days", ["SS+2"]),
        ("1 (SS, 2), 2 (finish to finish)", ["SS+2", "FF"]),
        ("1 SS lag 3; 2 FS with 2 days lead", ["SS+3", "FS-2"]),
        ("1FS + 50 %", ["FS+50%"]),
        ("1AA+1,5 Tage;2EE-4 Std.", ["SS+1.5", "FF-0.5"]),
        ("1EA+3 fTage;2AE", ["FS+3", "SF"]),
        ("1DD+2 jours;2FD+1 sm", ["SS+2", "FS+5"]),
        ("1FD+3 jours écoulés;2DF", ["FS+3", "SF"]),
        ("1CC+2 días;2FC-1 sem.", ["SS+2", "FS-5"]),
        ("1II+2 dias;2TT+1 mês", ["SS+2", "FF+20"]),
        ("1FI+2 g;2IF", ["FS+2", "SF"]),
        ("1GB+2 dagen;2GE+4 uur", ["SS+2", "FF+0.5"]),
        ("1BE+1 week;2EB", ["FS+5", "SF"]),
    ],
)
def test_links_as_people_write_them(cell, labels):
    project = parse(f"id\tduration\tpredecessors\n1\t4\n2\t4\n3\t1\t{cell}")
    assert [link.label for link in project.links] == labels


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id;duration;predecessors\nA;1.250;", "row 2.*ambiguous. Write 1250 .* or 1.2500"),
        (HEAD + "A,3m,", "minutes or months"),
        ("id;duration;predecessors\n1;1;\n2;1;\n3;1;1FS+1,2", "fractional lag.*two predecessors"),
        (HEAD + "1,1,\n2,1,\n3,1,\n4,1,1-3", "For a lead, write '1 FS-3'"),
        (HEAD + "A,1,\nS,1,\nF,1,\nB,1,ASF", "'A SF' or 'A;S;F'"),
        ("id,time,length,predecessors\nA,1,2,", "'time' and 'length' could both be the duration"),
        ("id,duration,comes later than\nA,1,\nB,1,A", "Not recognised: 'comes later than'"),
        ("id,predecessors,duration\nA,,1\nB,,1\nC,A,1,soon", "row 4: there are more cells"),
        ("1,0,0\n2,1,1\n3,2,1", "columns could be"),
        ("id,duration,predecessors,type\nA,2,,\nB,2,A FF,SS", "is FF, but the column 'type' says 'SS'"),
        ("id,duration,predecessors,Lag\nA,2,,0\nB,2,A FS+2,1", "but the column 'Lag' says '1'"),
        ("id,duration,predecessors,Lag\nA,2\nB,2\nC,2,A;B,1;2;3", "3 entries. Give one for each link"),
        ("id,duration,unit,predecessors\nA,2,weeks,\nB,2,sprints,", "'sprints' is not minutes"),
        (HEAD + "1,1,\n2,1,\n3,1,1SS 2", "'1SS\\+2' for a lag, or '1SS;2'"),
        (HEAD + "A,1,\nB,1,\nC,1,A\n,,B", "row 5: there is no id"),
        (HEAD + "A,2¹,", "not a length of time"),
        (HEAD + "1,1,\n2,1,\n3,1,1.2", "write '1;2'"),
        (HEAD + "A,,", "row 2: A has no duration"),
        (HEAD + ",1,", "row 2: there is no id"),
        (HEAD + "A,soon,", "'soon' is not a length of time"),
        (HEAD + "A,2030-01-02,", "not a number"),
        (HEAD + "A,1e99,", "too large"),
        ("id,o,m,p,predecessors\nA,3,2,1,", "row 2: Estimates must run"),
        ("id,duration,predecessors,crash time,normal cost,crash cost\nA,3,,2,90,10", "not the extra"),
    ],
)
def test_doubt_is_never_settled_silently(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_activities_that_look_like_notes_are_kept():
    assert analyse(parse(HEAD + "Sum,2,\n# 2,1,Sum\nTotal,1,# 2")).duration == 4


def test_a_list_that_spills_into_the_next_column_is_noticed():
    assert "'notes' holds ids" in parse("id,duration,predecessors,notes\nA,1\nB,1\nC,1,A,B").warnings[0]


def test_a_heading_can_name_the_unit():
    project = parse("id,Duration (weeks),predecessors\nA,2,\nB,10 days,A FS+1")
    assert analyse(project).summary().startswith("The project takes 5 weeks")


@pytest.mark.parametrize("row", ['A,3,,2,"$1,000","$1,200.50"', "A;3;;2;1.000 €;1.200,50 €"])
def test_money(row):
    header = "id,duration,predecessors,crash_duration,normal_cost,crash_cost".replace(",", row[1])
    assert parse(f"{header}\n{row}")["A"].crash.cost_per_period == Fraction(401, 2)


def test_a_workbook_with_several_schedules_asks_which():
    sheet = [["id", "duration", "predecessors"], ["A", 2, None]]
    notes = {"Notes": [["Read me"]]}
    assert read(Source("a.xlsx", xlsx_bytes(notes | {"One": sheet})))["A"].duration == 2
    both = Source("a.xlsx", xlsx_bytes(notes | {"One": sheet, "Two": [*sheet, ["B", 1.125, "A"]]}))
    with pytest.raises(InputError, match="One and Two"):
        read(both)
    assert analyse(read(both, "two")).duration == Fraction(25, 8)


def task(uid, hours, level=1, after=(), more=""):
    links = "".join(
        f"<PredecessorLink><PredecessorUID>{before}</PredecessorUID><Type>{kind}</Type>"
        f"<LinkLag>{lag}</LinkLag><LagFormat>{style}</LagFormat></PredecessorLink>"
        for before, kind, lag, style in after
    )
    fields = f"<UID>{uid}</UID><OutlineLevel>{level}</OutlineLevel><Duration>PT{hours}H0M0S</Duration>"
    return f"<Task>{fields}{more}{links}</Task>"


def ms_project(*tasks, day=480):
    body = f"<MinutesPerDay>{day}</MinutesPerDay><Tasks>{''.join(tasks)}</Tasks>"
    return parse(f'<?xml version="1.0"?><Project xmlns="http://schemas.microsoft.com/project">{body}</Project>')


def test_links_on_summary_tasks_reach_the_tasks_inside():
    first = [task(1, 32), task(2, 32, 2), task(3, 16, 2)]
    project = ms_project(*first, task(4, 40, after=[(1, 1, 0, 7)]), task(5, 24, 2), task(6, 40, 2))
    assert shape(project) == shape(parse(HEAD + "A,4,\nB,2,\nC,3,A;B\nD,5,A;B"))
    assert [timing.total_float for timing in analyse(project)] == [0, 2, 2, 0]
    table = "id,outline level,duration,predecessors\nS,1,,\nA,2,4,\nB,2,2,\nT,1,,S\nC,2,3,\nD,2,5,"
    assert shape(parse(table)) == shape(project)


def test_a_start_link_from_a_summary_follows_its_first_task():
    inside = [task(1, 48), task(2, 32, 2), task(3, 16, 2, after=[(2, 1, 0, 7)])]
    project = ms_project(*inside, task(4, 8, after=[(1, 3, 4800, 7)]))
    assert (analyse(project)["4"].early_start, project.warnings) == (1, ())


@pytest.mark.parametrize(("lag", "style", "start"), [(9600, 7, 4), (-2400, 5, 1.5), (50, 19, 3), (14400, 8, 3)])
def test_ms_project_lags_are_in_their_right_units(lag, style, start):
    project = ms_project(task(1, 16), task(2, 24, after=[(1, 1, lag, style)]))
    assert (analyse(project)["2"].early_start, analyse(project).duration) == (start, start + 3)
    assert ("elapsed" in " ".join(project.warnings)) == (style == 8)


def test_ms_project_days_and_what_is_ignored():
    extras = "<ConstraintType>4</ConstraintType><Manual>1</Manual><PercentComplete>50</PercentComplete>"
    project = ms_project(task(1, 20, more=extras), task(2, 90, more="<Active>0</Active>"), day=600)
    assert analyse(project).duration == 2
    for words in ("date constraints", "manual scheduling", "progress", "Inactive"):
        assert words in " ".join(project.warnings)


XER = """ERMHDR 8
%T PROJECT
%F proj_id proj_short_name
%R 1 Dock
%R 2 Pier
%T CALENDAR
%F clndr_id day_hr_cnt
%R 7 10
%R 8 8
%T TASK
%F task_id proj_id clndr_id task_type task_code target_drtn_hr_cnt
%R 1 1 7 TT_Task A 40
%R 2 1 8 TT_Task B 40
%R 3 1 7 TT_FinMile C 0
%R 4 1 7 TT_LOE D 900
%R 5 2 7 TT_Task A 10
%T TASKPRED
%F task_id pred_task_id pred_type lag_hr_cnt
%R 2 1 PR_SS 20
%R 3 2 PR_FF 0
%R 1 5 PR_FS 0
%E
""".replace(" ", "\t")


def test_primavera():
    with pytest.raises(InputError, match="Dock and Pier"):
        parse(XER)
    project = read(Source.pasted(XER), "Dock")
    assert project.links == (Link("A", "B", "SS", 2), Link("B", "C", "FF"))
    assert analyse(project).duration == 7
    for words in ("mixed calendars (on B)", "Level-of-effort", "outside this project"):
        assert words in " ".join(project.warnings)


PSPLIB = """PRECEDENCE RELATIONS:
jobnr. #modes #successors successors
 1 1 2 2 3
 2 1 1 3
 3 1 0
***
REQUESTS/DURATIONS:
jobnr. mode duration R 1
---
 1 1 0 0
 2 1 7 4
 3 1 0 0
***
"""


def test_psplib():
    assert shape(parse(PSPLIB)) == ([0, 7, 0], {(0, 1, ""), (0, 2, ""), (1, 2, "")})


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("plan.mpp", b"\xd0\xcf\x11\xe0", "Save As.*XML"),
        ("plan.xml", b"<?xml version='1.0'?><Project><Tasks>", "damaged"),
        ("plan.xml", b"<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", "entities"),
        ("plan.xml", b"<?xml version='1.0'?><Workbook/>", "no MS Project tasks"),
        ("plan.xer", XER.encode()[:-30], "cut short"),
        ("plan.sm", PSPLIB.encode()[:-14], "cut short"),
    ],
)
def test_a_file_that_cannot_be_read_says_what_to_do(name, data, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(Source(name, data))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".xml"])
def test_awkward_names_survive_writing(tmp_path, suffix):
    project = parse('id,name,duration,predecessors\n=A1,<b>&,2,\n"x; y",@é,1,=A1\n007,-,1,"x; y SS+1;=A1"')
    write(project, tmp_path / f"plan{suffix}")
    back = read(tmp_path / f"plan{suffix}")
    assert (back.activities, back.links) == (project.activities, project.links)


@pytest.mark.parametrize(
    ("name", "days"), [("treehouse", 13), ("festival", 21), ("pipeline", 25), ("house", 76), ("merge", 13)]
)
def test_examples(name, days):
    project = example(name)
    assert (analyse(project).duration, project.warnings) == (days, ())
    assert all(activity.estimate.mean == activity.duration for activity in project.activities)
