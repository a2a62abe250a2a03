"""Predictions, exercises and practice, answered on screen."""

import secrets

from msgspec import Struct

from pmgames.errors import InputError
from pmgames.exercises import question
from pmgames.exercises.asking import Feedback, Question
from pmgames.exercises.practice import Drill
from pmgames.exercises.problems import KINDS
from pmgames_widgets.pages.lessons.drawing import Drawing
from pmgames_widgets.pages.lessons.part import Part

SETS = 9999


class Attempt(Struct):
    """How far a student has got with one question. A served lesson keeps it in their browser."""

    answer: str = ""
    hints: int = 0
    shown: bool = False
    missed: bool = False
    revealed: bool = False


class Asking(Part):
    def __init__(self, asked: Question, name: str = "") -> None:
        self.name = name
        self.ask(asked)

    def ask(self, asked: Question) -> None:
        self.question, self.attempt = asked, Attempt()
        self.drawing = Drawing(project, prices=asked.unit == "$") if (project := asked.project) else None

    @property
    def feedback(self) -> Feedback:
        return self.question.check(self.attempt.answer)

    @property
    def answer(self) -> str:
        """The student's, as it was understood."""
        return self.question.spell(self.question.read(self.attempt.answer))

    def do_answer(self, answer: str = "") -> None:
        feedback = self.question.check(answer)
        if feedback.verdict == "untried":
            raise InputError(feedback.text)
        self.attempt.answer = answer.strip()
        self.attempt.missed |= feedback.verdict == "wrong"

    def __repr__(self) -> str:
        return f"{self.question.prompt}\n[Run this cell to answer]"


class Predict(Asking):
    """Takes a guess and says nothing about it. `reveal()`, after the experiment, does."""

    template = "predict"

    def __init__(self, name: str) -> None:
        super().__init__(question(name), name)

    @property
    def waiting(self) -> bool:
        return not (self.attempt.answer or self.attempt.shown)

    def do_answer(self, answer: str = "") -> None:
        if not self.attempt.answer:
            super().do_answer(answer)

    def do_skip(self) -> None:
        self.attempt.shown = True

    def reveal(self) -> "Reveal":
        return Reveal(self)


class Reveal(Part):
    template, title = "reveal", "Your prediction and the answer"

    def __init__(self, prediction: Predict) -> None:
        self.prediction = prediction

    @property
    def waiting(self) -> bool:
        return not self.prediction.attempt.revealed

    def do_open(self) -> None:
        if self.prediction.waiting:
            raise InputError("Make your prediction above first. A wrong one teaches more than none.")
        self.prediction.attempt.revealed = True


class Exercise(Asking):
    """A question with a check, hints and a solution."""

    template = "exercise"

    def __init__(self, name: str) -> None:
        super().__init__(question(name), name)

    def do_hint(self) -> None:
        self.attempt.hints = min(self.attempt.hints + 1, len(self.question.hints))

    def do_solution(self) -> None:
        self.attempt.shown = True
        self.attempt.missed |= self.feedback.verdict != "right"


class Practice(Exercise):
    """Endless fresh problems of the kinds named, or of every kind. The same `seed` gives the same set."""

    template = "practice"
    titles = {name: kind.title for name, kind in KINDS.items()}  # noqa: RUF012

    def __init__(self, *kinds: str, seed: int | None = None) -> None:
        self.name, self.offered = "", kinds or tuple(KINDS)
        self.begin(Drill(kinds, 1 + secrets.randbelow(SETS) if seed is None else seed))

    def begin(self, drill: Drill) -> None:
        self.drill = drill
        self.ask(drill.problem())

    def do_next(self) -> None:
        if self.attempt.answer or self.attempt.shown:  # not on the second half of a double tap
            self.drill.mark(not self.attempt.missed)
            self.begin(self.drill)

    def do_choose(self, kind: str, seed: str) -> None:
        if not (seed.strip().isdecimal() and len(seed) < 10 and 1 <= int(seed) <= SETS):
            raise InputError(f"A set’s number is from 1 to {SETS}, not “{seed[:20]}”.")
        self.begin(Drill([kind] if kind else self.offered, int(seed)))

    def __repr__(self) -> str:
        return "[Practice: run this cell for a fresh problem]"
