"""The shape of the party game's decks, glossary and boards."""

import re
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from pmgames.core.content import Scenario, Text, Title
from pmgames.tables.toml import Data, check_distinct

BLANK = re.compile(r"_{2,}|(?<!\w)_(?!\w)")
REVIEW = "Project Review"
MOST_BLANKS = 3
MOST_EXTRA = 4  # Answer cards above a full hand; without a limit, no deck would be sure to last
FEWEST_CARDS = MOST_BLANKS  # a hand can always fill a query

Effect = Literal[
    "cancel", "forward", "back", "extra", "new_hand", "draw_stuff", "cut", "old_cards", "sit_out", "stall", "shield"
]
COUNTED = ("extra", "draw_stuff", "cut")
RESIDENT = ("cut", "old_cards", "sit_out", "stall", "shield")
HARMFUL = ("back", "cut", "old_cards", "sit_out", "stall")

Words = Annotated[str, Meta(pattern=r"\S", max_length=200)]


class Query(Data, frozen=True):
    text: Words
    draw: Annotated[int, Meta(ge=0, le=3)] = 0

    def __post_init__(self) -> None:
        if self.play > MOST_BLANKS:
            raise ValueError(f"the field text has {self.play} blanks, and the most is {MOST_BLANKS}")
        if self.draw > self.play + 1:
            raise ValueError(f"the field draw can be at most {self.play + 1}: one more than the cards played")

    @property
    def play(self) -> int:
        """One card for each blank, or one for a plain question."""
        return len(BLANK.findall(self.text)) or 1

    @property
    def discard(self) -> int:
        return max(0, self.draw - self.play)


class StuffCard(Data, frozen=True):
    name: Title
    effect: Effect
    text: Text = ""
    amount: Annotated[int, Meta(ge=0, le=MOST_EXTRA)] = 0

    def __post_init__(self) -> None:
        if (self.effect in COUNTED) != bool(self.amount):
            needs = "has no use for" if self.amount else "needs at least 1 in"
            raise ValueError(f"the effect {self.effect} {needs} the field amount")


class PlanCard(Data, frozen=True):
    text: Words
    effect: Literal["forward", "back", "draw_stuff"]


class DoCard(Data, frozen=True):
    text: Words
    effect: Literal["forward", "check", "draw_stuff"]


class Term(Data, frozen=True):
    name: Title
    text: Words
    question: Text = ""
    """For the debrief, if the term came up."""


class Track(Data, frozen=True):
    """The names of the spaces between Kick Off and Success!."""

    plan: Annotated[tuple[Title, ...], Meta(max_length=6)]
    do: Annotated[tuple[Title, ...], Meta(max_length=6)]

    def __post_init__(self) -> None:
        for zone, names in (("plan", self.plan), ("do", self.do)):
            if REVIEW not in names:
                raise ValueError(f'the field {zone} needs a space named "{REVIEW}"')
        if self.do[-1] == REVIEW or (REVIEW, REVIEW) in pairwise(self.do):
            raise ValueError(f'in the field do, an ordinary space must follow each "{REVIEW}": Act leads up to it')


class Boards(Data, frozen=True):
    short: Track
    full: Track


class Content(Scenario, frozen=True, kw_only=True):
    hand_size: Annotated[int, Meta(ge=FEWEST_CARDS, le=12)] = 10
    starting_stuff: Annotated[int, Meta(ge=0, le=5)] = 2
    queries: Annotated[tuple[Query, ...], Meta(min_length=1, max_length=2000)]
    answers: Annotated[tuple[Words, ...], Meta(min_length=1, max_length=5000)]
    stuff: Annotated[tuple[StuffCard, ...], Meta(max_length=500)]
    plan: Annotated[tuple[PlanCard, ...], Meta(min_length=1, max_length=500)]
    do: Annotated[tuple[DoCard, ...], Meta(min_length=1, max_length=500)]
    glossary: Annotated[tuple[Term, ...], Meta(max_length=500)] = ()
    boards: Boards

    def __post_init__(self) -> None:
        check_distinct("queries", "text", (query.text for query in self.queries))
        check_distinct("answers", "text", self.answers)
        check_distinct("glossary terms", "name", (term.name for term in self.glossary))
        for answer in self.answers:
            if BLANK.search(answer):
                raise ValueError(f'answers "{answer}": its text has a blank, so it belongs among the queries')
        if 2 * sum(card.effect == "back" for card in self.plan) > len(self.plan):
            raise ValueError("plan: at most half the cards can have the effect back, or a game might never end")
        if 3 * sum(card.effect in ("back", "stall") for card in self.stuff) > len(self.stuff):
            raise ValueError(
                "stuff: at most a third of the cards can have the effect back or stall, or a game might never end"
            )
