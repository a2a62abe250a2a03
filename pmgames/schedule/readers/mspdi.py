"""MS Project XML (MSPDI). An activity's id is its UID; lags and slack are stored in tenths of a minute."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule import mspdi_fields as ours
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import MAX_ACTIVITIES, MAX_LINKS, Activity, Link, Project, check_size
from pmgames.schedule.readers import ignored
from pmgames.schedule.readers.amounts import DAYS_IN
from pmgames.schedule.readers.common import located, stored_number
from pmgames.schedule.readers.outline import members, parents_by_level, pass_links_down
from pmgames.schedule.readers.xml_records import Record, read_records

LINK_TYPES = ("FF", "FS", "SF", "SS")
PERCENT_FORMAT = 19
START_NO_EARLIER = 4

_WANTED = {
    "ExtendedAttributes": 10,
    "ExtendedAttributes/ExtendedAttribute": MAX_ACTIVITIES,
    "Tasks": 10,
    "Tasks/Task": 2 * MAX_ACTIVITIES,  # up to half may be summaries
    "Tasks/Task/PredecessorLink": MAX_LINKS,
    "Tasks/Task/ExtendedAttribute": MAX_LINKS,
    "Assignments": 10,
    "Assignments/Assignment": MAX_LINKS,
}
# Adding 32 to a format marks it as an estimate.
_PERCENT = {"19", "20", "51", "52"}
_ELAPSED = {str(code + estimated) for code in (4, 6, 8, 10, 12) for estimated in (0, 32)}
_LENGTH = re.compile(r"P(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?")
_NO_DATE = ("", "2000-01-01T00:00:00")  # some libraries write that for "none"


def read_mspdi(text: str) -> Project:
    root = read_records(text, _WANTED)
    tasks = [task for task in _listed(root, "Task") if not task.flag("IsNull")]
    if not tasks:
        raise InputError("This XML holds no MS Project tasks.")
    if repeated := [uid for uid, times in Counter(task["UID"] for task in tasks).items() if times > 1]:
        raise InputError(f"The UID {repeated[0] or '(empty)'} is used by more than one task.")
    whole = next((task for task in tasks if task["UID"] == "0" and _is_project_row(task)), None)
    tasks = [task for task in tasks if task is not whole]
    _add_our_fields(root, tasks)
    own = [task[ours.ID] for task in tasks]
    names = own if all(own) and len(set(own)) == len(own) else [task["UID"] for task in tasks]
    ids = {task["UID"]: id for task, id in zip(tasks, names, strict=True)}
    absent = {ids[t["UID"]] for t in tasks if t["Active"].lower() in ("0", "false") or t.flag("ExternalTask")}
    parents = parents_by_level([_level(task) for task in tasks])
    inside = {
        names[summary]: [names[place] for place in places if names[place] not in absent]
        for summary, places in members(parents, set(parents.values())).items()
    }
    check_size(len(tasks) - len(absent | inside.keys()))

    clock = _Clock(root, tasks)
    staffed = {a["TaskUID"] for a in _listed(root, "Assignment") if a["ResourceUID"][:1] not in ("", "-", "0")}
    activities, links, lengths, floats, remaining = [], [], {}, {}, {}
    unused: dict[str, list[str]] = defaultdict(list)
    outside, stale = [], []
    for id, task in zip(names, tasks, strict=True):
        if id in absent:
            continue
        with located(f"task {id}"):
            untimed = id in inside or task.flag("Milestone") or task.flag("Summary") or task.flag("Manual")
            lengths[id] = clock.length(task, "Duration") if task["Duration"] or not untimed else 0
            for what in _ignored(task, root, staffed):
                unused[what].append(id)
            exact_lags = ours.unpack(task[ours.LAGS])
            for link in task.all("PredecessorLink"):
                before = ids.get(link["PredecessorUID"])
                if link["CrossProject"] == "1" or before in absent or (whole and link["PredecessorUID"] == "0"):
                    outside.append(id)
                elif before is None:
                    raise InputError(f"Its predecessor, UID {link['PredecessorUID']}, is not in the file.")
                else:
                    links.append(_link(link, before, id, clock, exact_lags))
            if id in inside:
                continue
            activity = Activity(id, lengths[id], "" if task["Name"] == id else task["Name"])
            if task[ours.FIGURES] and clock.ours:
                if written := ours.with_figures(activity, ours.unpack(task[ours.FIGURES]), clock.second):
                    activity = written
                else:
                    stale.append(id)
            activities.append(activity)
            if _is_started(task):
                remaining[id] = _remaining(task, activity.duration, clock)
            if task["TotalSlack"]:
                floats[id] = stored_number(task["TotalSlack"], "TotalSlack") * 6 * clock.second
    if root["ScheduleFromStart"] == "0":
        unused["scheduling backward from a finish date"] = []

    joins, links, warnings = pass_links_down(links, inside, lengths)
    notes = {
        "Inactive and external tasks were left out: {}.": [id for id in names if id in absent],
        "Links from inactive tasks or other projects were left out (to {}).": outside,
        "Estimates and crash durations were left out for {}, whose durations have changed since they were made.": stale,
    }
    warnings += [note.format(some(ids)) for note, ids in notes.items() if ids]
    project = Project([*activities, *joins], links, root["Title"], clock.unit, warnings)
    stored = clock.length(whole, "Duration") if whole and whole["Duration"] else None
    return ignored.with_ignored(project, unused, remaining, floats, stored)


class _Clock:
    """Turns stored times into days, or into the unit of a project that we wrote."""

    def __init__(self, root: Record, tasks: list[Record]) -> None:
        minutes = stored_number(root["MinutesPerDay"] or "480", "MinutesPerDay")
        if minutes <= 0:
            raise InputError("MinutesPerDay must be more than 0.")
        units = {ours.unpack(task[ours.FIGURES]).get("unit", "") for task in tasks if task[ours.FIGURES]}
        self.ours = len(units) == 1 and units <= DAYS_IN.keys()
        self.unit = units.pop() if self.ours else "day"
        self.second = ratio(1, 60 * minutes * DAYS_IN[self.unit])

    def time(self, seconds: Number, style: str) -> Number:
        if style in _ELAPSED:
            return ratio(seconds, 24 * 3600 * DAYS_IN[self.unit])
        return ratio(seconds * self.second.numerator, self.second.denominator)

    def length(self, task: Record, field: str) -> Number:
        match = _LENGTH.fullmatch(task[field]) if len(task[field]) < 200 else None
        if not match:
            raise InputError(f"Its {field} is {task[field][:40]!r}; expected something like PT8H0M0S.")
        days, hours, minutes, seconds = (stored_number(part or "", field) for part in match.groups())
        return ratio(days, DAYS_IN[self.unit]) + self.time(
            hours * 3600 + minutes * 60 + seconds, task["DurationFormat"]
        )


def _listed(root: Record, tag: str) -> list[Record]:
    return [record for group in root.all(f"{tag}s") for record in group.children]


def _is_project_row(task: Record) -> bool:
    return task["OutlineLevel"] in ("", "0") or task.flag("Summary")


def _level(task: Record) -> int:
    if task["OutlineLevel"]:
        return int(stored_number(task["OutlineLevel"], "OutlineLevel"))
    return task["OutlineNumber"].count(".") + 1


def _add_our_fields(root: Record, tasks: list[Record]) -> None:
    aliases = {f["FieldID"]: f["Alias"] for f in _listed(root, "ExtendedAttribute") if f["Alias"] in ours.FIELDS}
    for task in tasks:
        for value in task.all("ExtendedAttribute"):
            if value["FieldID"] in aliases:
                task.fields[aliases[value["FieldID"]]] = value["Value"]


def _link(link: Record, before: str, after: str, clock: _Clock, exact_lags: Mapping[str, str]) -> Link:
    kind, style = link["Type"] or "1", link["LagFormat"]
    if kind not in ("0", "1", "2", "3"):
        raise InputError(f"A link has Type {kind[:40]!r}; expected 0, 1, 2 or 3.")
    result = Link(before, after, LINK_TYPES[int(kind)])
    lag = stored_number(link["LinkLag"], "LinkLag")
    if clock.ours and (exact := exact_lags.get(ours.lag_key(link["PredecessorUID"], kind, lag))):
        return ours.with_lag(result, exact)
    if not lag:
        return result
    return replace(result, lag=lag if style in _PERCENT else clock.time(6 * lag, style), percent=style in _PERCENT)


def _is_started(task: Record) -> bool:
    return task["PercentComplete"] not in ("", "0") or task["ActualStart"] not in _NO_DATE


def _remaining(task: Record, duration: Number, clock: _Clock) -> Number:
    if task["RemainingDuration"]:
        return clock.length(task, "RemainingDuration")
    return max(0, ratio(duration * (100 - stored_number(task["PercentComplete"], "PercentComplete")), 100))


def _ignored(task: Record, root: Record, staffed: set[str]) -> list[str]:
    lags = (link["LagFormat"] for link in task.all("PredecessorLink") if link["LinkLag"] not in ("", "0"))
    # That nothing starts before the project does is our own rule too.
    at_start = task["ConstraintType"] == str(START_NO_EARLIER) and "" < task["ConstraintDate"] <= root["StartDate"]
    present = {
        ignored.CONSTRAINTS: task["ConstraintType"] not in ("", "0") and not at_start,
        ignored.DEADLINES: task["Deadline"] not in _NO_DATE,
        ignored.MANUAL: task.flag("Manual"),
        ignored.PROGRESS: _is_started(task),
        ignored.CALENDARS: task["CalendarUID"] not in ("", "-1", root["CalendarUID"]),
        ignored.RESOURCES: task["UID"] in staffed,
        "resource levelling delays": task["LevelingDelay"] not in ("", "0"),
        ignored.ELAPSED: not _ELAPSED.isdisjoint([task["DurationFormat"], *lags]),
    }
    return [what for what, found in present.items() if found]
