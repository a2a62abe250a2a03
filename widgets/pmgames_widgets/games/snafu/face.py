"""Nearly Done on screen: what the templates need to know, taken from one seat's sight."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from pmgames.core.match import Sight
from pmgames.core.protocol import Action, Event, Seat
from pmgames.games.snafu import GAME, story, wording
from pmgames.games.snafu.content import HARMFUL, RESIDENT, Term
from pmgames.games.snafu.debrief import PartyDebrief, from_sight
from pmgames.games.snafu.state import (
    Answer,
    AnswerCard,
    Cancel,
    Choose,
    Discard,
    FirstLead,
    Pass,
    PlayOn,
    Refresh,
    StayOut,
    Stuff,
    View,
)
from pmgames_widgets.games.face import Face
from pmgames_widgets.games.snafu.tips import tips

MOVES = {move.__name__: move for move in (Answer, Choose, Discard, FirstLead, Pass, Refresh, StayOut)}


class SnafuFace(Face):
    game = GAME
    blurb = (
        "The party game of projects gone wrong. Fill in the blanks, make the Team Lead laugh, and race through "
        "Plan-Do-Check-Act while stuff happens. Best with people: bots can fill seats, but have no sense of humour."
    )
    seat_names = ("Acorn", "Biscuit", "Cactus", "Doodle", "Eclair", "Fudge")
    usual_players = 4
    usual_settings: ClassVar[Mapping[str, str]] = {"length": "short"}
    moves = MOVES
    harmful, resident = HARMFUL, RESIDENT
    story = story
    wording = wording
    view: View

    def __init__(self, sight: Sight, draft: Sequence[str] = ()) -> None:
        super().__init__(sight, draft)
        view = self.view
        self.task = "" if not sight.question else "discard" if view.own_answer else view.stage
        offered: Sequence[int] = {
            "answer": view.playable,
            "discard": [card.id for card in view.hand],
            "judge": range(len(view.answers)),
            "stuff": [stuff.id for stuff in view.stuff if self.targets(stuff)],
        }.get(self.task, ())
        self.wanted = view.query.play if view.query and self.task == "answer" else 1
        known = {str(number): number for number in offered}
        self.offered = tuple(offered)
        self.picked = tuple(known[key] for key in dict.fromkeys(self.draft) if key in known)[: self.wanted]
        self.ready = len(self.picked) == self.wanted

    def progress(self) -> str:
        view = self.view
        if view.stage == "over":
            return f"Finished in turn {view.turn}"
        return f"Turn {view.turn} · Team Lead: {self.names[view.lead]}" if view.turn else "Kick Off"

    def prompt(self) -> str:
        view, winners = self.view, self.sight.winners
        if winners is not None:
            return f"{self.who(winners)} {'reaches' if len(winners) == 1 else 'reach'} Success! The project is done."
        awaited, lead = self.who(self.sight.waiting_for), self.names[view.lead]
        if not self.task:
            leading = "You are Team Lead: read the query aloud. " * (view.seat == view.lead)
            at_random = " It has no sense of humour." * bool(self.sight.players[view.lead].bot)
            return {
                "first_lead": f"Who has the least project experience? Tell {awaited}: they will lead first.",
                "answer": f"{leading}Waiting for {awaited} to answer.",
                "judge": f"{lead} is choosing the best answer.{at_random}",
                "stuff": f"Stuff Happens! Waiting for {awaited} to play or pass.",
                "cancel": f"Waiting for {awaited} to cancel the card or let it stand.",
            }[view.stage]
        cards = "a card" if self.wanted == 1 else f"{self.wanted} cards, in order,"
        order = {
            "first_lead": "who has the least project experience? They are the first Team Lead.",
            "answer": f"pick {cards} for {lead} to judge.",
            "discard": "your answer is in. Now discard a card.",
            "judge": "read the answers aloud, and pick the one you like best.",
            "stuff": "Stuff Happens! Play a card on anyone, or pass.",
            "cancel": f"will you cancel {self.top.card.name if view.queue else ''}?",
        }
        return f"{self.names[view.seat or 0]}, {order[self.task]}"

    def tips(self) -> Iterator[tuple[str, str]]:
        return tips(self.view, self.task)

    def terms(self, *texts: str) -> list[Term]:
        return wording.terms_in(texts, self.view.glossary)

    def toggled(self, number: int) -> list[str]:
        """The draft after a tap on a card: it is put back, added, or takes the last one's place."""
        if number in self.picked:
            return [str(other) for other in self.picked if other != number]
        return [str(other) for other in (*self.picked[: self.wanted - 1], number)]

    @property
    def next_pick(self) -> int | None:
        """The card that focus goes to while the draft is unfinished."""
        return None if self.ready else next((number for number in self.offered if number not in self.picked), None)

    @property
    def answer(self) -> Sequence[str]:
        """The seat's answer so far."""
        texts = {card.id: card.text for card in self.view.hand}
        return [texts[card] for card in self.picked] if self.task == "answer" else self.view.own_answer

    def label(self, card: AnswerCard) -> str:
        return wording.capital(card.text)

    def targets(self, stuff: Stuff) -> list[tuple[Action, Seat, str]]:
        """Where a card can be played now: the move, who receives it, and for a Cancel, the resident card's name."""
        legal = self.sight.legal
        if stuff.card.effect != "cancel":
            return [(move, move.seat, "") for move in legal if isinstance(move, PlayOn) and move.card == stuff.id]
        residents = ((seat, held) for seat, player in enumerate(self.view.seats) for held in player.residents)
        return [(Cancel(held.id), seat, held.card.name) for seat, held in residents if Cancel(held.id) in legal]

    @property
    def top(self) -> Stuff:
        """The card that a Cancel would now be played on."""
        return (self.view.cancels or self.view.queue[:1])[-1].stuff

    @cached_property
    def since_choice(self) -> Sequence[Event]:
        """Events from the end of the latest judging on, so that nobody misses how a turn came out."""
        events = self.sight.events
        ends = (at for at in reversed(range(len(events))) if events[at].kind in ("won", "unanswered"))
        return events[next(ends, len(events)) :]

    def latest(self, *kinds: str) -> list[Event]:
        return [event for event in self.since_choice if event.kind in kinds]

    @property
    def recap(self) -> str:
        """Who won the last turn, and what befell this seat. A player with no card to play was not stopped for it."""
        won = [f"{self.names[event.facts['seat']]} won the last turn." for event in self.latest("won")]
        own = [event for event in self.latest("happened", "sat_out") if event.facts["seat"] == self.view.seat]
        return " ".join([*won, *map(self.tell, own)])

    def tell(self, event: Event) -> str:
        return story.tell(event, self.names)

    @cached_property
    def debrief(self) -> PartyDebrief:
        return from_sight(self.sight)
