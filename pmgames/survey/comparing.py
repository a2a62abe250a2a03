"""Compare one question's Start and End answers, for the class or for groups in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple, TypeVar

from pmgames.survey.items import Item
from pmgames.survey.results import SMALLEST_GROUP, Change, Concept, GroupChange, Groups
from pmgames.survey.statistics import Outcome, holm, mann_whitney, mcnemar, normalised_gain, signed_rank
from pmgames.survey.wording import key

Tested = TypeVar("Tested", Change, Concept)
OTHERS = "Everyone else"


class Sample(NamedTuple):
    """The places of the respondents compared. If `paired`, both lists are in the same order of students."""

    start: Sequence[int]
    end: Sequence[int]
    paired: bool

    def answers(self, item: Item) -> tuple[list[int], list[int]]:
        before, after = [item.scores[0][i] for i in self.start], [item.scores[1][i] for i in self.end]
        if not self.paired:
            return [a for a in before if a is not None], [b for b in after if b is not None]
        both = [(a, b) for a, b in zip(before, after, strict=True) if a is not None and b is not None]
        return [a for a, _ in both], [b for _, b in both]


def score(item: Item, place: int) -> int:
    """A rating's score: its place on the scale, from the other end if it is reverse-keyed."""
    assert item.scale
    return item.scale.lowest + (len(item.scale.labels) - 1 - place if item.reverse else place)


def _mean(scores: Sequence[int]) -> float | None:
    return fmean(scores) if scores else None


def _unpaired(before: list[int], after: list[int], exact: bool) -> Outcome:
    return mann_whitney(before, after, exact=exact) if before and after else Outcome(1.0, None, 0, exact)


def _moved(item: Item, sample: Sample) -> tuple[list[int], list[int], list[int]]:
    assert item.scale
    scores = [score(item, place) for place in range(len(item.scale.labels))]
    before, after = ([scores[place] for place in places] for places in sample.answers(item))
    return before, after, [b - a for a, b in zip(before, after, strict=True)] if sample.paired else []


def _directions(changes: Sequence[int]) -> tuple[int, int, int]:
    return sum(change > 0 for change in changes), sum(change < 0 for change in changes), changes.count(0)


def compare_rating(item: Item, sample: Sample, exact: bool) -> Change:
    assert item.scale
    first, second = sample.answers(item)
    before, after, changes = _moved(item, sample)
    outcome = signed_rank(changes, exact=exact) if sample.paired else _unpaired(before, after, exact)
    up, down, same = _directions(changes)
    places = range(len(item.scale.labels))
    moves = Counter(zip(first, second, strict=False))
    return Change(
        text=item.text,
        n_pairs=len(changes),
        up=up,
        down=down,
        same=same,
        p=outcome.p,
        p_holm=outcome.p,
        rank_biserial=outcome.effect,
        test="signed-rank" if sample.paired else "Mann-Whitney",
        exact=outcome.exact,
        reverse=item.reverse,
        n_pre=len(before),
        n_post=len(after),
        mean_pre=_mean(before),
        mean_post=_mean(after),
        u_post=None if sample.paired else outcome.statistic,
        scale=item.scale.labels,
        counts_pre=tuple(map(first.count, places)),
        counts_post=tuple(map(second.count, places)),
        moves=tuple(tuple(moves[a, b] for b in places) for a in places) if sample.paired else (),
    )


def compare_concept(item: Item, sample: Sample, exact: bool) -> Concept:
    before, after = sample.answers(item)
    changes = [b - a for a, b in zip(before, after, strict=True)] if sample.paired else []
    gained, lost, _ = _directions(changes)
    outcome = Outcome(mcnemar(gained, lost), None, 0, True) if sample.paired else _unpaired(before, after, exact)
    return Concept(
        text=item.text,
        correct=item.correct,
        n_pairs=len(changes),
        n_pre=len(before),
        n_post=len(after),
        share_pre=_mean(before),
        share_post=_mean(after),
        gain=normalised_gain(fmean(before), fmean(after)) if before and after else None,
        gained=gained,
        lost=lost,
        p=outcome.p,
        p_holm=outcome.p,
        test="McNemar" if sample.paired else "Mann-Whitney",
        exact=outcome.exact,
    )


def adjusted(results: Sequence[Tested]) -> tuple[Tested, ...]:
    """Holm's adjustment, over the questions that had any answers to test."""
    tested = [index for index, result in enumerate(results) if result.n_pre and result.n_post]
    ps = dict(zip(tested, holm([results[index].p for index in tested]), strict=True))
    return tuple(replace(result, p_holm=ps.get(index, 1.0)) for index, result in enumerate(results))


def compare_groups(by: str, ratings: Sequence[Item], sample: Sample, labels: Sequence[Sequence[str]]) -> Groups:
    """`labels` gives the group of each place in the sample, at the Start and at the End."""
    spelt = {key(label): label for side in labels for label in sorted(side, reverse=True)}
    names = [[key(label) for label in side] for side in labels]
    start, end = Counter(names[0]), Counter(names[1])
    sizes = {name: min(start[name], end[name]) for name in spelt if name}
    shown = sorted((name for name in sizes if sizes[name] >= SMALLEST_GROUP), key=lambda name: (-sizes[name], name))

    def rest_too_small() -> bool:
        return any(0 < sum(name not in shown for name in side) < SMALLEST_GROUP for side in names)

    # What is hidden could be found by subtraction from the whole class, so it must be five or more together.
    while shown and rest_too_small():
        shown.pop()

    def members(wanted: str | None) -> Sample:
        first, second = (
            [place for place, name in zip(places, side, strict=True) if (name if name in shown else None) == wanted]
            for places, side in zip(sample[:2], names, strict=True)
        )
        return Sample(first, second, sample.paired)

    groups = [(spelt[name], members(name)) for name in sorted(shown)]
    note = f"No group under {SMALLEST_GROUP} is shown."
    if (rest := members(None)).start or rest.end:
        groups.append((OTHERS, rest))
        note += f" “{OTHERS}” joins the smallest groups and those who did not say, so that none can be worked out."
    if len(groups) < 2:
        return Groups(by, f"The groups are too small to compare: none under {SMALLEST_GROUP} is shown.", ())
    changes, withheld = [], False
    for item in ratings:
        moved = [(name, *_moved(item, group)) for name, group in groups]
        if any(min(len(before), len(after)) < SMALLEST_GROUP for _, before, after, _ in moved):
            withheld = True
            continue
        changes += [
            GroupChange(item.text, name, len(before), len(after), _mean(before), _mean(after), *_directions(steps))
            for name, before, after, steps in moved
        ]
    if withheld:
        note += f" A statement is missing if fewer than {SMALLEST_GROUP} in some group answered it."
    return Groups(by, note + " Differences between groups are described, not tested.", tuple(changes))
