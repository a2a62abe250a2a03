"""Read an export from Google Forms, Microsoft Forms, Qualtrics or Canvas, or a sheet typed from paper."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from pmgames.display import some
from pmgames.errors import InputError
from pmgames.survey.labels import is_label, parts
from pmgames.survey.responses import Column, Survey
from pmgames.survey.wording import key, quoted, statements
from pmgames.tables import Row, Sheet, Source, read_sheets
from pmgames.tables.files import File, as_source

MOST_RESPONDENTS = 20_000
MOST_COLUMNS = 500

TIME, PERSONAL, RECORD = "a date or time", "it could identify a student", "the survey tool's own record"
_TIMES = re.compile(
    r"timestamp|zeitstempel|horodateur|marca temporal|submitted|date|time|(start|end|recorded) ?date"
    r"|(start|completion|last modified) time"
)
_PERSONAL = re.compile(
    r"(what is )?(your |student |students |recipient ?)?((first|last|full|user|sur) ?)?name"
    r"|(what is )?(your |student |recipient ?)?e ?mail( ?address)?|ip ?address|phone( number)?|seat|sis id"
    r"|location ?(latitude|longitude|accuracy)|external ?(data ?)?reference"
)
_RECORDS = re.compile(
    r"status|progress|duration in seconds|finished|response ?(id|set)|distribution ?channel|user ?language"
    r"|section (sis )?id|attempt|n (in)?correct|(total )?score|total points|quiz feedback"
)
_QUIZ_MARKS = re.compile(r"(Points|Feedback) - .*|.* \[(Score|Feedback)\]|.* - (Parent )?Topics", re.DOTALL)
_FIRST_HEADINGS = ("code", "id", "timestamp")
_QUALTRICS_NAME = re.compile(r"Q\d+(_\w+)?|V\d+|ResponseI[dD]|StartDate")
_NOT_REAL = re.compile(r"1|2|8|9|12|17|.*(preview|test|spam).*")
_SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|avg|median|count|(std|standard) ?dev(iation)?")
_ASSENT = re.compile(r"\b(consent|assent|agree to (take part|participate))\b(?!.* again)")
_DECLINED = re.compile(r"no\b(?! opinion).*|i (do not|dont) (consent|agree|want).*")


def read(file: File) -> Survey:
    """Read one survey from a CSV, TSV or XLSX file, whichever tool wrote it."""
    source = as_source(file)
    sheets = read_sheets(source)
    source = Source(PurePath(source.name).name, source.data)  # a report may be shared, and its folders are private
    rated = [sheet for sheet in sheets if any(is_label(cell) for row in sheet.rows[:50] for cell in row.cells)]
    rated = rated or [sheet for sheet in sheets if sheet.width > 1 and any(map(_answered, sheet.rows[:50]))]
    sheet = (rated or sheets)[0]
    if len(sheet.rows) > MOST_RESPONDENTS + 50 or sheet.width > MOST_COLUMNS:
        raise _too_big(source.name)
    at = _header_row(sheet, source.name)
    names, header, body = _split(sheet.rows[at:])
    layout = "Qualtrics" if names else _layout(header)
    texts = statements(header, [(re.fullmatch(r".+_\d+", name) and name) or "" for name in names or [""] * len(header)])
    # Qualtrics translates its second row, but never its first. The old layout has only V1, V2… there.
    fields = [text if re.fullmatch(r"V\d+", name) else name for name, text in zip(names, header, strict=False)]
    fields = [key(field) for field in fields or header]

    left_out = [("row", str(row.number), "above the header") for row in sheet.rows[:at]]
    left_out += [("sheet", other.name, "only one sheet is read") for other in sheets if other is not sheet]
    kept = []
    assents = [index for index, text in enumerate(header) if _ASSENT.search(key(text))]
    for row in body:
        reason = _no_respondent(row, header, assents) or (_unreal(row, fields) if names else "")
        if reason:
            left_out.append(("row", str(row.number), reason))
        else:
            kept.append(row)
    if len(kept) > MOST_RESPONDENTS:
        raise _too_big(source.name)

    columns, warnings = [], []
    for index in range(sheet.width):
        answers = tuple(row.cell(index) for row in kept)
        if index < len(header) and header[index]:
            aside = _aside(header[index], fields[index], layout)
            columns.append(Column(header[index], texts[index], answers, aside, names[index] if names else ""))
        elif filled := [row.number for row in kept if row.cell(index)]:
            left_out.append(("column", f"number {index + 1}", "it has no heading"))
            if index >= len(header):
                warnings.append(
                    f"{source.name} has cells beyond its last heading, in row {some(filled)}. "
                    "Check that those answers have not slipped into the wrong columns."
                )
    if len(rated) > 1:
        warnings.append(f"{source.name} has answers on several sheets. Only {quoted(sheet.name)} was read.")
    title = " ".join([sheet.name, *(cell for row in sheet.rows[:at] for cell in row.cells)])
    rows = tuple(row.number for row in kept)
    return Survey(source.name, layout, rows, tuple(columns), title, tuple(left_out), tuple(warnings))


def _too_big(name: str) -> InputError:
    return InputError(f"{name} is too big: the limit is {MOST_RESPONDENTS:,} responses and {MOST_COLUMNS} columns.")


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _answered(row: Row) -> bool:
    """Whether a row holds ratings. A heading may be a number too: Canvas heads its points with `1.0`."""
    if key(row.cell(0)) in _FIRST_HEADINGS:
        return False
    numbers = sum(parts(cell)[1] == "" for cell in row.cells if cell)
    return any(map(is_label, row.cells)) or 2 * numbers >= _filled(row)


def _header_row(sheet: Sheet, name: str) -> int:
    top = sheet.rows[:50]
    widest = max(map(_filled, top))
    wide = [index for index, row in enumerate(top) if _filled(row) > 0.6 * widest]
    headings = [index for index in wide if not _answered(top[index])]
    answers = next((index for index in wide if headings and index > headings[0] and index not in headings), len(top))
    # In a narrow table a title is as wide as the header, which is then the one nearer the answers.
    if widest <= 3 and headings and answers < len(top) and not _QUALTRICS_NAME.fullmatch(top[headings[0]].cell(0)):
        above = [index for index in headings if index < answers]
        apart = [index for index in above[1:] if top[index].number > top[index - 1].number + 1]
        named = [index for index in above if key(top[index].cell(0)) in _FIRST_HEADINGS]
        headings = above[-1:] if widest == 1 else named or apart[-1:] or above
    if not headings or any(
        is_label(cell) for row in top[: headings[0]] if _filled(row) == widest for cell in row.cells
    ):
        raise InputError(
            f"{name} has no header: row {top[wide[0]].number} already holds answers. "
            "Add a row above it with each column's statement."
        )
    return headings[0]


def _split(rows: Sequence[Row]) -> tuple[list[str], tuple[str, ...], Sequence[Row]]:
    """Qualtrics' names for the columns (if it wrote the file), the header, and the rows under it."""
    first, rest = rows[0], rows[1:]
    imports = [index for index, row in enumerate(rest[:2]) if any(c.startswith('{"ImportId"') for c in row.cells)]
    named = [cell for cell in first.cells if _QUALTRICS_NAME.fullmatch(cell)]
    # A typed sheet may be headed Q1, Q2…, but then its second row is a student's.
    worded = bool(rest) and _filled(rest[0]) >= _filled(first) and not _answered(rest[0])
    if imports == [1] or (worded and not imports and any(not name.startswith("Q") or "_" in name for name in named)):
        return [first.cell(i) for i in range(len(rest[0].cells))], rest[0].cells, rest[1 + len(imports) :]
    return [], first.cells, rest[len(imports) :]


def _layout(header: Sequence[str]) -> str:
    fields = set(map(key, header))
    if {"n correct", "n incorrect"} <= fields:
        return "Canvas"
    if {"start time", "completion time"} <= fields:
        return "Microsoft Forms"
    return "Google Forms" if "timestamp" in fields else "plain table"


def _aside(header: str, field: str, layout: str) -> str:
    if _TIMES.fullmatch(field):
        return TIME
    if _PERSONAL.fullmatch(field) or _PERSONAL.fullmatch(key(header)) or (layout == "Canvas" and field == "id"):
        return PERSONAL
    points = layout == "Canvas" and re.fullmatch(r"[\d.,]+", header)
    row_number = layout == "Microsoft Forms" and field == "id"
    marks = layout != "plain table" and _QUIZ_MARKS.fullmatch(header)
    return RECORD if points or row_number or marks or _RECORDS.fullmatch(field) else ""


def _no_respondent(row: Row, header: tuple[str, ...], assents: Sequence[int]) -> str:
    if row.cells == header:
        return "the header again"
    if not any(letter.isalnum() for cell in row.cells for letter in cell):
        return "only dashes or other marks"
    first = next(filter(None, row.cells))
    rated = any(is_label(cell) for cell in row.cells if cell != first) or (is_label(first) and _filled(row) == 1)
    if _SUMMARY.fullmatch(key(first)) and not rated and not all(cell in ("", first) for cell in row.cells):
        return "a total or an average"
    if len(header) > 1 and len(row.cells) == 1 and len(first.split()) > 2 and not (rated or first[0].isdigit()):
        return "a note"
    if any(_DECLINED.fullmatch(key(row.cell(index))) for index in assents):
        return "the student declined to take part"
    return ""


def _unreal(row: Row, fields: Sequence[str]) -> str:
    def value(field: str) -> str:
        return key(row.cell(fields.index(field))) if field in fields else ""

    if _NOT_REAL.fullmatch(value("status")) or value("distributionchannel") in ("preview", "test"):
        return "a preview, a test or spam"
    return "unfinished" if value("finished") in ("false", "0", "falsch", "faux", "falso") else ""
