"""The answer labels that surveys usually use, and the scales that they form."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from pmgames.survey.wording import key

_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?")
_NUMBERED = re.compile(r"\(?(\d{1,2})\s*[-–=.:) ]\s*\(?([^\W\d][^()]*)\)?|([^\W\d][^()]*?)\s*[(=]\s*(\d{1,2})\)?")
_OPT_OUT = re.compile(
    r"n ?a|# n a|nan|null|none|(not|non) applicable|(does not|doesnt) apply|(i )?(dont|do not) know|not sure|unsure"
    r"|no (opinion|answer|response)|(i )?prefer not to (say|answer)|skip(ped)?|blank|missing|[-–—?.]+"
)


def opts_out(answer: str) -> bool:
    return bool(_OPT_OUT.fullmatch(key(answer)))


@lru_cache(maxsize=10_000)
def parts(answer: str) -> tuple[int | None, str]:
    """An answer's number and its label, either of which may be absent: `4`, `Agree`, `4 - Agree`, `Agree (4)`."""
    if number := _NUMBER.fullmatch(answer.replace("−", "-")):
        return int(number[1]), ""
    if both := _NUMBERED.fullmatch(answer):
        return int(both[1] or both[4]), _any_order(both[2] or both[3])
    return None, _any_order(answer)


def _any_order(label: str) -> str:
    """`Agree strongly` is `Strongly agree`."""
    return " ".join(sorted(key(label).split()))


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


def _scale(family: str, points: Iterable[str]) -> Scale:
    """Each point lists its spellings between bars, the usual one first."""
    spelt = [point.split("|") for point in points]
    spellings = {_any_order(label): place for place, labels in enumerate(spelt) for label in labels}
    return Scale(tuple(labels[0].strip().capitalize() for labels in spelt), spellings, family)


def _two_sided(no: str, yes: str, strong: str) -> list[Scale]:
    def worded(patterns: str) -> tuple[str, str]:
        return patterns.replace("*", no), patterns.replace("*", yes)

    extreme = worded(f"{strong} *|completely *|totally *|extremely *|* very much|* a lot")
    plain = worded("*")
    mild = worded("somewhat *|slightly *|mildly *|moderately *|partly *|mostly *|rather *|tend to *")
    a_bit = worded("* a bit|* a little" if yes == "agree" else "a bit *|a little *")
    printed = worded("* strongly") if yes == "agree" else extreme
    middle = f"neutral|neither|undecided|uncertain|neither {yes} nor {no}|neither {yes} or {no}"
    graded = (extreme, worded("moderately *|mostly *"), worded("slightly *|somewhat *|mildly *"))
    ladders = ((extreme, plain), (extreme, mild), (printed, a_bit), (plain, mild), (extreme, plain, mild), graded)
    return [
        _scale(yes, [*(step[0] for step in steps), middle, *(step[1] for step in reversed(steps))]) for steps in ladders
    ]


def _one_sided(quality: str) -> list[Scale]:
    none, little = "not at all *|not *", "slightly *|a little *|not very *|not so *|not too *"
    ladders = (
        (none, little, "moderately *|somewhat *|fairly *", "very *|quite *", "extremely *|completely *"),
        (none, little, "somewhat *", "moderately *|fairly *", "extremely *|completely *|very *"),
        (none, little, "moderately *|somewhat *|fairly *", "*", "very *"),
    )
    return [_scale("", (point.replace("*", quality) for point in ladder)) for ladder in ladders]


# The likelier scale comes first. Those with a `family` have two sides, and may come without their midpoint.
USUAL = (
    *_two_sided("disagree", "agree", "strongly"),
    *_two_sided("unfamiliar", "familiar", "very"),
    *_two_sided("dissatisfied", "satisfied", "very"),
    *_two_sided("unlikely", "likely", "very"),
    *(scale for word in ("familiar", "confident", "important", "useful", "interested") for scale in _one_sided(word)),
    _scale("", ["never", "rarely|seldom", "sometimes|occasionally", "often|frequently", "always|very often"]),
    _scale("", ["very poor", "poor", "fair|average", "good", "very good|excellent"]),
    _scale("", ["poor", "fair", "good", "very good", "excellent"]),
)
KNOWN = frozenset(word for scale in USUAL for word in scale.spellings)


def is_label(answer: str) -> bool:
    return parts(answer)[1] in KNOWN
