"""Primavera P6 exports (XER): tab-separated tables. An activity's id is its code; times are stored in hours."""

from collections import Counter, defaultdict

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import LINK_KINDS, Activity, Link, Project
from pmgames.schedule.readers.common import choose, located, stored_number, with_ignored

Record = defaultdict[str, str]

_TABLES = ("PROJECT", "CALENDAR", "SCHEDOPTIONS", "TASK", "TASKPRED")
_SPANNING = ("TT_LOE", "TT_WBS")  # these take their dates from other activities


def read_xer(text: str, choice: str | None) -> Project:
    tables = _tables(text)
    header = _choose_project(tables, choice)
    own = [task for task in tables["TASK"] if task["proj_id"] == header["proj_id"]]
    tasks = {task["task_id"]: task for task in own if task["task_type"] not in _SPANNING}
    spanning = {task["task_id"]: task["task_code"] for task in own if task["task_type"] in _SPANNING}
    if len(tasks) + len(spanning) < len(own):
        repeated = Counter(task["task_id"] for task in own).most_common(1)[0][0]
        raise InputError(f"The task_id {repeated} is used by more than one activity.")
    hours = {row["clndr_id"]: stored_number(row["day_hr_cnt"], "day_hr_cnt") for row in tables["CALENDAR"]}
    warnings = []
    if "\n%E" not in text:
        warnings.append("The file lacks Primavera's end mark (%E). If it was cut short, links may be missing.")
    if unknown := [task["task_code"] for task in tasks.values() if hours.get(task["clndr_id"], 0) <= 0]:
        warnings.append(f"The file does not say how long a day is for {some(unknown)}; 8 hours was assumed.")

    def days(row: Record, field: str, calendar: str) -> Number:
        return ratio(stored_number(row[field], field), max(0, hours.get(calendar, 0)) or 8)

    activities, floats = [], {}
    for task in tasks.values():
        with located(f"task {task['task_code']}"):
            field = "target_drtn_hr_cnt" if task["target_drtn_hr_cnt"] else "remain_drtn_hr_cnt"
            if not task[field] and "Mile" not in task["task_type"]:
                raise InputError("It has no duration (target_drtn_hr_cnt).")
            activities.append(Activity(task["task_code"], days(task, field, task["clndr_id"]), task["task_name"]))
            if task["total_float_hr_cnt"]:
                floats[task["task_code"]] = days(task, "total_float_hr_cnt", task["clndr_id"])

    options = [row for row in tables["SCHEDOPTIONS"] if row["proj_id"] == header["proj_id"]]
    lag_rule = options[0]["sched_calendar_on_relationship_lag"] if options else ""
    ignored = _ignored(header, list(tasks.values()))
    links, outside = [], []
    for row in tables["TASKPRED"]:
        before, after = tasks.get(row["pred_task_id"]), tasks.get(row["task_id"])
        if before and after:
            kind = row["pred_type"].removeprefix("PR_")[:2]
            if kind not in LINK_KINDS:
                raise InputError(f"task {after['task_code']}: a link has the unknown type {row['pred_type']!r}.")
            if lag_rule == "rcal_24Hour":
                lag = ratio(stored_number(row["lag_hr_cnt"], "lag_hr_cnt"), 24)
                if lag:
                    ignored["the difference between elapsed days and working days"].append(after["task_code"])
            else:
                owner = {"rcal_Successor": after, "rcal_ProjDefault": header}.get(lag_rule, before)
                lag = days(row, "lag_hr_cnt", owner["clndr_id"])
            links.append(Link(before["task_code"], after["task_code"], kind, lag))
        elif (end := before or after) and spanning.keys().isdisjoint((row["pred_task_id"], row["task_id"])):
            outside.append(end["task_code"])
    if spanning:
        warnings.append(f"Level-of-effort and WBS summary rows were left out: {some(list(spanning.values()))}.")
    if outside:
        warnings.append(f"Links with activities outside this project were left out (on {some(outside)}).")
    project = Project(activities, list(dict.fromkeys(links)), header["proj_short_name"], warnings=warnings)
    return with_ignored(project, ignored, floats)


def _tables(text: str) -> dict[str, list[Record]]:
    tables: dict[str, list[Record]] = {name: [] for name in _TABLES}
    table: list[Record] | None = None
    fields: list[str] = []
    for line in text.split("\n"):
        mark, *cells = line.split("\t")
        if mark == "%T":
            table = tables.get(cells[0].strip() if cells else "")
        elif mark == "%F":
            fields = [cell.strip() for cell in cells]
        elif mark == "%R" and table is not None:
            table.append(defaultdict(str, zip(fields, (c.strip().replace('""', '"') for c in cells), strict=False)))
        elif mark.strip() == "%E":
            return tables
    last = text.rstrip("\n").rpartition("\n")[2]
    if not tables["TASKPRED"] or not last.startswith("%R") or last.count("\t") < len(fields):
        raise InputError("The file is cut short: its last line should be %E. Export it again from Primavera.")
    return tables


def _choose_project(tables: dict[str, list[Record]], choice: str | None) -> Record:
    # An export can list projects that are empty; there is nothing to choose in those.
    used = {task["proj_id"] for task in tables["TASK"]}
    projects = [project for project in tables["PROJECT"] if project["proj_id"] in used]
    if not projects:
        raise InputError("There is no project with activities.")
    names = [project["proj_short_name"] for project in projects]
    if len(set(names)) < len(names):
        names = [f"{project['proj_short_name']} ({project['proj_id']})" for project in projects]
    return projects[choose(names, choice)]


def _ignored(header: Record, tasks: list[Record]) -> dict[str, list[str]]:
    ignored: dict[str, list[str]] = defaultdict(list)
    if header["plan_end_date"]:
        ignored["the project's must-finish-by date"] = []
    usual = Counter(task["clndr_id"] for task in tasks).most_common(1)
    for task in tasks:
        present = {
            "date constraints": task["cstr_type"] or task["cstr_type2"] or task["expect_end_date"],
            "progress": task["status_code"] not in ("", "TK_NotStart"),
            "mixed calendars": task["clndr_id"] != usual[0][0],
        }
        for what, found in present.items():
            if found:
                ignored[what].append(task["task_code"])
    return ignored
