"""A question, and what to say about an answer to it."""

import re
from fractions import Fraction
from random import Random
from typing import Literal

from msgspec import Struct

from pmgames.display import count, listed
from pmgames.errors import InputError
from pmgames.schedule import Project, parse
from pmgames.schedule.exact import show

LONGEST_ANSWER = 200
NUMBER = re.compile(r"(-?)\$? ?(\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d+ ?/ ?[1-9]\d*|\d*[.,]\d+|\d+)\.? ?([a-z%$]*)\.?")
UNIT_WORDS = {"$": ("dollars", "dollar"), "%": ("percent",)}

Answer = float | str


class Mistake(Struct, frozen=True, array_like=True):
    """A likely wrong answer, and the misconception that leads to it."""

    answer: Answer
    name: str
    reply: str


class Feedback(Struct, frozen=True):
    verdict: Literal["untried", "wrong", "right"]
    text: str
    misconception: str = ""

    def __repr__(self) -> str:
        return f"{self.misconception}. {self.text}" if self.misconception else self.text


class Question(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An answer of the kind `activities` is their letters, in any order. The wrong choices are the `mistakes`."""

    prompt: str
    answer: Answer
    solution: str
    kind: Literal["number", "choice", "activities"] = "number"
    unit: str = ""
    within: float = 0
    mistakes: tuple[Mistake, ...] = ()
    hints: tuple[str, ...] = ()
    table: str = ""
    """The schedule that it asks about, if any."""

    @property
    def project(self) -> Project | None:
        return parse(self.table) if self.table else None

    @property
    def choices(self) -> list[str]:
        """Always in the same order, which says nothing about the answer."""
        choices = sorted(str(answer) for answer in (self.answer, *(mistake.answer for mistake in self.mistakes)))
        Random(self.prompt).shuffle(choices)
        return choices

    def check(self, answer: object = None) -> Feedback:
        """An answer that cannot be read raises `InputError`: it is neither right nor wrong."""
        if answer is None or not str(answer).strip():
            return Feedback("untried", "No answer yet. Have a go: a wrong one costs nothing.")
        given = self.read(answer)
        if self._same(given, self.answer):
            return Feedback("right", "Right.")
        for mistake in sorted(self.mistakes, key=lambda mistake: mistake.answer != given):
            if self._same(given, mistake.answer):
                return Feedback("wrong", mistake.reply, mistake.name)
        return Feedback("wrong", "Not yet. Check your working, or take a hint.")

    def hint(self, number: int = 1) -> str:
        if not 1 <= number <= len(self.hints):
            raise InputError(f"There is no hint {number}: this question has {count(len(self.hints), 'hint')}.")
        return self.hints[number - 1]

    def read(self, answer: object) -> Answer:
        text = " ".join(str(answer).split())
        if len(text) > LONGEST_ANSWER:
            raise InputError(f"An answer can have {LONGEST_ANSWER} characters at most.")
        if self.kind == "number":
            return self._read_number(text)
        if self.kind == "activities":
            return self._read_activities(text)
        for choice in self.choices:
            if choice.casefold() == text.casefold():
                return choice
        raise InputError(f"“{text}” is not one of the choices: {'; '.join(self.choices)}")

    def spell(self, answer: Answer) -> str:
        """'13 days', '$600', 'A, B and D'."""
        if isinstance(answer, str):
            return listed(answer) if self.kind == "activities" else answer
        if self.unit == "$":
            return f"{'−' * (answer < 0)}${show(abs(answer))}"
        unit = self.unit.removesuffix("s") if answer == 1 else self.unit
        return f"{show(answer)}{'' if unit in ('', '%') else ' '}{unit}"

    def _read_number(self, text: str) -> float:
        found = NUMBER.fullmatch(text.lower().replace("−", "-").replace("per cent", "%"))
        units = ("", self.unit, self.unit.removesuffix("s"), self.unit[:1], *UNIT_WORDS.get(self.unit, ()))
        if not found or found[3] not in units or ("$" in text and self.unit != "$"):
            unit = UNIT_WORDS.get(self.unit, (self.unit,))[0]
            raise InputError(f"“{text}” cannot be read. Type one number in digits{f', in {unit}' if unit else ''}.")
        sign, digits, unit = found.groups()
        if not digits.startswith("0"):
            digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", digits)
        number = float(Fraction(sign + digits.replace(" ", "").replace(",", ".")))
        is_a_share = self.unit == "%" and not unit and 0 < number < 1  # 0.25 or 1/4
        return round(100 * number, 9) if is_a_share else number

    def _read_activities(self, text: str) -> str:
        ids = [activity.id for activity in parse(self.table).activities]
        letters = set(re.findall(r"\w", re.sub(r"\b(AND|THEN)\b", "", text.upper())))
        if not letters or not letters <= set(ids):
            raise InputError(f"“{text}” cannot be read. Type the activities’ letters, from {ids[0]} to {ids[-1]}.")
        return "".join(sorted(letters))

    def _same(self, given: Answer, other: Answer) -> bool:
        if isinstance(given, str) or isinstance(other, str):
            return given == other
        return abs(given - other) <= self.within + 1e-9

    def __repr__(self) -> str:
        choices = self.choices if self.kind == "choice" else ()
        return "\n".join(filter(None, [self.prompt, self.table.strip(), *(f"- {choice}" for choice in choices)]))
