"""A Primavera P6 project, from tables under the names that XER gives them. An activity's id is its code."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import LINK_KINDS, Activity, Link, Project, check_size
from pmgames.schedule.readers import ignored
from pmgames.schedule.readers.common import choose, located, stored_number

Record = Mapping[str, str]
Tables = Mapping[str, Sequence[Record]]

FIELDS = {
    "PROJECT": ("proj_id", "proj_short_name", "clndr_id", "plan_end_date"),
    "CALENDAR": ("clndr_id", "day_hr_cnt"),
    "SCHEDOPTIONS": ("proj_id", "sched_calendar_on_relationship_lag"),
    "TASK": (
        *("task_id", "proj_id", "clndr_id", "task_code", "task_name", "task_type", "status_code", "act_start_date"),
        *("target_drtn_hr_cnt", "remain_drtn_hr_cnt", "total_float_hr_cnt", "cstr_type", "cstr_type2"),
        *("expect_end_date", "external_early_start_date", "external_late_end_date"),
    ),
    "TASKPRED": ("task_id", "pred_task_id", "pred_type", "lag_hr_cnt"),
    "TASKRSRC": ("task_id",),
}
"""What is read of each table. Times are in hours."""

_SPANNING = ("TT_LOE", "TT_WBS")  # these take their dates from other activities
_CONSTRAINTS = ("cstr_type", "cstr_type2", "expect_end_date", "external_early_start_date", "external_late_end_date")


def read_primavera(tables: Tables, choice: str | None, warnings: list[str]) -> Project:
    header = _choose_project(tables, choice)
    own = [task for task in tables["TASK"] if task["proj_id"] == header["proj_id"]]
    tasks = {task["task_id"]: task for task in own if task["task_type"] not in _SPANNING}
    spanning = {task["task_id"]: task["task_code"] for task in own if task["task_type"] in _SPANNING}
    check_size(len(tasks))
    if len(tasks) + len(spanning) < len(own):
        repeated = Counter(task["task_id"] for task in own).most_common(1)[0][0]
        raise InputError(f"The internal id {repeated or '(empty)'} is used by more than one activity.")
    hours = {row["clndr_id"]: stored_number(row["day_hr_cnt"], "The length of a day") for row in tables["CALENDAR"]}
    if unknown := [task["task_code"] for task in tasks.values() if hours.get(task["clndr_id"], 0) <= 0]:
        warnings.append(f"The file does not say how long a day is for {some(unknown)}; 8 hours was assumed.")

    def days(text: str, what: str, owner: Record) -> Number:
        return ratio(stored_number(text, what), max(0, hours.get(owner["clndr_id"], 0)) or 8)

    activities, floats, remaining = [], {}, {}
    unused = _ignored(header, list(tasks.values()), {row["task_id"] for row in tables["TASKRSRC"]})
    for task in tasks.values():
        id, planned = task["task_code"], task["target_drtn_hr_cnt"] or task["remain_drtn_hr_cnt"]
        with located(f"task {id}"):
            if not planned and "Mile" not in task["task_type"]:
                raise InputError("It has no duration.")
            activities.append(Activity(id, days(planned, "Its duration", task), task["task_name"]))
            left = "0" if task["status_code"] == "TK_Complete" else task["remain_drtn_hr_cnt"] or planned
            time_left = max(0, days(left, "Its remaining duration", task))
            started = task["status_code"] not in ("", "TK_NotStart") or task["act_start_date"]
            if started or time_left != activities[-1].duration:
                remaining[id] = time_left
            if task["total_float_hr_cnt"]:
                floats[id] = days(task["total_float_hr_cnt"], "Its total float", task)
    if remaining:
        unused[ignored.PROGRESS] = list(remaining)

    rules = {row["proj_id"]: row["sched_calendar_on_relationship_lag"] for row in tables["SCHEDOPTIONS"]}
    lag_rule = rules.get(header["proj_id"], "")
    links, outside = [], []
    for row in tables["TASKPRED"]:
        before, after = tasks.get(row["pred_task_id"]), tasks.get(row["task_id"])
        if before and after:
            kind = row["pred_type"].removeprefix("PR_")[:2]
            if kind not in LINK_KINDS:
                raise InputError(f"task {after['task_code']}: a link has the unknown type {row['pred_type'][:40]!r}.")
            if lag_rule == "rcal_24Hour":
                if lag := ratio(stored_number(row["lag_hr_cnt"], "A lag"), 24):
                    unused[ignored.ELAPSED].append(after["task_code"])
            else:
                owner = {"rcal_Successor": after, "rcal_ProjDefault": header}.get(lag_rule, before)
                lag = days(row["lag_hr_cnt"], "A lag", owner) if row["lag_hr_cnt"] not in ("", "0") else 0
            links.append(Link(before["task_code"], after["task_code"], kind, lag))
        elif (end := before or after) and spanning.keys().isdisjoint((row["pred_task_id"], row["task_id"])):
            outside.append(end["task_code"])
    if spanning:
        warnings.append(f"Level-of-effort and WBS summary rows were left out: {some(list(spanning.values()))}.")
    if outside:
        warnings.append(f"Links with activities outside this project were left out (on {some(outside)}).")
    project = Project(activities, list(dict.fromkeys(links)), header["proj_short_name"], warnings=warnings)
    return ignored.with_ignored(project, unused, remaining, floats)


def _choose_project(tables: Tables, choice: str | None) -> Record:
    # An export can list projects that are empty; there is nothing to choose in those.
    used = {task["proj_id"] for task in tables["TASK"]}
    projects = [project for project in tables["PROJECT"] if project["proj_id"] in used]
    if not projects:
        raise InputError("There is no project with activities.")
    names = [project["proj_short_name"] for project in projects]
    if len(set(names)) < len(names):
        names = [f"{project['proj_short_name']} ({project['proj_id']})" for project in projects]
    return projects[choose(names, choice)]


def _ignored(header: Record, tasks: list[Record], staffed: set[str]) -> dict[str, list[str]]:
    unused: dict[str, list[str]] = defaultdict(list)
    if header["plan_end_date"]:
        unused["the project's must-finish-by date"] = []
    usual = Counter(task["clndr_id"] for task in tasks).most_common(1)
    for task in tasks:
        present = {
            ignored.CONSTRAINTS: any(task[field] for field in _CONSTRAINTS),
            ignored.CALENDARS: task["clndr_id"] != usual[0][0],
            ignored.RESOURCES: task["task_id"] in staffed,
        }
        for what, found in present.items():
            if found:
                unused[what].append(task["task_code"])
    return unused
