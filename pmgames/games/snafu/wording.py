"""Answers set into a query's blanks, and the terms of the trade in a text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pmgames.games.snafu.content import BLANK, Term

_SENTENCE_BEGINS = re.compile(r"(^|[.!?][\"”]?\s+)[\"“]?$")
_FULL_STOP = re.compile(r"(^|\s)[^\s.]+\.$")
_ARTICLE = re.compile(r"(A|An|The)(?= [a-z])")


class Piece(NamedTuple):
    text: str
    blank: bool
    """Whether this is a blank; its text is empty until it is filled."""


def capital(text: str) -> str:
    return re.sub(r"^[\"“]?[a-z](?![A-Z])", lambda first: first[0].upper(), text)


def pieces(query: str, answer: Sequence[str] = ()) -> list[Piece]:
    """The query cut at its blanks, with as much of an answer as there is. A question is followed by its answer."""
    first, *rest = BLANK.split(query) if BLANK.search(query) else (f"{query} ", ".")
    parts, before = [Piece(first, False)], first
    for index, after in enumerate(rest):
        card = answer[index] if index < len(answer) else ""
        if _FULL_STOP.search(card):
            card = card[:-1]  # many people end a card with a full stop; "a.m." keeps its own
        begins = _SENTENCE_BEGINS.search(before) or not BLANK.search(query)
        card = capital(card) if begins else card[0].lower() + card[1:] if _ARTICLE.match(card) else card
        if card.rstrip('"”').endswith((".", "!", "?")):
            after = after.removeprefix(".")
        parts += [Piece(card, True), Piece(after, False)]
        before += "_" + after
    return [part for part in parts if part.text or part.blank]


def filled(query: str, answer: Sequence[str] = ()) -> str:
    """The query and its answer as they are read aloud."""
    return "".join(piece.text or "____" for piece in pieces(query, answer)) if answer else query


def terms_in(texts: Iterable[str], glossary: tuple[Term, ...]) -> list[Term]:
    """The glossary's terms, or their plurals, in the order met. "Risk register" is not also "risk"."""
    if not glossary:
        return []
    pattern, longest_first = _finder(glossary)
    found = (hit.lastindex for text in texts for hit in pattern.finditer(text))
    return list(dict.fromkeys(longest_first[group - 1] for group in found if group))


@lru_cache(maxsize=8)
def _finder(glossary: tuple[Term, ...]) -> tuple[re.Pattern[str], list[Term]]:
    terms = sorted(glossary, key=lambda term: -len(term.name))
    forms = "|".join(f"({re.escape(term.name)}(?:e?s)?|{re.escape(re.sub('y$', 'ies', term.name))})" for term in terms)
    return re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE), terms
