"""One invented class, as each tool would export it. A layout takes the answers and the day, and gives the rows."""

from random import Random

STATEMENTS = ("I can rank risks", "I ask for help early")
FIVE = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
START = list(zip([1, 2, 2, 3, 1, 2, 4, 3], [3, 5, 2, 4, 3, 1, 4, 2], strict=True))
END = list(zip([3, 4, 2, 5, 4, 3, 3, 5], [3, 4, 3, 4, 5, 1, 2, 2], strict=True))
GRID = [f"How true is it? [{text}]" for text in STATEMENTS]


def students(late):
    """A tool's own number for the response, the student, and their scores. They answer in another order each time."""
    order = Random(late).sample(range(len(START)), len(START))
    return [(row + 1 + (row > 2), student, (END if late else START)[student]) for row, student in enumerate(order)]


def labels(scores, scale=FIVE):
    return [scale[score - 1] for score in scores]


def code(student):
    return f"oak{student}x"


def day(late, minute=0):
    return f"2026-05-{11 + 7 * late} 09:{minute:02}:00"


def limesurvey(own, questions, timings=(), answers=labels, coded=True, token=""):
    def rows(late):
        yield [*own, *[token] * bool(token), *questions, *timings]
        for number, student, scores in students(late):
            start = [number, day(late, number), 2 + number % 2, "de", 48213 + 977 * number]
            start += [f"Kq7Zp0aLm3Xc9T{student}"] * bool(token) + [code(student)] * coded
            yield [*start, *answers(scores), *(31.5 + number, 4 + number % 3, 7)[: len(timings)]]
        yield [40, "", 1, "de", 55555, *[""] * bool(token), *["oak0x"] * coded]

    return rows


def surveymonkey(expanded=False, numbers=False, own=("Respondent ID", "Collector ID", "Start Date", "End Date")):
    def rows(late):
        under = [f"{text} - {label}" for text in STATEMENTS for label in FIVE] if expanded else STATEMENTS
        yield [*own, "Your code", "How true is it?", *[""] * (len(under) - 1)]
        yield [*[""] * len(own), "Open-Ended Response", *under]
        for number, student, scores in students(late):
            given = scores if numbers else labels(scores)
            if expanded:
                given = [a if place == s else "" for a, s in zip(given, scores, strict=True) for place in range(1, 6)]
            start = [118000 + number, 4455, day(late, number), day(late, number + 1)]
            yield [*start[: len(own)], code(student), *given]

    return rows


def moodle_questionnaire(own, anonymous=False):
    def rows(late):
        yield [*own, *(f"Q02_Views->{text}" for text in STATEMENTS), "Q03_Tools->Excel"]
        for number, student, scores in students(late):
            who = ("", f"Anonymous{number}", "") if anonymous else (student + 2, f"Invented {student}", f"u{student}")
            yield [number, f"{11 + late}/05/2026 09:00:00", "PM", 1 + student % 2, *who, "y", *scores, student % 2]
        yield [30, "11/05/2026 09:00:00", "PM", 1, "", "", "", "n", 1, 1, 0]

    return rows


def moodle_feedback(own, coded=False):
    def rows(late):
        yield [*own, *["(c) Your code"] * coded, *(f"(v{late}{n}) {text}" for n, text in enumerate(STATEMENTS))]
        for place, (_, student, scores) in enumerate(students(late)):
            named = [f"Invented {student}", 1 + student % 2, f"Montag, {11 + late}. Mai 2026, 09:10"]
            start = named if len(own) > 1 else [place * 3 % 8 + 1]
            yield [*start, *[code(student)] * coded, *(f"({score}) {FIVE[score - 1]}" for score in scores)]

    return rows


def microsoft_forms(late):
    points = [heading for text in STATEMENTS for heading in (text, f"Puntos: {text}")]
    yield ["Id.", "Hora de inicio", "Hora de finalización", "Dirección", "Quién", "Hecho", *points]
    for number, _, scores in students(late):
        given = [cell for label in labels(scores) for cell in (label, 1 + number % 2)]
        yield [number, day(late), day(late, 5), "anónimo", "", day(late, 6), *given]


def long(*headings, who=lambda number, student: [code(student)]):
    def rows(late):
        yield headings
        for place, text in enumerate(STATEMENTS):
            for number, student, scores in students(late):
                yield [
                    *who(number, student),
                    text,
                    *(FIVE[scores[place] - 1], scores[place])[: 1 + ("score" in headings)],
                ]

    return rows


def numbered(heading, dated=True):
    def rows(late):
        yield [heading, *["Quando"] * dated, *STATEMENTS]
        for number, _, scores in students(late):
            yield [number, *[day(late)] * dated, *scores]

    return rows


LIME_CODES = ("id", "submitdate", "lastpage", "startlanguage", "seed")
LIME_ENGLISH = ("Response ID", "Date submitted", "Last page", "Start language", "Seed")
LIME_GERMAN = ("Antwort ID", "Datum Abgeschickt", "Letzte Seite", "Start-Sprache", "Zufallsstartwert")
LIME_POLISH = ("ID odpowiedzi", "Data wysłania", "Ostatnia strona", "Język początkowy", "Ziarno")
MOODLE_ENGLISH = ("Response", "Submitted on:", "Course", "Group", "ID", "Full name", "Username", "Complete")
MOODLE_GERMAN = ("Antwort", "Abgegeben am:", "Kurs", "Gruppe", "ID", "Vollständiger Name", "Anmeldename", "Fertig")

PAIRED = {
    "lime": limesurvey(LIME_ENGLISH, ["Your code", *GRID], ["Total time", "Group time: A", "Question time: G01Q01"]),
    "lime-german": limesurvey(LIME_GERMAN, ["Dein Code", *GRID], ["Gesamtzeit", "Gruppenzeit: A", "Fragenzeit: B"]),
    "lime-token-and-code": limesurvey(LIME_ENGLISH, ["Your code", *GRID], token="Access code"),
    "lime-code-and-text": limesurvey(
        [f"{name}. {text}" for name, text in zip(LIME_CODES, LIME_ENGLISH, strict=True)],
        ["G01Q01. Your code", *(f"G01Q02[SQ00{n}]. {text}" for n, text in enumerate(GRID))],
        ["interviewtime. Total time", "groupTime7. Group time: A"],
    ),
    "lime-answer-codes": limesurvey(LIME_CODES, ["code", *GRID], answers=lambda scores: [f"AO0{s}" for s in scores]),
    "monkey": surveymonkey(),
    "monkey-numbers": surveymonkey(numbers=True),
    "monkey-expanded": surveymonkey(expanded=True),
    "monkey-expanded-numbers": surveymonkey(expanded=True, numbers=True),
    "monkey-trimmed": surveymonkey(own=()),
    "monkey-spanish": surveymonkey(own=("ID del encuestado", "ID del recopilador", "Inicio", "Fin")),
    "moodle": moodle_questionnaire(MOODLE_ENGLISH),
    "moodle-german": moodle_questionnaire(MOODLE_GERMAN),
    "feedback-with-code": moodle_feedback(["Response number"], coded=True),
    "long": long("Code", "Question", "Answer"),
    "long-scored": long("participant_id", "item", "response", "score"),
    "long-own-headings": long("Code", "Topic", "Agreement"),
    "long-italian": long("Codice", "Domanda", "Risposta"),
    "long-with-response-id": long("Response ID", "Code", "Question", "Answer", who=lambda n, s: [n, code(s)]),
}
UNPAIRED = {
    "lime-polish": limesurvey(LIME_POLISH, GRID, ["Łączny czas", "Czas grupy: A"], coded=False),
    "lime-token": limesurvey(LIME_GERMAN, GRID, coded=False, token="Zugangscode"),
    "lime-polish-token": limesurvey(LIME_POLISH, GRID, coded=False, token="Kod dostępu"),
    "moodle-anonymous": moodle_questionnaire(MOODLE_GERMAN, anonymous=True),
    "feedback": moodle_feedback(["Response number"]),
    "feedback-dutch": moodle_feedback(["Antwoordnummer"]),
    "feedback-named": moodle_feedback(["Volledige naam", "Groepen", "Datum"]),
    "microsoft-spanish": microsoft_forms,
    "long-by-response": long("id", "Question", "Answer", who=lambda number, _: [number]),
    "long-nobody": long("Question", "Answer", who=lambda *_: []),
    "lime-italian-token": limesurvey(LIME_POLISH, GRID, coded=False, token="Codice di accesso"),
    "numbered-french": numbered("Identifiant"),
    "numbered-unipark": numbered("lfdn", dated=False),
    "numbered": numbered("ID", dated=False),
    "numbered-italian": numbered("N. risposta"),
}
