"""What a party game teaches: each way through Plan-Do-Check-Act, the winning answers and the terms met.

It is made from what was said at the table, so it names no author of a losing answer and shows no hand.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pmgames.core import Event, Match
from pmgames.core.match import Sight
from pmgames.core.protocol import Seat
from pmgames.display import Result, count, listed
from pmgames.games.snafu.content import Term
from pmgames.games.snafu.state import View
from pmgames.games.snafu.wording import filled, terms_in

TERM_QUESTIONS = 2
CYCLE = (
    "Plan a change, do it, check what happened, and act on what you learned. "
    "On this board Check is a detour. On a real project it belongs to every round."
)
ASK_SENT_BACK = "What would that have cost if nobody had noticed until the work was done?"
ASK_CHECKED = "What would you check, and how would you act on it?"
ASK_NEVER_CHECKED = "Nobody was sent to Check. What can go wrong on a real project that never stops to check?"


@dataclass(frozen=True)
class Stop:
    turn: int
    space: str
    zone: str
    why: str
    """`win`, `review` or `stuff`."""

    @property
    def label(self) -> str:
        name = self.space.replace("Project Review", f"{self.zone} review")
        return name + {"win": "", "review": " (by review)", "stuff": " (stuff happened)"}[self.why]


@dataclass(frozen=True)
class Journey:
    """One marker's way from Kick Off: a player's, or a pair's."""

    seats: tuple[Seat, ...]
    name: str
    turns_won: int
    to_go: int
    stops: tuple[Stop, ...]


@dataclass(frozen=True)
class WinningAnswer:
    turn: int
    seat: Seat
    player: str
    query: str
    answer: tuple[str, ...]

    @property
    def text(self) -> str:
        return filled(self.query, self.answer)


@dataclass(frozen=True, repr=False)
class PartyDebrief(Result):
    over: bool
    turns: int
    journeys: tuple[Journey, ...]
    winning_answers: tuple[WinningAnswer, ...]
    terms: tuple[Term, ...]
    """Those that were read out, the most often met first."""
    questions: tuple[str, ...]
    cycle = CYCLE

    def to_json(self) -> dict[str, Any]:
        return {
            "game": "snafu",
            "over": self.over,
            "turns": self.turns,
            "journeys": [asdict(journey) for journey in self.journeys],
            "winning_answers": [asdict(won) | {"text": won.text} for won in self.winning_answers],
            "terms": [{"term": term.name, "meaning": term.text} for term in self.terms],
            "questions": list(self.questions),
        }

    def summary(self) -> list[str]:
        winner = next((journey for journey in self.journeys if not journey.to_go), None)
        result = (
            f"{winner.name} reached Success! in turn {self.turns}, with {count(winner.turns_won, 'winning answer')}."
            if winner
            else f"The game is unfinished, with {count(len(self.winning_answers), 'turn')} won so far."
        )
        return [result, CYCLE, *(f"To discuss: {question}" for question in self.questions)]

    def tables(self) -> list[tuple[list[str], list[list[object]]]]:
        ways: list[list[object]] = [
            [journey.name, journey.turns_won, " > ".join(["Kick Off", *(stop.label for stop in journey.stops)])]
            for journey in self.journeys
        ]
        answers: list[list[object]] = [[won.turn, won.player, won.text] for won in self.winning_answers]
        terms: list[list[object]] = [[term.name, term.text] for term in self.terms]
        tables = [
            (["Player", "Turns won", "Way through the board"], ways),
            (["Turn", "Won by", "Winning answer"], answers),
            (["Term met", "Meaning"], terms),
        ]
        return [(header, rows) for header, rows in tables if rows]

    def __repr__(self) -> str:
        return f"<Debrief: {self.summary()[0]}>"


def debrief(match: Match) -> PartyDebrief:
    return from_sight(match.sight(None))


def from_sight(sight: Sight) -> PartyDebrief:
    view: View = sight.view
    teams = dict.fromkeys(player.team for player in view.seats)
    journeys = tuple(_journey(sight, team) for team in teams)
    answers = tuple(
        WinningAnswer(won["turn"], won["seat"], sight.names[won["seat"]], won["query"], won["answer"])
        for won in _facts(sight.events, "won")
    )
    met = Counter(term for text in _read_out(sight.events) for term in terms_in([text], view.glossary))
    terms = tuple(term for term, _ in met.most_common())
    about_terms = [f"The term “{term.name}” came up. {term.question}" for term in terms if term.question]
    questions = (*_questions(sight, journeys), *about_terms[:TERM_QUESTIONS])
    return PartyDebrief(sight.winners is not None, view.turn, journeys, answers, terms, questions)


def _facts(events: Sequence[Event], kind: str) -> list[Any]:
    return [event.facts for event in events if event.kind == kind]


def _journey(sight: Sight, team: tuple[Seat, ...]) -> Journey:
    view: View = sight.view
    stops = tuple(
        Stop(move["turn"], move["space"], view.board[move["place"]].zone, move["why"])
        for move in _facts(sight.events, "moved")
        if move["seats"] == team
    )
    name, wins = listed(sight.names[seat] for seat in team), sum(view.seats[seat].wins for seat in team)
    return Journey(team, name, wins, view.space(team[0]).to_go, stops)


def _read_out(events: Sequence[Event]) -> Iterator[str]:
    """Each card that the whole table heard, once."""
    for event in events:
        facts = event.facts
        match event.kind:
            case "query":
                yield facts["query"]
            case "answers":
                yield from (card for answer in facts["answers"] for card in answer)
            case "review":
                yield facts["text"]
            case "played":
                yield f"{facts['card']}. {facts['text']}"


def _questions(sight: Sight, journeys: Sequence[Journey]) -> Iterator[str]:
    """Questions about what happened at this table."""
    reviews = {review["effect"]: review for review in _facts(sight.events, "review")}
    if back := reviews.get("back"):
        yield f"A Plan review sent {sight.names[back['seat']]} back. ({back['text']}) {ASK_SENT_BACK}"
    if check := reviews.get("check"):
        yield f"A Do review sent {sight.names[check['seat']]} to Check. ({check['text']}) {ASK_CHECKED}"
    else:
        yield ASK_NEVER_CHECKED
    for journey in journeys:
        if not journey.to_go:
            by_cards = sum(stop.why != "win" for stop in journey.stops)
            yield (
                f"{journey.name} got there with {count(journey.turns_won, 'winning answer')} and "
                f"{count(by_cards, 'move')} made by cards. "
                "How much was skill, and how would you tell on a real project?"
            )
    if _facts(sight.events, "won"):
        yield "Did you play what you found funny, or what the Team Lead would? How do you learn what a client wants?"
