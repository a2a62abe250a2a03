"""Which columns are a tool's own, and no question. Headings are translated, so what a column holds and where it stands
count too."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from pmgames.survey.contents import WHOLE, holds, in_order, numbers_in, runs_on
from pmgames.survey.labels import is_label, is_rating
from pmgames.survey.moments import in_words, is_moment
from pmgames.survey.responses import Column
from pmgames.survey.wording import folded

TIME, PERSONAL, RECORD = "a date or time", "it could identify a student", "the survey tool's own record"
ROW_NUMBER = "it seems to number the responses"
ACCOUNT = "the student's number in Moodle"

CODE_WORD = re.compile(
    r"\b(\w*code|codeword|codewort|codename|pseudonyme?|p?seudonimo|identifier|identifiant|identificador"
    r"|kennung|kennwort|codigo|codice|kod)\b"
)
PERSON = re.compile(r"(student|participant|pupil|learner|subject)( ?(id|number|no|nr))?")
MOODLE_QUESTION = re.compile(r"Q\d{2,3}(?:_|->|$)")

_TIMES = re.compile(
    r"timestamp|zeitstempel|horodateur|marca temporal|carimbo de data hora|submitted( on| at)?|date|time"
    r"|(start|end|recorded|submit) ?date|(start|completion|last modified) time|datestamp"
    r"|date (submitted|started|last action|created|modified)"
)
_PERSONAL = re.compile(
    r"(what is )?(your |student |students |user |recipient ?)?((first|last|full|user|sur) ?)?name"
    r"|(what is )?(your |student |recipient ?)?e ?mail( ?address| adresse)?|ip ?addr(ess)?|phone( number)?|seat|sis id"
    r"|location ?(latitude|longitude|accuracy)|external ?(data ?)?reference|custom (data )?\d+|token"
    r"|(vollstandiger |vor|nach|benutzer|anmelde)name|(nombre|nome|nom)( completo| complet| de usuario| de famille)?"
    r"|apellidos?|volledige naam|prenom|sobrenome|correo( electronico)?|adresse (e mail|de courriel)"
    r"|endereco de e ?mail"
)
_LIME_OWN = re.compile(
    r"last ?page|start ?language|letzte seite|start sprache|zufallsstartwert|ultima pagina|(lenguaje|idioma) inicial"
    r"|derniere page|langue de depart|semilla|semente|tete de serie"
)
_RECORDS = re.compile(
    r"status|progress|duration in seconds|finished|response ?(id|set|number)|distribution ?channel|user ?language"
    r"|section (sis )?id|attempt|n (in)?correct|(total )?score|total points|quiz feedback"
    r"|(collector|submission|entry|record|session|network|survey|form) ?id|seed"
    r"|refurl|referrer url|interviewtime|total time|antwort (id|nr)|antwortnummer"
    r"|(numero|codigo|code) d[ae] (respuesta|reponse|resposta)"
    r"|(id|identifiant) d[ae] (la )?(respuesta|reponse|resposta)|gesamtpunktzahl|punkte"
    r"|puntuacion( total)?|pontuacao( total)?"
    r"|total des? (puntos|points|pontos)"
)
_QUALTRICS = re.compile(
    r".*_(First Click|Last Click|Page Submit|Click Count|DO(_\w+)?)|Q_\w+|SC\d+|.* - (Parent )?Topics"
)
_QUIZ_MARKS = re.compile(r"(Points|Feedback) - .*|.* \[(Score|Feedback)\]", re.DOTALL)
_LIME_CODE = re.compile(r"\w+\[SQ\d+\].*|G\d\dQ\d\d.*")
_LIME_TOKEN = re.compile(r"token|access code|zugangs(code|schlussel)|cod\w+ (d|d[ei] )acc?ess?o?|contrasena")
_LIME_MORE = re.compile(
    r"attribute \d+|emailstatus|language|sent|reminder(sent|count)|completed|usesleft|(group|question) time .+"
    r"|grouptime\d+|gesamtzeit|(gruppen|fragen)zeit .+"
)
_MOODLE_GROUPS = ("groups", "gruppen", "grupos", "groupes", "groepen", "gruppi")
_LIME_TIMING = re.compile(r"groupTime\d+.*|\w+Time(\. .*)?|[^:]{1,30}: .+")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z]+){0,2}")
_SECONDS = re.compile(r"\d+([.,]\d+)?([eE][-+]?\d+)?")
_MARK = re.compile(r"^[^\W\d]+ ?[-–:] | \[[^\W\d]+\]$")
_NOBODY = re.compile(r"an[oó]n[iy]m[eo]?|anonymous", re.IGNORECASE)
_ADDRESS = re.compile(r"\d{1,3}(\.\d{1,3}){3}|[\da-f]{0,4}(:[\da-f]{0,4}){3,7}|https?://\S+")
_TOKEN = re.compile(r"[\w~]{15}")
_EMAIL_OR_NOBODY = re.compile(r"an[oó]n[iy]m\w*|[^@\s]+@\S+", re.IGNORECASE)
_LABELLED = re.compile(r"\([^()]{1,30}\) \S")


def by_heading(heading: str) -> str:
    words = _words(heading)
    if _TIMES.fullmatch(words):
        return TIME
    return (
        PERSONAL
        if _PERSONAL.fullmatch(words)
        else RECORD
        if _RECORDS.fullmatch(words) or _LIME_OWN.fullmatch(words)
        else ""
    )


def _words(heading: str) -> str:
    return folded(heading).replace("_", " ")


def names_a_code(heading: str) -> bool:
    """An “identifier” may be the student's or the response's."""
    return bool(CODE_WORD.search(_words(heading))) and "identif" not in _words(heading)


def layout_of(columns: Sequence[Column]) -> str:
    headings = {_words(column.header) for column in columns}
    dated = [index for index, column in enumerate(columns[:8]) if holds(column, is_moment)]
    asked = [bool(MOODLE_QUESTION.match(column.header)) for column in columns]
    if {"n correct", "n incorrect"} <= headings:
        return "Canvas"
    if (
        _language_at(columns)
        or any(map(_LIME_OWN.fullmatch, headings))
        or any(_LIME_CODE.fullmatch(column.header) for column in columns)
    ):
        return "LimeSurvey"
    if any(asked):
        own = asked.index(True)
        gridded = any("->" in column.header for column in compress(columns, asked))
        if gridded or (own > 2 and dated and dated[0] < own):
            return "Moodle Questionnaire"
    if headings & {"collector id", "collectorid"}:
        return "SurveyMonkey"
    like_microsofts = (dated[:2] == [1, 2] and numbers_in(columns[0])) or (
        dated and any(holds(column, _NOBODY.fullmatch) for column in columns[:20])
    )
    if {"start time", "completion time"} <= headings or like_microsofts:
        return "Microsoft Forms"
    labelled = sum(bool(_LABELLED.match(column.header)) for column in columns[1:])
    if (
        headings & {"response number", "user full name"}
        or (dated and dated[0] and holds(columns[dated[0]], in_words))
        or (2 * labelled >= len(columns) > 1 and runs_on(columns[0]))
    ):
        return "Moodle Feedback"
    return (
        "Google Forms"
        if "timestamp" in headings or (dated[:1] == [0] and ":" in max(columns[0].answers))
        else "plain table"
    )


def _language_at(columns: Sequence[Column]) -> int:
    """LimeSurvey starts with a number, a date, the last page and a language, of which one may be left out."""
    for index, column in enumerate(columns[:4]):
        if index > 1 and holds(column, _LANGUAGE.fullmatch) and all(column.answers):
            dated = any(holds(other, is_moment, or_nothing=True) for other in columns[:index])
            return index if dated and numbers_in(columns[0]) else 0
        if not holds(column, lambda answer: WHOLE.fullmatch(answer) or is_moment(answer), or_nothing=True):
            break
    return 0


def set_aside(columns: Sequence[Column], layout: str) -> list[Column]:
    """The same columns, with the reason on each that is no question."""
    placed = dict(_BY_PLACE[layout](columns)) if layout in _BY_PLACE else {}
    first_date = next((index for index, column in enumerate(columns[:4]) if holds(column, is_moment)), 0)
    if columns and _numbers_responses(columns[0], first_date, alone=len(columns) == 1):
        placed.setdefault(0, ROW_NUMBER)
        placed |= {index: RECORD for index in range(1, first_date) if _same_number(columns[index])}
    return [
        column._replace(aside=column.aside or _reason(column, placed.get(index, ""), layout))
        for index, column in enumerate(columns)
    ]


def _same_number(column: Column) -> bool:
    return holds(column, lambda answer: answer.isdigit() and len(answer) > 2) and not numbers_in(column)


def _numbers_responses(first: Column, first_date: int, alone: bool) -> bool:
    """A few different numbers may just be ratings, unless they stand before the date or are too orderly."""
    numbers = numbers_in(first)
    if alone or not numbers or names_a_code(first.header) or PERSON.fullmatch(_words(first.header)):
        return False
    if first_date:
        return runs_on(first) or in_order(first)
    shuffled = sorted(numbers) == list(range(1, len(numbers) + 1))
    return runs_on(first) and (len(numbers) > 11 or (len(numbers) > 5 and (shuffled or in_order(first))))


def _reason(column: Column, placed: str, layout: str) -> str:
    if holds(column, is_moment):
        return TIME
    if placed == ACCOUNT:
        return placed
    # Qualtrics translates its headings, but never its own names.
    named = by_heading(column.name) or (PERSONAL if by_heading(column.header) == PERSONAL else "")
    if reason := (named if column.name else by_heading(column.header)) or placed:
        return reason
    if holds(column, _ADDRESS.fullmatch) or holds(column, _NOBODY.fullmatch):
        return PERSONAL
    marks = layout != "plain table" and _QUIZ_MARKS.fullmatch(column.header)
    return RECORD if marks or _QUALTRICS.fullmatch(column.name) else ""


Placed = Iterator[tuple[int, str]]


def _canvas(columns: Sequence[Column]) -> Placed:
    for index, column in enumerate(columns):
        if _words(column.header) == "id":
            yield index, PERSONAL
        elif re.fullmatch(r"[\d.,]+", column.header):  # a question's points
            yield index, RECORD


def _quiz_marks(columns: Sequence[Column]) -> Placed:
    """A quiz gives each question's points and feedback under the same heading, with one word more."""
    headings = {column.header for column in columns}
    for index, column in enumerate(columns):
        if (question := _MARK.sub("", column.header, count=1)) != column.header and question in headings:
            yield index, RECORD


def _microsoft(columns: Sequence[Column]) -> Placed:
    if _words(columns[0].header) == "id":
        yield 0, RECORD
    if len(columns) > 5 and holds(columns[3], _EMAIL_OR_NOBODY.fullmatch):
        yield from ((3, PERSONAL), (4, PERSONAL))
    yield from ((index, RECORD) for index, column in enumerate(columns[:7]) if _words(column.header) == "language")
    yield from _quiz_marks(columns)


def _limesurvey(columns: Sequence[Column]) -> Placed:
    own = _language_at(columns)
    if own and own + 1 < len(columns) and max(numbers_in(columns[own + 1]), default=0) > 10:
        own += not CODE_WORD.search(_words(columns[own + 1].header))
    timing = False
    for index, column in enumerate(columns):
        heading, following = _words(column.header), columns[index + 1 : index + 2]
        name = heading.partition(" ")[0] if re.match(r"[a-z]+\. ", column.header) else heading  # “seed. Seed”
        seconds = holds(column, _SECONDS.fullmatch, or_nothing=True)
        # The timings start with the total, and then name each group and question after a colon.
        total = name in ("interviewtime", "total time") or any(_starts_timings(column, other) for other in following)
        timing = seconds and (total or (timing and bool(_LIME_TIMING.fullmatch(column.header))))
        dated_next = index == own + 1 and any(holds(other, is_moment) for other in following)
        if _LIME_TOKEN.fullmatch(name) or (
            own and index == own + 1 and (dated_next or holds(column, _TOKEN.fullmatch))
        ):
            yield index, PERSONAL
        elif (own and index <= own) or timing or name == "id" or _LIME_MORE.fullmatch(name):
            yield index, RECORD
        elif reason := by_heading(name):
            yield index, reason


def _starts_timings(total: Column, group: Column) -> bool:
    """An age may stand before “Skill: Excel” too, but it has no decimals, and the skill is a rating."""
    if not (_LIME_TIMING.fullmatch(group.header) and holds(group, _SECONDS.fullmatch)):
        return False
    ratings = [holds(column, is_rating, or_nothing=True) for column in (total, group)]
    return not ratings[0] and not (ratings[1] and holds(total, str.isdigit))


def _moodle_questionnaire(columns: Sequence[Column]) -> Placed:
    """All before the first question is Moodle's. Its “ID” is the student's own, and is empty if they are anonymous."""
    first = next(index for index, column in enumerate(columns) if MOODLE_QUESTION.match(column.header))
    for index, column in enumerate(columns):
        if MOODLE_QUESTION.match(column.header) or 0 < first < index:
            continue
        heading = _words(column.header)
        if heading in ("id", "identifiant", "identificacion", "identificacao") and holds(column, WHOLE.fullmatch):
            yield index, ACCOUNT if index or not any(map(numbers_in, columns[1:first])) else RECORD
        elif not CODE_WORD.search(heading):
            yield index, RECORD


def _moodle_feedback(columns: Sequence[Column]) -> Placed:
    """It starts with a random response number, or else with who answered and when."""
    date = next((index for index, column in enumerate(columns[:8]) if holds(column, is_moment)), 0)
    for index, column in enumerate(columns[:date]):
        if not (names_a_code(column.header) or _LABELLED.match(column.header) or holds(column, is_label)):
            yield index, PERSONAL
    yield from ((index, RECORD) for index, column in enumerate(columns) if _words(column.header) in _MOODLE_GROUPS)
    if not date and runs_on(columns[0]) and not CODE_WORD.search(_words(columns[0].header)):
        yield 0, RECORD


_BY_PLACE: dict[str, Callable[[Sequence[Column]], Placed]] = {
    "Canvas": _canvas,
    "Google Forms": _quiz_marks,
    "Microsoft Forms": _microsoft,
    "LimeSurvey": _limesurvey,
    "Moodle Questionnaire": _moodle_questionnaire,
    "Moodle Feedback": _moodle_feedback,
}
