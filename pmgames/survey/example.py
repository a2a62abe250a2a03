"""An invented class, to learn the method on. Its answers are generated, and show nothing about the games."""

from random import Random

from pmgames.survey.questionnaire import FORMS, Question, Section, load_questionnaire
from pmgames.tables import Source, csv_bytes

_REMARKS = (
    "(Invented) A spare day is worth the most to whoever is about to run out.",
    "(Invented) Waiting for the crane.",
    "(Invented) One late crew holds up everybody.",
    "(Invented) Who owns the float on a real project?",
)


def invented_class(students: int = 28, seed: int = 1) -> tuple[Source, Source]:
    """Start and End files of invented answers to our questionnaire, with a real class's usual slips."""
    random, questionnaire = Random(seed), load_questionnaire()
    twice = [question for section, question in questionnaire.questions() if section.scale and len(section.asked) == 2]
    # Two opinions really move, one barely does, and the rest only wobble.
    shifts = {twice[0].text: 0.9, twice[1].text: -0.8, twice[4].text: 0.25}
    leanings = [{q.text: random.gauss(1.6, 0.7) for _, q in questionnaire.questions()} for _ in range(students)]

    def answer(section: Section, question: Question, leaning: float, late: bool) -> str:
        if random.random() < 0.03:
            return ""
        if section.scale:
            place = round(leaning + random.gauss(0, 0.35) + late * shifts.get(question.text, 0))
            return section.scale[min(max(place, 0), len(section.scale) - 1)]
        if question.correct and leaning + random.gauss(0, 0.4) + 0.8 * late > 2.2:
            return question.correct
        if question.several:
            return "; ".join(choice for choice in question.choices if random.random() < 0.25)
        return random.choice(question.choices or (*_REMARKS, *[""] * 20))

    files = []
    for late, form in enumerate(FORMS):
        asked = questionnaire.questions(form)
        rows = [
            [f"INVENTED{number + 1:02}", *(answer(s, q, leaning[q.text], bool(late)) for s, q in asked)]
            for number, leaning in enumerate(leanings)
        ]
        if late and students > 5:  # one left early, one forgot the code, one typed it in small letters
            rows.pop()
            rows[0][0], rows[1][0] = "", rows[1][0].lower()
        random.shuffle(rows)
        header = ["Code", *(question.text for _, question in asked)]
        files.append(Source(f"invented-{form}.csv", csv_bytes([header, *rows])))
    return files[0], files[1]
