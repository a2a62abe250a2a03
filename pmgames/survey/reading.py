"""Read a survey from a tool's export, a sheet typed from paper, or an export of our own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import PurePath

from pmgames.display import some
from pmgames.survey import long, surveymonkey
from pmgames.survey.bookkeeping import CODE_WORD, MOODLE_QUESTION, TIME, layout_of, set_aside
from pmgames.survey.headers import MOST_TITLE_ROWS, Header, answered, filled, find_header
from pmgames.survey.labels import is_label
from pmgames.survey.limits import MOST_CELLS, check_size, check_variety, too_big
from pmgames.survey.reading_back import read_back
from pmgames.survey.responses import Column, Survey
from pmgames.survey.wording import folded, key, quoted, shortened, statements
from pmgames.tables import Row, read_sheets
from pmgames.tables.files import File, as_source

_NOT_REAL = re.compile(r"1|2|8|9|12|17|.*(preview|test|spam).*")
_SUMMARY = re.compile(
    r"(grand |sub)?totals?|sum|mean|average|avg|median|count|(std|standard) ?dev(iation)?"
    r"|promedio|media|moyenne|mittelwert|durchschnitt|summe"
)
_ASSENT = re.compile(r"\b(consent|assent|agree to (take part|participate))\b(?!.* again)")
_DECLINED = re.compile(r"no\b(?! opinion).*|i (do not|dont) (consent|agree|want).*")
_SUBMITTED = re.compile(r"submitdate|date.submitted|datum.abgeschickt|date.de.soumission|(fecha|data).de.envio")
_ANSWER_CODE = re.compile(r"AO?0?(\d\d?)")
_LIME_NAME = re.compile(r"[A-Za-z][A-Za-z\d]*(\[\w+\])*")

LeftOutRows = list[tuple[str, str, str]]


def read(file: File) -> Survey:
    """Read a CSV, TSV or XLSX file, whichever tool wrote it. If it holds both surveys, the second is the `end`."""
    source = as_source(file)
    name = PurePath(source.name).name  # a report may be shared, and its folders are private
    sheets = read_sheets(source)
    for sheet in sheets:
        check_size(name, 0, sheet.width)
    if ours := read_back(name, sheets):
        return ours
    tops = [(sheet, sheet.rows[:MOST_TITLE_ROWS]) for sheet in sheets]
    rated = [sheet for sheet, top in tops if any(is_label(cell) for row in top for cell in row.cells)]
    rated = rated or [sheet for sheet, top in tops if sheet.width > 1 and any(map(answered, top))]
    sheet = (rated or sheets)[0]
    header = find_header(sheet, name)

    left_out = [("row", str(row.number), "above the header") for row in header.above]
    left_out += [("sheet", other.name, "only one sheet is read") for other in sheets if other is not sheet]
    warnings = [f"{name} has answers on several sheets. Only {quoted(sheet.name)} was read."] if len(rated) > 1 else []
    table = _table(header, name, left_out, warnings)
    title = " ".join([sheet.name, *(cell for row in header.above for cell in row.cells)])
    surveys = []
    for part in long.occasions(table):
        widened = None if header.names or header.choices else long.widened(part, name, left_out, warnings)
        part = widened or part
        check_size(name, len(part[0]), len(part[1]))
        layout = "Qualtrics" if header.names else "SurveyMonkey" if header.choices else layout_of(part[1])
        rows, columns = _questions(part, layout, name, left_out, warnings)
        layout = "one row for each answer" if widened else layout
        surveys.append(Survey(name, layout, tuple(rows), tuple(columns), title, tuple(left_out), tuple(warnings)))
        left_out, warnings = [], []
    return replace(surveys[0], end=surveys[1]) if len(surveys) == 2 else surveys[0]


def _table(header: Header, name: str, left_out: LeftOutRows, warnings: list[str]) -> long.Table:
    """The rows that are someone's, under the columns that have a heading."""
    headings = [shortened(cell) for cell in header.cells]
    # Qualtrics' old layout has only V1, V2… for names.
    names = [text if re.fullmatch(r"V\d+", own) else own for own, text in zip(header.names, headings, strict=False)]
    fields = [key(own) for own in names]
    assents = [index for index, text in enumerate(headings) if _ASSENT.search(key(text))]
    kept = []
    for row in header.body:
        if reason := _no_respondent(row, header, assents) or (_unreal(row, fields) if names else ""):
            left_out.append(("row", str(row.number), reason))
        else:
            kept.append(row)
    width = max([len(headings), len(header.choices), *(len(row.cells) for row in kept)])
    if len(kept) * width > MOST_CELLS:
        raise too_big(name)
    answers = [*zip_longest(*(row.cells for row in kept), fillvalue="")]
    answers += [("",) * len(kept)] * (width - len(answers))
    if header.choices:
        found = list(surveymonkey.columns(headings, [shortened(cell) for cell in header.choices], answers))
    else:
        found = [
            Column(heading, heading, given, name=own)
            for heading, own, given in zip(_padded(headings, width), _padded(names, width), answers, strict=True)
        ]
    last = max((index for index, column in enumerate(found) if column.header), default=0)
    for index, column in enumerate(found):
        if not column.header and (rows := [r.number for r, cell in zip(kept, column.answers, strict=True) if cell]):
            left_out.append(("column", f"number {index + 1}", "it has no heading"))
            if index > last:
                warnings.append(
                    f"{name} has cells beyond its last heading, in row {some(rows)}. "
                    "Check that those answers have not slipped into the wrong columns."
                )
    return [row.number for row in kept], [column for column in found if column.header]


def _padded(cells: Sequence[str], width: int) -> list[str]:
    return [*cells, *[""] * (width - len(cells))]


def _questions(table: long.Table, layout: str, name: str, left_out: LeftOutRows, warnings: list[str]) -> long.Table:
    """Mark the tool's own columns, and free each statement of what the tool adds to it."""
    rows, columns = table[0], set_aside(table[1], layout)
    check_variety(name, columns)
    headings = [column.header if column.aside else _worded(column.header, layout) for column in columns]
    grids = [column.name if re.fullmatch(r".+_\d+", column.name) else "" for column in columns]
    columns = [column._replace(text=text) for column, text in zip(columns, statements(headings, grids), strict=True)]
    columns = list(_decoded(columns, layout, name, warnings))
    asked = [column.header for column in columns if not column.aside]
    if layout == "LimeSurvey" and any("[" in text for text in asked) and all(map(_LIME_NAME.fullmatch, asked)):
        warnings.append(
            f"{name} is headed by question codes, so a code must mean the same question in both surveys. "
            "To see the statements, export it with the full question text."
        )
    if unfinished := _unfinished(columns, layout):
        left_out += [("row", str(rows[place]), "unfinished") for place in sorted(unfinished)]
        return long.part((rows, columns), [place for place in range(len(rows)) if place not in unfinished])
    return rows, columns


def _worded(heading: str, layout: str) -> str:
    if layout == "Moodle Questionnaire" and (number := MOODLE_QUESTION.match(heading)):
        question, _, row = heading[number.end() :].partition("->")
        return f"{question} [{row}]" if row else question or heading
    if layout == "Moodle Feedback":
        return re.sub(r"^\([^()]{1,30}\) (?=\S)", "", heading)  # its label
    if layout == "LimeSurvey":
        heading = re.sub(r"^[A-Za-z]+\d\w*(\[\w+\])*\. (?=\S)", "", heading)  # its code
        return heading.replace("_", " ") if "_[" in heading else heading
    return heading


def _decoded(columns: Sequence[Column], layout: str, name: str, warnings: list[str]) -> Iterator[Column]:
    """Moodle writes -1 for “not applicable”, and LimeSurvey may write A1, A2… in place of its labels."""
    coded = False
    for column in columns:
        if layout == "Moodle Questionnaire" and "->" in column.header and "-2" not in column.answers:
            column = column._replace(answers=tuple("N/A" if cell == "-1" else cell for cell in column.answers))
        elif (
            layout == "LimeSurvey"
            and not column.aside
            and not CODE_WORD.fullmatch(folded(column.text).rpartition(" ")[2])
        ):
            given = set(column.answers) - {"", "-oth-"}
            digits = {cell: code[1] for cell in islice(given, 11) if (code := _ANSWER_CODE.fullmatch(cell))}
            if given and len(digits) == len(given):
                column, coded = column._replace(answers=tuple(digits.get(c, c) for c in column.answers)), True
        yield column
    if coded:
        warnings.append(
            f"{name} holds answer codes such as A1 or AO01, which were read as their numbers. If the codes do not "
            "run in the order of a scale, export it with full answers."
        )


def _unfinished(columns: Sequence[Column], layout: str) -> set[int]:
    own = [column for column in columns if column.aside]
    if layout == "LimeSurvey":  # the date of submission is empty until then
        named = [column for column in own if _SUBMITTED.match(folded(column.header))]
        dates = next((column.answers for column in named or columns[:2] if column.aside == TIME), ())
        return {place for place, date in enumerate(dates) if date in ("", "N")} if any(dates) else set()
    if layout == "Moodle Questionnaire":
        marks = next((column.answers for column in own if set(map(key, column.answers)) == {"y", "n"}), ())
        return {place for place, mark in enumerate(marks) if key(mark) == "n"}
    return set()


def _no_respondent(row: Row, header: Header, assents: Sequence[int]) -> str:
    if row.cells in (header.cells, header.choices):
        return "the header again"
    if not any(letter.isalnum() for cell in row.cells for letter in cell):
        return "only dashes or other marks"
    first = next(filter(None, row.cells))

    def rated() -> bool:
        return any(is_label(cell) for cell in row.cells if cell != first) or (is_label(first) and filled(row) == 1)

    if _SUMMARY.fullmatch(folded(first)) and not rated() and not all(cell in ("", first) for cell in row.cells):
        return "a total or an average"
    if len(header.cells) > 1 and len(row.cells) == 1 and len(first.split()) > 2 and not (rated() or first[0].isdigit()):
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
