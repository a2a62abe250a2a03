"""Which scale each question uses. A label that nobody chose is not in the file, so questions are read together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from pmgames.display import count
from pmgames.errors import InputError
from pmgames.survey.labels import MOST_POINTS, USUAL, Scale, is_label, opts_out, parts
from pmgames.survey.wording import key, quoted

Answers = Sequence[Counter[str]]  # one question's answers in each survey that asked it
ENOUGH_TO_TELL = 20  # a point that none of this many answers uses was probably not offered


def given_scale(text: str | Sequence[str]) -> Scale:
    """`1-5`, `5-1` where 1 is the highest, or the labels from lowest to highest."""
    if isinstance(text, str) and (ends := re.fullmatch(r"\s*(-?\d{1,3})\s*(?:-|–|\.\.|to)\s*(-?\d{1,3})\s*", text)):
        first, last = int(ends[1]), int(ends[2])
        step = 1 if last > first else -1
        labels = [str(number) for number in range(first, last + step, step)]
    else:
        labels = text.split(";" if ";" in text else ",") if isinstance(text, str) else list(map(str, text))
    labels = [label.strip() for label in labels if label.strip()]
    if not 2 <= len(labels) <= MOST_POINTS or len({(key(label), label[0] == "-") for label in labels}) < len(labels):
        raise InputError(
            f"{quoted(str(text))} is not a scale. Give 2 to {MOST_POINTS} different labels from lowest to highest, "
            "such as “Never, Sometimes, Always”, or a range such as 1-5."
        )
    return Scale.of(labels)


def mostly(answers: Counter[str], fits: Callable[[str], bool]) -> bool:
    """Whether the answers fit, apart from opt-outs and a few slips."""
    good, bad, hopeless = 0, 0, max(1, answers.total() / 5)
    for answer, n in answers.items():
        if fits(answer):
            good += n
        elif not opts_out(answer):
            bad += n
            if bad > hopeless:
                return False
    return good >= (3 if bad == 1 else 4 * bad)


def holds(scale: Scale, answers: Answers) -> bool:
    def fits(answer: str) -> bool:
        return scale.place(answer) is not None

    def fits_or_skips(answer: str) -> bool:
        return fits(answer) or (bool(scale.numbers) and parts(answer) in ((0, ""), (9, ""), (-1, "")))

    return all(mostly(side, fits_or_skips) for side in answers) and any(map(fits, _pooled(answers)))


def usual_scales(questions: Mapping[str, Answers], notes: list[str]) -> dict[str, Scale]:
    """The scale of each question that is answered in the usual labels."""
    worded = {
        name: [_fitting(side) for side in sides]
        for name, sides in questions.items()
        if all(mostly(side, is_label) for side in sides) and any(map(is_label, _pooled(sides)))
    }
    # A column votes for the likeliest scale that it fits.
    votes = Counter(fits[0] for sides in worded.values() for fits in sides if 0 < len(fits) < len(USUAL))
    chosen: dict[str, Scale] = {}
    merged: dict[tuple[Scale, ...], Scale] = {}
    for name, sides in worded.items():
        if not all(sides):
            continue
        shared = _fitting(_pooled(questions[name]))
        first, last = (max(fits, key=votes.__getitem__) for fits in (sides[0], sides[-1]))
        if not any(votes[scale] for scale in shared) and _reworded(first, last):
            if (first, last) not in merged:
                merged[first, last] = replace(first, spellings={**last.spellings, **first.spellings})
                notes.append(f"The surveys word a scale differently. “{first}” was taken to match “{last}”.")
            chosen[name] = merged[first, last]
        elif shared:
            chosen[name] = max(shared, key=votes.__getitem__)
    for scale in dict.fromkeys(chosen.values()):
        names = [name for name in chosen if chosen[name] is scale]
        chosen |= dict.fromkeys(names, _settle_midpoint(scale, [questions[name] for name in names], notes))
    return chosen


def _fitting(answers: Counter[str]) -> list[Scale]:
    words = {parts(answer)[1] for answer in answers if is_label(answer)}

    def fits(scale: Scale) -> bool:
        if not words <= scale.spellings.keys():
            return False
        # “Somewhat” and “Moderately” each stand for the other, unless they occur together.
        places = [scale.spellings[word] for word in words]
        sides = [place for place in places if not scale.family or place != scale.midpoint]
        return len(set(sides)) == len(sides)

    return [scale for scale in USUAL if fits(scale)]


def _reworded(first: Scale, last: Scale) -> bool:
    alike = bool(first.family) and (first.family, len(first.labels)) == (last.family, len(last.labels))
    return alike and all(last.spellings.get(word, place) == place for word, place in first.spellings.items())


def _settle_midpoint(scale: Scale, questions: Sequence[Answers], notes: list[str]) -> Scale:
    answers = _pooled(side for sides in questions for side in sides)
    places = Counter[int | None]()
    for answer, n in answers.items():
        places[scale.place(answer)] += n
    del places[None]
    if not scale.family:
        return scale
    if places[scale.midpoint]:
        for side, name in enumerate(("Start", "End")):
            given = _pooled(sides[side] for sides in questions if len(sides) == 2)
            used = {scale.place(answer) for answer in given} - {None}
            if given.total() >= 2 * ENOUGH_TO_TELL and used == set(range(len(scale.labels))) - {scale.midpoint}:
                notes.append(
                    f"Nobody chose the middle answer at the {name}. If that survey did not offer one, the scales "
                    "differ, and a change in the answers may come from that alone."
                )
        return scale
    even = scale.without_midpoint()
    if "a bit" in even.labels[1].lower():  # the printed form's own wording
        return even
    settled = even if places.total() >= ENOUGH_TO_TELL or len(places) == len(even.labels) else scale
    notes.append(
        f"Nobody chose a middle answer, so the files do not show whether one was offered. The scale was taken to have "
        f"{len(settled.labels)} points: {settled}. If that is wrong, give the scale."
    )
    return settled


def has_numbers(answers: Answers) -> bool:
    return all(mostly(side, _numbered) for side in answers) and any(map(_numbered, _pooled(answers)))


def _numbered(answer: str) -> bool:
    return parts(answer)[0] is not None


def digit_scales(questions: Mapping[str, Answers], notes: list[str]) -> dict[str, Scale]:
    """The scale of each question that is answered in small whole numbers."""

    def small(answer: str) -> bool:
        return (number := parts(answer)[0]) is not None and -5 <= number <= 10

    numbers: dict[str, Counter[int]] = {}
    for name, sides in questions.items():
        if all(mostly(side, small) for side in sides):
            for answer, n in _pooled(sides).items():
                if small(answer):
                    numbers.setdefault(name, Counter())[parts(answer)[0] or 0] += n
    chosen: dict[str, Scale] = {}
    for names in _alike(numbers):
        seen = sum((numbers[name] for name in names), Counter[int]())
        if seen.total() < 2 or set(seen) <= {0, 1}:  # too little to go on, or tick boxes
            continue
        low, high = _ends(seen)
        answers = _pooled(side for name in names for side in questions[name])
        anchors = {parts(answer)[0]: answer for answer in sorted(answers) if parts(answer)[1]}
        labels = [anchors.get(number, str(number)) for number in range(low, high + 1)]
        if runs_downwards(labels):
            labels.reverse()
            low, high = high, low
        chosen |= dict.fromkeys(names, Scale.of(labels))
        notes.append(
            f"{count(len(names), 'question')} answered in digits: read as a scale from {low} to {high}, assuming that "
            f"{high} is the highest (most agreement). If {low} is, give the scale as {high}-{low}."
        )
        if seen[0] and min(low, high) == 1:
            notes.append(f"A rare 0 was taken for a skipped question. If it is an answer, give the scale as 0-{high}.")
        elif seen[0] and min(low, high) == 0 and seen[0] <= max(1, seen.total() / 10) and max(low, high) < 10:
            notes.append(
                f"0 was given {count(seen[0], 'time')}, and was taken for an answer. If it marks a skipped question, "
                f"give the scale as 1-{high}."
            )
    return chosen


def _alike(numbers: Mapping[str, Counter[int]]) -> list[list[str]]:
    """The questions that seem to share a scale. One out of ten among many out of five must not stretch them all."""

    def wide(seen: Counter[int]) -> bool:
        return sum(seen[n] for n in range(6, 11)) > max(1, seen.total() / 10) and not _nines_are_skips(seen)

    short = [name for name, seen in numbers.items() if seen[0] and set(seen) <= {0, 1, 2, 3}]
    short = [name for name in short if numbers[name][0] > 1 or max(numbers[name]) < 3]
    rest = [name for name in numbers if name not in short]
    if sum(numbers[name][0] for name in rest) > 1:  # these start at 0 too, so the short ones may just be hard
        short, rest = [], list(numbers)
    ticks = [name for name in short if max(numbers[name]) < 2]
    long = [name for name in rest if wide(numbers[name])]
    groups = [rest] if 2 * len(long) > len(rest) else [[name for name in rest if name not in long], long]
    return [*groups, [name for name in short if name not in ticks]]


def _nines_are_skips(seen: Counter[int]) -> bool:
    """Whether 9 stands alone above a five-point or a seven-point scale."""
    if not seen[9] or seen[8] or seen[10]:
        return False
    if seen[6] or seen[7]:
        return seen.total() >= 2 * ENOUGH_TO_TELL and seen[9] <= seen.total() / 10
    return seen[9] < seen.total() / 3


def runs_downwards(labels: Sequence[str]) -> bool:
    """Whether their words, as in `1 - Strongly agree`, put the highest first."""
    words = Counter(filter(is_label, labels))
    for scale in _fitting(words) if words else ():
        return (
            sum(
                (2 * place - len(labels) + 1) * (2 * scale.spellings[parts(label)[1]] - len(scale.labels) + 1)
                for place, label in enumerate(labels)
                if label in words
            )
            < 0
        )
    return False


def _ends(seen: Counter[int]) -> tuple[int, int]:
    """A rare number beyond a gap is a slip, or a mark for “no answer”, such as 9 or -1."""
    rare = max(1, seen.total() / 20)
    if sum(n for number, n in seen.items() if number < 0) > rare or (seen[-1] and max(seen) <= 3):
        reach = max(map(abs, seen))
        if reach <= 3 or seen[-2]:
            return -reach, reach
    high = max(number for number in seen if number != 9) if _nines_are_skips(seen) else max(seen)
    above = sum(n for number, n in seen.items() if number > 5)
    if above and not seen[6] and above <= rare and above < seen.total() / 5:
        high = max(number for number in seen if number <= 5)
    enough = seen.total() >= ENOUGH_TO_TELL
    stray_zero = enough and high in (5, 7) and seen[0] <= max(1, seen.total() / 50)
    low = 0 if seen[0] and not stray_zero else 1
    if high > 1 and ((enough and high < 5) or (low == 0 and high < 4)):
        return low, high if low == 0 or high > 2 else 5
    return low, 10 if high > 7 else max(high, 5)


def _pooled(answers: Iterable[Counter[str]]) -> Counter[str]:
    pooled = Counter[str]()
    for side in answers:
        pooled.update(side)
    return pooled
