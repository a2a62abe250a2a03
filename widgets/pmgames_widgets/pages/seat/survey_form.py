"""The Start and End forms on a student's page. The code and unsent answers live in the student's own browser."""

from typing import Literal

import msgspec
from markupsafe import Markup
from msgspec import Struct

from pmgames.classroom import Classroom
from pmgames.classroom.surveys import CLOSED, LONGEST_ANSWER, Plan, Surveys
from pmgames.errors import InputError
from pmgames.survey.codes import LENGTH, new_code, typed_code
from pmgames.survey.questionnaire import FORMS, Form, Section
from pmgames_widgets.screen import Context, Screen, render

Step = Literal["assent", "code", "questions", "sent", "declined"]
Outcome = Literal["saved", "empty", "saved before"]

CODE_FILE = """Your survey code is

    {code}

When a survey asks for it, type it in. It joins your Start and End answers, without your name.
Keep it to yourself, and delete this file once you have taken both surveys.
"""


class Progress(Struct):
    step: Step = "assent"
    page: int = 0
    answers: dict[str, list[str]] = {}


class Kept(Struct):
    """What a browser remembers of one class's surveys."""

    code: str = ""
    start: Progress = msgspec.field(default_factory=Progress)
    end: Progress = msgspec.field(default_factory=Progress)
    deletions: int = 0  # as `Plan.deletions` was when this browser last looked

    def progress(self, form: Form) -> Progress:
        return self.start if form == "start" else self.end


class SurveyForms(Screen):
    """A part of the student's page, which calls `follow_surveys`, `draw_survey` and `forget_surveys`."""

    remembers = ("survey:",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.use_style("pages/seat/survey.css")
        self._survey_memory: dict[str, str] = {}
        self._reset_surveys()

    def _reset_surveys(self) -> None:
        self._surveys: Surveys | None = None
        self._survey_plan: Plan | None = None
        self._survey_key, self._kept = "", Kept()
        self._put_aside = False
        self._outcome: Outcome | None = None  # while the student is being told it
        # As the page was first drawn. Echoing each answer back could undo a newer one on a slow connection.
        self._drawn_answers: dict[str, list[str]] = {}

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        self._survey_memory = {key: value for key, value in memory.items() if key.startswith("survey:")}

    def follow_surveys(self, room: Classroom, class_code: str) -> None:
        """Call this whenever the class has changed."""
        if self._survey_key != f"survey:{class_code}":
            self._reset_surveys()
            self._surveys, self._survey_key = Surveys(room), f"survey:{class_code}"
            try:
                self._kept = msgspec.json.decode(self._survey_memory.get(self._survey_key, ""), type=Kept)
            except msgspec.DecodeError:
                self._kept = Kept(new_code())  # now, so that a second tab has the same one
                self._keep()
        assert self._surveys
        before, self._survey_plan = self._open_form, self._surveys.plan()
        begun_again = self._kept.deletions != self._survey_plan.deletions
        if begun_again:
            self._begin_again(self._survey_plan.deletions)
        if self._open_form and (begun_again or self._open_form != before):
            self._put_aside, self._outcome = False, None
            self._drawn_answers = dict(self._progress.answers)

    def _begin_again(self, deletions: int) -> None:
        """The teacher has deleted every answer. The code stays, since the student may have written it down."""
        for progress in map(self._kept.progress, FORMS):
            progress.step, progress.page = "assent", 0
        self._kept.code, self._kept.deletions = self._kept.code or new_code(), deletions
        self._outcome = None
        self._keep()

    def forget_surveys(self) -> None:
        """Whoever uses this device next must not get the code or the answers."""
        if self._survey_key:
            self._survey_memory.pop(self._survey_key, None)
            self.remember(self._survey_key, "")
        self._reset_surveys()

    @property
    def _open_form(self) -> Form | None:
        return self._survey_plan.open if self._survey_plan else None

    @property
    def _progress(self) -> Progress:
        if not self._open_form:
            raise InputError(CLOSED)
        return self._kept.progress(self._open_form)

    @property
    def _sections(self) -> tuple[Section, ...]:
        return self._survey_plan.asked.form(self._open_form) if self._survey_plan and self._open_form else ()

    def _keep(self) -> None:
        self._survey_memory[self._survey_key] = msgspec.json.encode(self._kept).decode()
        self.remember(self._survey_key, self._survey_memory[self._survey_key])

    def _go(self, step: Step, page: int = 0) -> None:
        progress = self._progress
        progress.step, progress.page = step, min(max(page, 0), len(self._sections) - 1)
        if step in ("sent", "declined"):
            progress.answers = {}
        self._drawn_answers, self._put_aside = dict(progress.answers), False
        self._keep()

    def draw_survey(self, awaited: bool) -> str:
        """The form, if it should fill the page. `awaited` says that the student's table is waiting for them."""
        if self._outcome:
            return render(
                "pages/seat/survey_thanks.html", outcome=self._outcome, code=self._code_to_show, form=self._open_form
            )
        if not self._open_form or self._put_aside or self._progress.step in ("sent", "declined"):
            return ""
        assert self._survey_plan
        return render(
            "pages/seat/survey_form.html",
            form=self._open_form,
            assent=self._survey_plan.questionnaire.assent,
            step=self._progress.step,
            page=min(self._progress.page, len(self._sections) - 1),
            sections=self._sections,
            answers=self._drawn_answers,
            awaited=awaited,
            longest=LONGEST_ANSWER,
            code_length=LENGTH,
        )

    @property
    def _code_to_show(self) -> str:
        return self._kept.code if "sent" in (self._kept.start.step, self._kept.end.step) else ""

    def survey_reminder(self, on_seat_page: bool = False) -> Markup:
        """The way back to the form. Someone who said no is not reminded, but can find it under “My seat”."""
        step = self._progress.step if self._open_form else "sent"
        offered = step != "sent" and (on_seat_page or step != "declined")
        code = self._code_to_show if on_seat_page else ""
        return Markup(render("pages/seat/survey_reminder.html", form=offered and self._open_form, code=code))

    def do_survey_agree(self) -> None:
        if self._progress.step != "assent":
            return
        assert self._survey_plan
        # Only a student who may have taken the other form somewhere else is asked for a code.
        may_have_one = self._open_form == "end" or self._survey_plan.forms["end"].responses
        self._go("code" if may_have_one and not self._code_to_show else "questions")

    def do_survey_decline(self) -> None:
        if self._progress.step != "sent":
            self._go("declined")

    def do_survey_code(self, code: str | None = None) -> None:
        """Take the code that this student was given elsewhere, or go on without one."""
        step = self._progress.step
        if step not in ("assent", "code"):
            return
        if code is not None:
            self._kept.code = typed_code(code)
            self._note_what_is_sent()
        if self._progress.step == "sent":
            self._outcome = "saved before"
        elif step == "code":
            self._go("questions")
        else:
            raise InputError("This survey holds no answers with that code. Say above whether you will take it now.")

    def _note_what_is_sent(self) -> None:
        assert self._surveys and self._survey_plan
        plan, sent = self._survey_plan, self._surveys.answered(self._kept.code)
        for progress in map(self._kept.progress, sent):
            progress.step, progress.answers = "sent", {}
        if sent and all(form in sent or plan.forms[form].sealed or not plan.asked.form(form) for form in FORMS):
            self._kept.code = ""  # it has done its work, and was this device's last tie to the answers
        self._keep()

    def do_survey_save_code(self) -> None:
        if self._code_to_show:
            self.download("survey-code.txt", CODE_FILE.format(code=self._code_to_show).encode())

    def do_survey_put_aside(self) -> None:
        self._put_aside, self._outcome = self._open_form is not None, None

    def do_survey_resume(self) -> None:
        progress, self._outcome = self._progress, None
        self._go("assent" if progress.step == "declined" else progress.step, progress.page)

    def do_survey_note(self, page: str, **fields: str | bool) -> None:
        """Keep the answers on one page. A field is named by its question's number, and a tick box by its own too."""
        if not self._open_form or self._progress.step != "questions" or page != self._page_name:
            return
        section = self._sections[min(self._progress.page, len(self._sections) - 1)]
        for number, question in enumerate(section.questions):
            if question.several:
                given = [choice for i, choice in enumerate(question.choices) if fields.get(f"q{number}_{i}")]
            else:
                given = [str(fields.get(f"q{number}", ""))[: 2 * LONGEST_ANSWER]]
            self._progress.answers[question.text] = [answer for answer in given if answer]
        self._keep()

    @property
    def _page_name(self) -> str:
        return f"{self._open_form}/{min(self._progress.page, len(self._sections) - 1)}"

    def do_survey_turn(self, page: str, to: int, **fields: str | bool) -> None:
        """Go to another page; past the last one, send the answers."""
        if self._progress.step != "questions" or page != self._page_name:
            return None  # a second tap
        self.do_survey_note(page, **fields)
        if to < len(self._sections):
            return self._go("questions", to)
        assert self._surveys and self._open_form
        self._kept.code = self._kept.code or new_code()
        if self._surveys.submit(self._open_form, self._kept.code, self._progress.answers):
            self._outcome = "saved"
            return self._note_what_is_sent()
        self._outcome = "empty"
        return self._go("declined")
