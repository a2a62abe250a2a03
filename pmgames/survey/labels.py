"""The answer labels that surveys usually use, and the scales that they form."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from pmgames.survey.vocabulary import WORDINGS, Wording
from pmgames.survey.wording import folded, key

MOST_POINTS = 15
_LONGEST_NUMBERED = 120

_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?")
_NUMBERED = re.compile(r"\(?(\d{1,2})\s*[-–=.:) ]\s*\(?([^\W\d][^()]*)\)?|([^\W\d][^()]*?)\s*[(=]\s*(\d{1,2})\)?")
_OPT_OUT = re.compile(
    r"n ?a|# n a|nan|null|none|(not|non) applicable|(does not|doesnt) apply|(i )?(dont|do not) know|not sure|unsure"
    r"|no (opinion|answer|response)|(i )?prefer not to (say|answer)|skip(ped)?|blank|missing|[-–—?.]+"
    r"|no (aplica|aplicable|se|lo se|sabe|contesta)|ns nc|sin respuesta"
    r"|(je )?ne (sais|sait) pas|sans (avis|reponse|objet)"
    r"|(ich )?weiss (es )?nicht|keine (angabe|antwort|meinung)|k a|nao (sei|se aplica|aplicavel)|sem (resposta|opiniao)"
)
# What statistics packages and Moodle write for a missing answer.
_MISSING = re.compile(r"-(6{2,4}|7{1,4}|8{1,4}|9{1,5}|9{1,3}[78])|7{2,4}|8{2,4}|9{1,4}[789]")


def opts_out(answer: str) -> bool:
    return bool(_OPT_OUT.fullmatch(folded(answer)) or _MISSING.fullmatch(str(parts(answer)[0])))


@lru_cache(maxsize=10_000)
def parts(answer: str) -> tuple[int | None, str]:
    """An answer's number and its label, either of which may be absent: `4`, `Agree`, `4 - Agree`, `Agree (4)`."""
    if number := _NUMBER.fullmatch(answer.replace("−", "-")):
        return int(number[1]), ""
    if len(answer) <= _LONGEST_NUMBERED and (both := _NUMBERED.fullmatch(" ".join(answer.split()))):
        return int(both[1] or both[4]), _any_order(both[2] or both[3])
    return None, _any_order(answer)


def _any_order(label: str) -> str:
    """`Agree strongly` is `Strongly agree`."""
    return " ".join(sorted(folded(label).split()))


@dataclass(frozen=True, eq=False)
class Scale:
    """Labels from lowest to highest. Scores run from `lowest` in steps of one."""

    labels: tuple[str, ...]
    spellings: Mapping[str, int] = field(repr=False)  # each way to write a label, and its place
    family: str = ""
    lowest: int = 1
    numbers: tuple[int, ...] = ()  # what stands for each label where the answers are digits

    @classmethod
    def of(cls, labels: Iterable[str]) -> "Scale":
        """A scale as an instructor gives it."""
        labels = tuple(labels)
        numbers = tuple(number for number, _ in map(parts, labels) if number is not None)
        spellings = {word: place for place, (_, word) in enumerate(map(parts, labels)) if word}
        if len(set(numbers)) < len(labels):
            return cls(labels, {key(label): place for place, label in enumerate(labels)} | spellings)
        return cls(labels, spellings, lowest=min(numbers), numbers=numbers)

    def place(self, answer: str) -> int | None:
        """Where an answer stands, counting from 0, if it is on this scale."""
        if answer in self.labels:
            return self.labels.index(answer)
        number, word = parts(answer)
        if number is not None and number in self.numbers:
            return self.numbers.index(number)
        return self.spellings.get(key(answer), self.spellings.get(word))

    @property
    def midpoint(self) -> int | None:
        return len(self.labels) // 2 if len(self.labels) % 2 else None

    def without_midpoint(self) -> "Scale":
        middle = len(self.labels) // 2
        spellings = {word: place - (place > middle) for word, place in self.spellings.items() if place != middle}
        return Scale(self.labels[:middle] + self.labels[middle + 1 :], spellings, self.family)

    def __str__(self) -> str:
        return ", ".join(self.labels)


def _scale(wording: Wording) -> Scale:
    spelt = [point.split("|") for point in wording.points]
    spellings = {_any_order(label): place for place, labels in enumerate(spelt) for label in labels}
    return Scale(tuple(labels[0].capitalize() for labels in spelt), spellings, wording.family)


USUAL = tuple(map(_scale, WORDINGS))
KNOWN = frozenset(word for scale in USUAL for word in scale.spellings)


def is_label(answer: str) -> bool:
    return parts(answer)[1] in KNOWN


def is_rating(answer: str) -> bool:
    number, word = parts(answer)
    return word in KNOWN or (not word and number in range(11))
