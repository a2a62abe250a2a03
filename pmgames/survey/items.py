"""Match columns by their statement, tell what kind of question each is, and score its answers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from pmgames.display import count, some
from pmgames.survey.labels import Scale, is_label, opts_out, parts
from pmgames.survey.pairing import NAMES
from pmgames.survey.questionnaire import Kind, Question, Questionnaire
from pmgames.survey.reading import PERSONAL
from pmgames.survey.responses import Column, LeftOut, Survey
from pmgames.survey.scales import Answers, digit_scales, has_numbers, holds, mostly, usual_scales
from pmgames.survey.wording import bare, key, quoted

_AMOUNT = re.compile(
    r"(how (many|old)|number of|(what|which) (is your )?(year|grade|age|period|table|team|group|class|section))\b.*"
    r"|(hours|minutes|months|years)( (of|per|spent|worked)\b.*)?"
    r"|(your |school |class )?(age|year|grade|period|table|team|group|class|section|gender|sex|row|id|no|nr|#"
    r"|student|participant|respondent|subject)"
    r"( (number|level|no|id|of study))?"
)
_EMAIL = re.compile(r"\S+@\S+\.\w+")
_QUANTITY = re.compile(r"[-+$€£]?\d[\d.,:/ -]*%?")


@dataclass
class Item:
    """One question, with its column in each survey that asked it (0 is the Start, 1 the End)."""

    text: str
    columns: dict[int, Column]
    kind: Kind | None = None
    scale: Scale | None = None
    question: Question | None = None  # if the questionnaire knows it
    reverse: bool = False
    # For a rating, each respondent's place on the scale; for a concept question, 1 if right and 0 if wrong.
    scores: dict[int, list[int | None]] = field(default_factory=dict)

    @property
    def answers(self) -> Answers:
        return [Counter(filter(None, column.answers)) for column in self.columns.values()]


class Items:
    """The questions in one or two surveys, with an account of all that is none."""

    def __init__(
        self,
        surveys: Sequence[Survey],
        codes: Sequence[Column | None],
        questionnaire: Questionnaire,
        scales: Sequence[Scale],
    ) -> None:
        self.surveys = surveys
        self.left_out: list[LeftOut] = []
        self.warnings: list[str] = []
        items = self._match(codes)
        self._recognise(items, questionnaire, scales)
        for item in items:
            if item.scale:
                self._score(item, item.scale.place)
            elif item.question and item.kind == "concept":
                self._score(item, _marker(item.question))
            elif not item.kind:
                self._sort_out(item)
        self.found = [item for item in items if item.kind]
        self._note_near_misses()

    def _match(self, codes: Sequence[Column | None]) -> list[Item]:
        items: dict[str, Item] = {}
        for side, (survey, code) in enumerate(zip(self.surveys, codes, strict=True)):
            columns = [column for column in survey.columns if column is not code]
            times = Counter(key(column.text) for column in columns if any(column.answers))
            for column in columns:
                reason = column.aside or ("" if any(column.answers) else "nobody answered it")
                if not reason and times[key(column.text)] > 1:
                    reason = "another column has the same heading"
                    self.warnings.append(f"{survey.name} has {quoted(column.text)} twice, so it was left out.")
                if reason:
                    self.left_out.append(LeftOut(NAMES[side], "column", column.text, reason))
                    continue
                # A statement keeps its grid's question in a survey that has it in two grids.
                name = key(bare(column.header)) if key(bare(column.header)) in items else key(column.text)
                items.setdefault(name, Item(column.text, {})).columns[side] = column
        return list(items.values())

    def _recognise(self, items: list[Item], questionnaire: Questionnaire, scales: Sequence[Scale]) -> None:
        known = {key(bare(question.text)): (section, question) for section, question in questionnaire.questions()}
        unknown: dict[str, Answers] = {}
        for item in items:
            answers, offered = item.answers, list(scales)
            if key(item.text) in known:
                section, item.question = known[key(item.text)]
                item.reverse = item.question.reverse
                if not section.scale:
                    item.kind = section.kind(item.question)
                    continue
                offered.append(Scale.of(section.scale))
            elif _AMOUNT.fullmatch(key(item.text)) and not any(map(is_label, answers[0])):
                continue
            if len(answers) == 2 and has_numbers(answers[:1]) != has_numbers(answers[1:]):
                # Where one survey has labels and the other digits, only the instructor can say that they agree.
                offered += [replace(scale, numbers=tuple(range(1, len(scale.labels) + 1))) for scale in scales]
            fitting = [scale for scale in offered if holds(scale, answers)]
            item.scale = min(fitting, key=lambda scale: _misses(scale, answers), default=None)
            if not item.scale:
                unknown[item.text] = answers
        for scale in scales:
            if not any(item.scale and item.scale.labels == scale.labels for item in items):
                self.warnings.append(f"No question's answers fit the scale that you gave ({scale}), so it is unused.")
        # `1 - Strongly disagree, 2, 3, 4, 5 - Strongly agree` is a scale of digits.
        digits = {
            text
            for text, sides in unknown.items()
            if has_numbers(sides) and any(not parts(answer)[1] for side in sides for answer in side)
        }
        found = usual_scales({text: sides for text, sides in unknown.items() if text not in digits}, self.warnings)
        found |= digit_scales({text: sides for text, sides in unknown.items() if text not in found}, self.warnings)
        for item in items:
            item.scale = item.scale or found.get(item.text)
            item.kind = "rating" if item.scale else item.kind

    def _score(self, item: Item, score: Callable[[str], int | None]) -> None:
        for side, column in item.columns.items():
            survey = self.surveys[side]
            scores = {answer: score(answer) if answer else None for answer in set(column.answers)}
            item.scores[side] = [scores[answer] for answer in column.answers]
            unscored: dict[str, list[int]] = {}
            for row, answer in zip(survey.rows, column.answers, strict=True):
                if answer and scores[answer] is None:
                    unscored.setdefault(answer, []).append(row)
            for answer, rows in unscored.items():
                reason = f"{quoted(answer, 40)} is not {'a rating' if opts_out(answer) else 'one of its answers'}"
                self.left_out += [
                    LeftOut(NAMES[side], "answer", str(row), f"{quoted(item.text)}: {reason}") for row in rows
                ]
            if unscored:
                found = some([f"{quoted(answer, 40)} (row {some(rows, 4)})" for answer, rows in unscored.items()], 4)
                total = count(sum(map(len, unscored.values())), "answer")
                self.warnings.append(f"{survey.name}: {total} to {quoted(item.text)} could not be scored: {found}.")

    def _sort_out(self, item: Item) -> None:
        """What is no rating is a choice, an open question, or nothing to report."""
        answers = sum(item.answers, Counter[str]())
        labelled = sum(n for answer, n in answers.items() if is_label(answer))
        numeric = [mostly(side, lambda answer: bool(_QUANTITY.fullmatch(answer))) for side in item.answers]
        repeats = len(answers) <= 12 and any(2 * len(side) <= side.total() for side in item.answers)
        examples = some([quoted(answer, 25) for answer, _ in answers.most_common()], 5)
        if any(map(_EMAIL.fullmatch, answers)) and mostly(answers, lambda answer: "@" in answer):
            reason = PERSONAL
        elif _AMOUNT.fullmatch(key(item.text)) and (repeats or any(numeric)):
            item.kind, reason = ("choice", "") if repeats else (None, "its numbers are not a rating")
        elif all(map(opts_out, answers)):
            reason = "nobody answered it"
        elif any(numeric) or 3 * labelled >= answers.total():
            reason = (
                "its numbers do not look like a scale" if all(numeric) else "its answers are not on one known scale"
            )
            self.warnings.append(
                f"{quoted(item.text)} was left out: {reason} ({examples}). If it is a rating, give its scale."
            )
        elif len(item.columns) == 2 and not repeats and _same_words(*item.answers):
            reason = "it looks like names or codes"
            self.warnings.append(
                f"{quoted(item.text)} was left out: {reason}. To pair by it, name it as the code column."
            )
        else:
            item.kind, reason = "choice" if repeats else "open", ""
            if len(item.columns) == 2 and (repeats or len(answers) <= 7 < answers.total()):
                self.warnings.append(
                    f"{quoted(item.text)} was not tested, because its answers have no known order "
                    f"({examples}). If it is a rating, give its scale."
                )
        if reason:
            self.left_out += [LeftOut(NAMES[side], "column", item.text, reason) for side in item.columns]

    def _note_near_misses(self) -> None:
        start, end = ([item.text for item in self.found if list(item.scores) == [side]] for side in (0, 1))
        for text in start[:50]:
            for other in get_close_matches(text, end[:50], n=1, cutoff=0.85):
                self.warnings.append(
                    f"{quoted(text, 200)} (Start) and {quoted(other, 200)} (End) were not compared, because their "
                    "wording differs. If they are one question, make the headings the same."
                )


def _misses(scale: Scale, answers: Answers) -> int:
    return sum(n for side in answers for answer, n in side.items() if scale.place(answer) is None)


def _same_words(start: Counter[str], end: Counter[str]) -> bool:
    """Whether the same one-off answers come back in the second survey, as names do."""
    once = [{key(answer) for answer, n in side.items() if n == 1} for side in (start, end)]
    return 2 * len(once[0] & once[1]) > max(3, min(start.total(), end.total()))


def _marker(question: Question) -> Callable[[str], int | None]:
    """A choice is given in full or, when typed from paper, by its letter. “I don't know” is not right."""
    right = {
        letter: choice == question.correct for letter, choice in zip("abcdefghijklmno", question.choices, strict=False)
    }
    right |= {
        f"{letter} {key(choice)}": right[letter] for letter, choice in zip(list(right), question.choices, strict=True)
    }
    right |= {key(choice): choice == question.correct for choice in question.choices}
    return lambda answer: int(right[key(answer)]) if key(answer) in right else None
