"""MS Project XML (MSPDI). An activity's id is its UID; lags and slack are stored in tenths of a minute."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from io import StringIO
from xml.etree.ElementTree import Element, ParseError

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, ratio
from pmgames.schedule.project import Activity, Link, Project, check_size
from pmgames.schedule.readers.common import located, stored_number, with_ignored
from pmgames.schedule.readers.outline import pass_links_down, summaries

LINK_TYPES = ("FF", "FS", "SF", "SS")
PERCENT_FORMAT = 19
ID_ALIAS = "pmgames id"

# Adding 32 to a format marks it as an estimate.
_PERCENT = {"19", "20", "51", "52"}
_ELAPSED = {str(code + estimated) for code in (4, 6, 8, 10, 12) for estimated in (0, 32)}
_ELAPSED_NOTE = "the difference between elapsed days and working days"
_LENGTH = re.compile(r"P(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?")

Fields = dict[str, str]


@dataclass(slots=True)
class _Task:
    fields: Fields
    links: list[Fields]
    custom: Fields

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def flag(self, name: str) -> bool:
        return self[name].lower() in ("1", "true")

    def date(self, name: str) -> bool:
        return self[name] not in ("", "2000-01-01T00:00:00")  # some libraries write that for "none"


def read_mspdi(text: str) -> Project:
    settings, id_field, everything = _parse(text)
    day = stored_number(settings.get("MinutesPerDay") or "480", "MinutesPerDay")
    if day <= 0:
        raise InputError("MinutesPerDay must be more than 0.")
    tasks = [task for task in everything if not task.flag("IsNull")]
    if repeated := [uid for uid, times in Counter(task["UID"] for task in tasks).items() if times > 1]:
        raise InputError(f"The UID {repeated[0] or '(empty)'} is used by more than one task.")
    ids = {task["UID"]: task["UID"] for task in tasks}
    own = {task["UID"]: task.custom.get(id_field, "") for task in tasks if task["UID"] != "0"}
    if all(own.values()) and len(set(own.values())) == len(own):
        ids |= own
    inside = summaries(
        [
            (ids[t["UID"]], int(stored_number(t["OutlineLevel"] or "1", "OutlineLevel")))
            for t in tasks
            if t["UID"] != "0"
        ]
    )
    whole = next((task for task in tasks if task["UID"] == "0" and _is_project_row(task)), None)
    absent = {
        ids[task["UID"]]
        for task in tasks
        if task["Active"].lower() in ("0", "false") or task.flag("ExternalTask") or task is whole
    }
    inside = {id: [member for member in members if member not in absent] for id, members in inside.items()}

    activities, links, lengths, floats = [], [], {}, {}
    ignored: dict[str, list[str]] = defaultdict(list)
    outside = []
    for task in tasks:
        id = ids[task["UID"]]
        if id in absent:
            continue
        with located(f"task {id}"):
            lengths[id] = _days(task, day)
            for what in _ignored(task, settings):
                ignored[what].append(id)
            for link in task.links:
                before = ids.get(link.get("PredecessorUID", ""))
                if link.get("CrossProject") == "1" or before in absent:
                    outside.append(id)
                elif before is None:
                    raise InputError(f"Its predecessor, UID {link.get('PredecessorUID')}, is not in the file.")
                else:
                    links.append(_link(link, before, id, day))
            if id not in inside:
                activities.append(Activity(id, lengths[id], "" if task["Name"] == id else task["Name"]))
                if task["TotalSlack"]:
                    floats[id] = ratio(stored_number(task["TotalSlack"], "TotalSlack"), 10 * day)
    if settings.get("ScheduleFromStart") == "0":
        ignored["scheduling backward from a finish date"] = []

    links, warnings = pass_links_down(links, inside, lengths)
    if left_out := [ids[task["UID"]] for task in tasks if ids[task["UID"]] in absent and task is not whole]:
        warnings.append(f"Inactive and external tasks were left out: {some(left_out)}.")
    if outside:
        warnings.append(f"Links from inactive tasks or other projects were left out (to {some(outside)}).")
    project = Project(activities, links, settings.get("Title", ""), warnings=warnings)
    return with_ignored(project, ignored, floats, _days(whole, day) if whole and whole["Duration"] else None)


def _is_project_row(task: _Task) -> bool:
    return task["OutlineLevel"] in ("", "0") or task.flag("Summary")


def _parse(text: str) -> tuple[Fields, str, list[_Task]]:
    from defusedxml.ElementTree import iterparse

    tasks: list[_Task] = []
    try:
        for _, element in iterparse(StringIO(text)):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag == "Task":
                links = [_fields(link) for link in element.iterfind("PredecessorLink")]
                values = [_fields(value) for value in element.iterfind("ExtendedAttribute")]
                custom = {value.get("FieldID", "?"): value.get("Value", "") for value in values}
                tasks.append(_Task(_fields(element), links, custom))
                check_size(len(tasks) // 2)  # up to half may be summaries
            if element.tag in ("Task", "Assignment", "Resource", "Calendar"):
                element.clear()
    except ParseError as error:
        raise InputError(f"The XML is damaged ({error}). Save it again from MS Project.") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("The XML declares entities, which MS Project never does, so it was not read.") from error
    if element.tag != "Project" or not tasks:
        raise InputError(
            "This XML holds no MS Project tasks. From Primavera, export an XER file; "
            "from a spreadsheet, save as XLSX or CSV."
        )
    columns = [_fields(column) for column in element.iterfind("ExtendedAttributes/ExtendedAttribute")]
    id_field = next((column.get("FieldID", "") for column in columns if column.get("Alias") == ID_ALIAS), "")
    return _fields(element), id_field, tasks


def _fields(element: Element) -> Fields:
    return {child.tag: child.text.strip() for child in element if child.text and not len(child)}


def _days(task: _Task, day: Number) -> Number:
    if not task["Duration"] and (task.flag("Milestone") or task.flag("Summary") or task.flag("Manual")):
        return 0
    match = _LENGTH.fullmatch(task["Duration"])
    if not match:
        raise InputError(f"Its Duration is {task['Duration']!r}; expected something like PT8H0M0S.")
    days, hours, minutes, seconds = (stored_number(part or "", "Duration") for part in match.groups())
    per_day = 24 * 60 if task["DurationFormat"] in _ELAPSED else day
    return days + ratio(hours * 3600 + minutes * 60 + seconds, per_day * 60)


def _link(link: Fields, before: str, after: str, day: Number) -> Link:
    kind, style = link.get("Type", "1"), link.get("LagFormat", "")
    if kind not in ("0", "1", "2", "3"):
        raise InputError(f"A link has Type {kind!r}; expected 0, 1, 2 or 3.")
    lag = stored_number(link.get("LinkLag", ""), "LinkLag")
    if style in _PERCENT:
        return Link(before, after, LINK_TYPES[int(kind)], lag, percent=bool(lag))
    return Link(before, after, LINK_TYPES[int(kind)], ratio(lag, 10 * (24 * 60 if style in _ELAPSED else day)))


def _ignored(task: _Task, settings: Fields) -> list[str]:
    lags = (link.get("LagFormat") for link in task.links if link.get("LinkLag", "0") != "0")
    present = {
        "date constraints": task["ConstraintType"] not in ("", "0"),
        "deadlines": task.date("Deadline"),
        "manual scheduling": task.flag("Manual"),
        "progress": task["PercentComplete"] not in ("", "0") or task.date("ActualStart"),
        "mixed calendars": task["CalendarUID"] not in ("", "-1", settings.get("CalendarUID")),
        "resource levelling delays": task["LevelingDelay"] not in ("", "0"),
        _ELAPSED_NOTE: not _ELAPSED.isdisjoint([task["DurationFormat"], *lags]),
    }
    return [what for what, found in present.items() if found]
