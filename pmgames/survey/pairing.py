"""Join each student's two responses by their code, and never by their row."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pmgames.display import count, some
from pmgames.errors import InputError
from pmgames.survey.bookkeeping import ACCOUNT, CODE_WORD, PERSON, PERSONAL, ROW_NUMBER, names_a_code
from pmgames.survey.contents import in_order, runs_on
from pmgames.survey.labels import is_rating, opts_out
from pmgames.survey.responses import NAMES, Column, LeftOut, Survey
from pmgames.survey.wording import folded, key, quoted

_OTHER_CODE = re.compile(
    r"\b(zip|post|postal|class|course|game|room|area|country|dress|building|language|completion|confirmation|response"
    r"|team|group|table|school|kurs|klassen|gruppen|sprach|bar|qr) ?(code|id)\b"
    r"|\b(code|codigo) (postal|d[aeou]l? (la )?(clase|classe|turma|curso|cours|grupo|groupe))\b"
)
_CODE = re.compile(
    r"(please )?(enter |what is )?(your |my |the )?((anonymous|pairing|survey|secret|student|personal|unique|id) )*code"
)
_ID = re.compile(r"(.*[ _])?id|respondent( ?(id|number|no))?|" + PERSON.pattern)
_STUDENT_NUMBER = 5  # digits: a class list may be in the order of such numbers
_NO_CODE = {"", "n/a", "none", "-", "--", "?", "??", "forgot", "i forgot", "unknown", "no code", "idk"}


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]  # a place among the Start respondents, and one among the End respondents
    left_out: list[LeftOut]
    warnings: list[str]


def find_column(survey: Survey, name: str) -> Column | None:
    """The column that an instructor names by its heading, or by a part of it."""
    wanted = key(name)
    found = [c for c in survey.columns if wanted and wanted in (key(c.header), key(c.text), key(c.name))]
    found = found or [c for c in survey.columns if wanted and f" {wanted} " in f" {key(c.header)} "]
    if len(found) > 1:
        options = some([quoted(column.text) for column in found], 4)
        raise InputError(f"{quoted(name)} fits several columns of {survey.name}: {options}. Give more of the heading.")
    return found[0] if found else None


def code_column(survey: Survey, names: Sequence[str], warnings: list[str]) -> Column | None:
    """The column of pairing codes: one of `names`, or else the one that looks like it."""
    if any(column.known and column.known.kind in ("code", "rating", "concept") for column in survey.columns):
        return next((column for column in survey.columns if column.known and column.known.kind == "code"), None)
    if names:
        if column := next(filter(None, (find_column(survey, name) for name in names)), None):
            return column
        headings = some([quoted(column.text, 30) for column in survey.columns])
        raise InputError(f"{survey.name} has no column {some([*map(quoted, names)])}. It has {headings}.")
    columns = [c for c in survey.columns if not (c.aside or c.known or _OTHER_CODE.search(folded(c.text)))]
    found = [c for c in columns if _CODE.fullmatch(key(c.text))]
    found = found or [c for c in columns if CODE_WORD.search(folded(c.text)) and _holds_codes(c, ratings=True)]
    found = found or [c for c in columns if _ID.fullmatch(key(c.text)) and _holds_codes(c, ratings=False)]
    if len(found) > 1:
        options = some([quoted(column.text) for column in found], 4)
        raise InputError(f"{survey.name} has several columns that may hold the code: {options}. Name the right one.")
    if found and not _counts_rows(found[0]):
        return found[0]
    for column in found or [column for column in survey.columns if column.aside == ROW_NUMBER]:
        warnings.append(
            f"{quoted(column.text)} in {survey.name} seems to count the responses, so it was taken for row numbers. "
            "If each student has the same number in both surveys, name it as the code column."
        )
    return next((column for column in survey.columns if column.aside == ACCOUNT), None)


def how_to_pair(surveys: Sequence[Survey]) -> str:
    """Advice for surveys with no clear column of codes. Names and tokens are pointed out, and never used unasked."""
    start, end = ({key(c.header): c for c in survey.columns if c.aside == PERSONAL} for survey in surveys)
    shared = [
        quoted(column.text)
        for heading, column in start.items()
        if heading in end and 2 * len(set(column.answers) & set(end[heading].answers) - {""}) > min(map(len, surveys))
    ]
    which = " or ".join(shared[:3]) or "a column"
    return f"If {which} is the same for each student in both surveys, name it as the code column (--code) to pair them."


def _holds_codes(column: Column, *, ratings: bool) -> bool:
    """“I can write code” is a rating, and “What is a building code?” an open question."""
    answers = [answer for answer in column.answers if answer]
    if ratings and all(is_rating(answer) or opts_out(answer) for answer in answers):
        return False
    brief = sum(len(answer) <= 30 and len(answer.split()) <= 2 for answer in answers)
    return brief > 0.8 * len(answers) and 2 * len(set(answers)) > len(answers)


def _counts_rows(column: Column) -> bool:
    """Numbers given to students are doubtful only if they follow the rows, and any other id if it counts."""
    if names_a_code(column.text):
        return False
    if PERSON.fullmatch(key(column.text)):
        return all(answer == str(number) for number, answer in enumerate(column.answers, start=1))
    if key(column.text).startswith("respondent"):  # R1, R2…
        column = column._replace(answers=tuple(answer.lstrip("Rr_-") for answer in column.answers))
    return runs_on(column) or (in_order(column) and max(map(len, column.answers)) < _STUDENT_NUMBER)


def _plain(code: str) -> str:
    code = " ".join(unicodedata.normalize("NFKC", code).casefold().split())
    return "" if code in _NO_CODE else re.sub(r"^(\d+)\.0$", r"\1", code)


def pair(surveys: Sequence[Survey], columns: Sequence[Column]) -> Pairing:
    places: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, column in zip(places, columns, strict=True):
        for place, code in enumerate(column.answers):
            side[_plain(code)].append(place)
    start, end = places
    repeated = {code for side in places for code, found in side.items() if code and len(found) > 1}
    matched = [code for code in start if code and code in end and code not in repeated]
    paired = set(matched)

    left_out, lonely = [], [dict[str, str](), dict[str, str]()]
    for side_number, (survey, column) in enumerate(zip(surveys, columns, strict=True)):
        for row, typed in zip(survey.rows, column.answers, strict=True):
            code = _plain(typed)
            if code in paired:
                continue
            if not code:
                reason = "no code"
            elif code in repeated:
                reason = "its code was used more than once"
            else:
                reason = f"no {NAMES[1 - side_number]} response has its code"
                lonely[side_number][_loosely(code)] = typed
            where = "" if survey.private else f"{row} ({typed})" if code else str(row)
            left_out.append(LeftOut(NAMES[side_number], "row", where, f"not paired: {reason}"))

    warnings = []
    if repeated:
        typed_as = {_plain(code): code for column in reversed(columns) for code in column.answers}
        codes = some(sorted(typed_as[code] for code in repeated))
        warnings.append(f"Set aside, because the code is on more than one row of a survey: {codes}.")
    if alike := [f"{typed} and {lonely[1][loose]}" for loose, typed in lonely[0].items() if loose in lonely[1]]:
        warnings.append(
            f"These codes look alike but were not paired: {'; '.join(alike[:8])}. "
            "If they are the same student's, correct the file."
        )
    if matched and 2 * len(matched) < min(map(len, surveys)):
        warnings.append(
            f"Only {count(len(matched), 'response')} could be paired, and those students may not be typical."
        )
    return Pairing([(start[code][0], end[code][0]) for code in matched], left_out, warnings)


def _loosely(code: str) -> str:
    """A code without what spreadsheets and handwriting change: `007` and `7`, `O` and `0`, `A-1` and `A1`."""
    return re.sub(r"\.0$|[\W_]", "", code).translate(str.maketrans("oil", "011")).lstrip("0")
