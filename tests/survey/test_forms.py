"""A student's forms over several visits, with a browser that keeps or loses its memory."""

import re

import pytest

from pmgames.classroom import Classroom, Store
from pmgames.classroom.surveys import CODE_COLUMN, Surveys
from pmgames.survey import analyse, load_questionnaire
from pmgames.tables import Source
from pmgames_widgets.pages.seat.student import StudentPage
from tests.screens import Shown

ONE_QUESTION = """title = "Risk"
assent = "Your choice."
[[sections]]
title = "Opinions"
asked = ["start", "end"]
scale = ["No", "Yes"]
questions = [{ text = "I rank risks." }]
"""
ASSENT, ASKS_FOR_CODE = "Will you take part?", "I have no code"


@pytest.fixture
def surveys(tmp_path):
    surveys = Surveys(Classroom.create(Store(tmp_path), "Period 3"))
    surveys.ask(load_questionnaire(Source.pasted(ONE_QUESTION)))
    return surveys


class Phone:
    def __init__(self, surveys):
        self.store, self.student, self.memory, self.files = surveys.room.store, surveys.room.join(), {}, []

    def visit(self):
        self.page = Shown(StudentPage(), self.student.secret, self.memory, self.store)
        return self.page.html

    def press(self, name, **arguments):
        html = self.page.do(f"survey_{name}", **arguments)
        self.files += [data.decode() for _, data in self.page.downloads]
        return html

    def take(self, form, answer, **code):
        assert ASSENT in self.visit()
        if ASKS_FOR_CODE in self.press("agree"):
            self.press("code", **code)
        return self.press("turn", page=f"{form}/0", to=1, q0=answer)


def code_on(html):
    return re.search(r"data-survey-code>(\w+)", html)[1]


def pairs(surveys):
    surveys.close()
    analysis = analyse(*surveys.read(), questionnaire=surveys.plan().questionnaire, code=CODE_COLUMN)
    return analysis.pairs, analysis.items[0].up


def test_after_a_deletion_a_student_who_returns_late_gets_each_form_again(surveys):
    early, late = Phone(surveys), Phone(surveys)
    for _ in range(2):
        for form in ("start", "end"):
            surveys.open(form)
            early.take(form, "No")
            late.take(form, "No")
            assert ASSENT not in late.visit() and surveys.plan().forms[form].responses == 2
        surveys.discard()


def test_the_end_may_come_first_and_the_code_goes_once_both_are_sent(surveys):
    phones = [Phone(surveys) for _ in range(3)]
    surveys.open("end")
    codes = [code_on(phone.take("end", "Yes")) for phone in phones]
    surveys.open("start")
    phones[0].memory.clear()
    phones[0].take("start", "No", code=codes[0])
    for phone in phones[1:]:
        phone.take("start", "No")
    assert pairs(surveys) == (3, 3)
    assert not any(code in str(phone.memory) for code, phone in zip(codes, phones, strict=True))


def test_a_form_with_every_question_skipped_does_not_claim_to_be_saved(surveys):
    surveys.open("start")
    phone = Phone(surveys)
    told = phone.take("start", "")
    assert "Nothing was sent" in told and "saved" not in told and "data-survey-code" not in told
    assert surveys.plan().forms["start"].responses == 0
    assert ASSENT in phone.press("resume")
    assert "are saved" in phone.take("start", "Yes") and surveys.plan().forms["start"].responses == 1


def test_a_saved_code_outlasts_the_browsers_memory_and_names_no_seat(surveys):
    phones = [Phone(surveys) for _ in range(3)]
    surveys.open("start")
    for phone in phones:
        assert phone.student.name not in phone.take("start", "No")
        phone.press("save_code")
        assert phone.student.name not in phone.files[0] and phone.student.secret not in phone.files[0]
        phone.memory.clear()
    codes = [re.search(r"\b[A-Z]{7}\b", phone.files[0])[0] for phone in phones]

    assert ASSENT in phones[0].visit()
    assert "already" in phones[0].press("code", code=codes[0])
    assert ASSENT not in phones[0].visit() and surveys.plan().forms["start"].responses == 3

    surveys.open("end")
    for phone, code in zip(phones, codes, strict=True):
        phone.take("end", "Yes", code=f" {code.lower()} ")
    assert pairs(surveys) == (3, 3)
