"""Tables with one row for each answer, and tables that hold both surveys."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low

from pmgames.errors import InputError
from pmgames.survey.bookkeeping import CODE_WORD, PERSON
from pmgames.survey.labels import is_rating
from pmgames.survey.limits import check_size
from pmgames.survey.moments import is_moment
from pmgames.survey.responses import EARLY, LATE, Column
from pmgames.survey.wording import folded, key, quoted

_WIDEST = 20
_SAMPLE = 200
_SPELLINGS = 10  # ways in which one table may write Start and End
_QUESTION = re.compile(
    r"(question|item|statement|prompt|variable|pregunta|frage|aussage|pergunta|questao|enunciado)"
    r"( ?(text|title|wording|name|label)| ?(id|code|no|number))?"
)
_ANSWER = re.compile(
    r"(answer|response|respuesta|antwort|reponse|resposta|choice)( ?(text|label|value))?"
    r"|(value|rating|score|valor|wert|valeur)"
)
_OCCASION = re.compile(
    r"survey|form|test|wave|time( ?point)?|phase|stage|occasion|when|period|pre (or )?post|before (or )?after"
    r"|encuesta|momento?|zeitpunkt|umfrage|enquete|fase"
)

Table = tuple[Sequence[int], Sequence[Column]]  # each row's number, and the columns


def _heading(column: Column) -> str:
    return folded(column.header).replace("_", " ")


def _question_and_answer(columns: Sequence[Column]) -> tuple[Column, Column] | None:
    """The two columns of a table that has a row for each answer; nothing for any other table."""
    if len(columns) > _WIDEST:
        return None
    recurring = [column for column in columns if _recurs(column)]
    rated = [c for c in columns if 2 * sum(map(is_rating, c.answers[:_SAMPLE])) > len(c.answers[:_SAMPLE])]
    narrow = len(columns) <= 3 or any(map(_names_a_person, recurring))
    questions = [column for column in (columns if narrow else recurring) if _QUESTION.fullmatch(_heading(column))]
    answers = [column for column in columns if _ANSWER.fullmatch(_heading(column))]
    if not (questions and answers) and len(columns) <= 6 and len(rated) <= 2:
        # Under other headings: one column of ratings, and one of statements that come round again for each student.
        answers = answers or rated[-1:]
        questions = questions or [c for c in recurring if c not in rated and _comes_round(c, recurring, answers)]
    if not (questions and answers):
        return None
    # Words say more than a question's number or an answer's score.
    question = max(questions, key=lambda column: sum(map(len, column.answers[:_SAMPLE])))
    answer = min(answers, key=lambda column: all(cell.isdigit() for cell in column.answers[:_SAMPLE] if cell))
    return None if question is answer else (question, answer)


def _recurs(column: Column) -> bool:
    given = [answer for answer in column.answers if answer]
    return len(given) > 0.8 * len(column.answers) and len(set(given)) < 0.7 * len(given)


def _names_a_person(column: Column) -> bool:
    heading = _heading(column)
    return bool(CODE_WORD.search(heading) or PERSON.fullmatch(heading)) and not _QUESTION.fullmatch(heading)


def _comes_round(column: Column, recurring: Sequence[Column], answers: Sequence[Column]) -> bool:
    texts = set(column.answers)
    if _names_a_person(column) or any(map(is_moment, texts)) or set(map(key, texts)) <= EARLY | LATE:
        return False
    worded = all(len(text.split()) > 2 for text in texts)
    people = [other for other in recurring if other is not column and other not in answers]
    return any((worded or _names_a_person(other)) and _once_each(other, column) for other in people)


def _once_each(person: Column, question: Column) -> bool:
    return _repeats(person, question) <= len(person.answers) / 5


def _repeats(person: Column, question: Column) -> int:
    named = [pair for pair in zip(person.answers, question.answers, strict=True) if pair[0]]
    return len(named) - len(set(named)) if 2 * len(named) > len(person.answers) else len(person.answers)


def occasions(table: Table) -> list[Table]:
    """The table's Start rows and its End rows, if a column tells them apart; otherwise the table alone."""
    rows, columns = table
    long = _question_and_answer(columns)
    for column in columns:
        if len(set(column.answers)) > _SPELLINGS or not (
            (long and column not in long) or _OCCASION.fullmatch(_heading(column))
        ):
            continue
        words = {answer: set(re.findall(r"[a-z]+\d?", folded(answer))) for answer in set(column.answers)}
        sides = {answer: bool(found & LATE) - bool(found & EARLY) for answer, found in words.items()}
        if (
            len({key(answer) for answer in sides}) == 2
            and set(sides.values()) == {-1, 1}
            and max(map(len, words.values())) < 3
        ):
            rest = [other for other in columns if other is not column]
            return [
                part((rows, rest), [place for place, answer in enumerate(column.answers) if sides[answer] == side])
                for side in (-1, 1)
            ]
    return [table]


def part(table: Table, places: Sequence[int]) -> Table:
    rows, columns = table
    return [rows[place] for place in places], [
        column._replace(answers=tuple(column.answers[place] for place in places)) for column in columns
    ]


def widened(table: Table, name: str, left_out: list[tuple[str, str, str]], warnings: list[str]) -> Table | None:
    """The same answers with one row for each response; nothing if the table is like that already."""
    rows, columns = table
    found = _question_and_answer(columns)
    if not found:
        return None
    question, answer = found
    check_size(name, 0, len(set(map(str.casefold, question.answers))))
    others = [column for column in columns if column is not question and column is not answer]
    person = _person(others, question, answer, name)
    if not person:
        warnings.append(f"{name} does not say whose each answer is, so its most answered question gave the class size.")
    if unasked := [row for row, text in zip(rows, question.answers, strict=True) if not text]:
        warnings.append(f"{name} has answers with no question beside them, from row {unasked[0]}. They are left out.")
        left_out += [("row", str(row), "it names no question") for row in unasked]

    headings = {key(text): text for text in reversed(dict.fromkeys(question.answers)) if text}
    order = list(dict.fromkeys(key(text) for text in question.answers if text))
    places: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, text in enumerate(question.answers):
        if text:
            places[person.answers[place].casefold() if person else ""][key(text)].append(place)
    responses = []
    for who, asked in places.items():
        # Every question twice is a second response. One question twice is two ticks.
        counts = [len(found) for found in asked.values()]
        copies = median_low(counts) if who else max(counts)
        responses += [{text: found[copy::copies] for text, found in asked.items()} for copy in range(copies)]
        check_size(name, len(responses), len(order))

    own = [sorted(place for found in response.values() for place in found) for response in responses]
    wide = []
    for column in others:
        steady = all(len({column.answers[place].casefold() for place in mine}) == 1 for mine in own)
        if steady or is_moment(column.answers[0]):
            wide.append(column._replace(answers=tuple(column.answers[mine[0]] for mine in own)))
        else:
            left_out.append(("column", column.header, "it changes from one answer to the next"))
    for text in order:
        given = ("; ".join(dict.fromkeys(answer.answers[p] for p in response.get(text, ()))) for response in responses)
        wide.append(Column(headings[text], headings[text], tuple(given)))
    return [rows[mine[0]] for mine in own], wide


def _person(others: Sequence[Column], question: Column, answer: Column, name: str) -> Column | None:
    """The column that says whose answer each is: under one value, a question comes once."""
    others = [column for column in others if not _ANSWER.fullmatch(_heading(column))]
    named = [column for column in others if _names_a_person(column) and any(column.answers)]
    alone = len(set(question.answers)) == 1
    fitting = [
        c for c in others if _once_each(c, question) and (alone or c in named or len(set(c.answers)) < len(c.answers))
    ]
    if fitting:
        return min(
            fitting, key=lambda c: (c not in named, is_moment(c.answers[0]), _repeats(c, question), len(set(c.answers)))
        )
    if named and 2 * _repeats(named[0], question) >= 0.8 * len(answer.answers) and all(named[0].answers):
        raise InputError(
            f"In {name}, each {quoted(named[0].header)} answers the same question more than once. If the file holds "
            "both surveys, add a column “Survey” that says Start or End on each row."
        )
    return named[0] if named else None
