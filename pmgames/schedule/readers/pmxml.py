"""Primavera P6's XML (PMXML). It holds what an XER file does, under other names."""

from pmgames.schedule.project import MAX_ACTIVITIES, MAX_LINKS, Project
from pmgames.schedule.readers.cell_words import link_kind
from pmgames.schedule.readers.primavera import FIELDS, Record, read_primavera
from pmgames.schedule.readers.xml_records import Record as Element
from pmgames.schedule.readers.xml_records import read_records

ROOT = "APIBusinessObjects"

# Baselines are BaselineProject elements, and so are passed over.
_WANTED = {
    "Calendar": MAX_ACTIVITIES,
    "Project": MAX_ACTIVITIES,
    "Project/Calendar": MAX_ACTIVITIES,
    "Project/ScheduleOptions": MAX_ACTIVITIES,
    "Project/Activity": 2 * MAX_ACTIVITIES,
    "Project/Relationship": MAX_LINKS,
    "Project/ResourceAssignment": MAX_LINKS,
}
_NAMES = {
    "PROJECT": {
        "proj_id": "ObjectId",
        "proj_short_name": "Id",
        "clndr_id": "ActivityDefaultCalendarObjectId",
        "plan_end_date": "MustFinishByDate",
    },
    "CALENDAR": {"clndr_id": "ObjectId", "day_hr_cnt": "HoursPerDay"},
    "SCHEDOPTIONS": {"sched_calendar_on_relationship_lag": "RelationshipLagCalendar"},
    "TASK": {
        "task_id": "ObjectId",
        "clndr_id": "CalendarObjectId",
        "task_code": "Id",
        "task_name": "Name",
        "task_type": "Type",
        "status_code": "Status",
        "act_start_date": "ActualStartDate",
        "target_drtn_hr_cnt": "PlannedDuration",
        "remain_drtn_hr_cnt": "RemainingDuration",
        "total_float_hr_cnt": "TotalFloat",
        "cstr_type": "PrimaryConstraintType",
        "cstr_type2": "SecondaryConstraintType",
        "expect_end_date": "ExpectedFinishDate",
        "external_early_start_date": "ExternalEarlyStartDate",
        "external_late_end_date": "ExternalLateFinishDate",
    },
    "TASKPRED": {
        "task_id": "SuccessorActivityObjectId",
        "pred_task_id": "PredecessorActivityObjectId",
        "lag_hr_cnt": "Lag",
    },
    "TASKRSRC": {"task_id": "ActivityObjectId"},
}
_CODED = ("task_type", "status_code", "sched_calendar_on_relationship_lag")
_CODES = {
    "Level of Effort": "TT_LOE",
    "WBS Summary": "TT_WBS",
    "Not Started": "TK_NotStart",
    "Completed": "TK_Complete",
    "Successor Activity Calendar": "rcal_Successor",
    "24 Hour Calendar": "rcal_24Hour",
    "Project Default Calendar": "rcal_ProjDefault",
}


def read_pmxml(text: str, choice: str | None) -> Project:
    root = read_records(text, _WANTED)
    tables: dict[str, list[Record]] = {name: [] for name in FIELDS}

    def add(table: str, element: Element, **more: str) -> None:
        row = dict.fromkeys(FIELDS[table], "") | {field: element[name] for field, name in _NAMES[table].items()}
        tables[table].append(row | {f: _CODES.get(row[f], row[f]) for f in _CODED if f in row} | more)

    for owner in (root, *root.all("Project")):
        for calendar in owner.all("Calendar"):
            add("CALENDAR", calendar)
    for number, project in enumerate(root.all("Project"), start=1):
        id = project["ObjectId"] or f"number {number}"
        add("PROJECT", project, proj_id=id)
        for options in (project, *project.all("ScheduleOptions")):
            if options["RelationshipLagCalendar"]:
                add("SCHEDOPTIONS", options, proj_id=id)
        for activity in project.all("Activity"):
            add("TASK", activity, proj_id=id)
        for link in project.all("Relationship"):
            add("TASKPRED", link, pred_type=link_kind(link["Type"] or "FS") or link["Type"])
        for assignment in project.all("ResourceAssignment"):
            add("TASKRSRC", assignment)
    return read_primavera(tables, choice, [])
