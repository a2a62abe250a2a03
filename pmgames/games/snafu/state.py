"""The party game's moves, its state, and what a seat may see of it. A card is known by its place in its deck."""

from typing import Literal

from msgspec import Struct

from pmgames.core.protocol import Action, Seat
from pmgames.games.snafu.board import Board, Space
from pmgames.games.snafu.content import FEWEST_CARDS, Content, Query, StuffCard, Term

Deck = Literal["queries", "answers", "stuff", "plan", "do"]
Stage = Literal["first_lead", "query", "answer", "shuffle", "judge", "move", "stuff", "cancel", "happened", "over"]


class FirstLead(Action, frozen=True, tag="first_lead"):
    """Seat one passes on the table's choice."""

    seat: Seat


class Answer(Action, frozen=True, tag="answer"):
    cards: tuple[int, ...]


class Discard(Action, frozen=True, tag="discard"):
    card: int


class Refresh(Action, frozen=True, tag="refresh"):
    pass


class Choose(Action, frozen=True, tag="choose"):
    answer: int
    """Its place among the shuffled answers."""


class PlayOn(Action, frozen=True, tag="play_on"):
    card: int
    seat: Seat


class Cancel(Action, frozen=True, tag="cancel"):
    """Play a Cancel on a resident card, or on the card that is being read."""

    card: int


class Pass(Action, frozen=True, tag="pass"):
    pass


class StayOut(Action, frozen=True, tag="stay_out"):
    """Pass, and be asked again this turn only about cards that one played or received."""


Actions = FirstLead | Answer | Discard | Refresh | Choose | PlayOn | Cancel | Pass | StayOut


class Pile(Struct, frozen=True):
    """Both parts are kept sorted: a deck has no order."""

    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()


class Piles(Struct, frozen=True):
    queries: Pile
    answers: Pile
    stuff: Pile
    plan: Pile
    do: Pile


class Hand(Struct, frozen=True):
    """All that one player has. `answers` are oldest first."""

    answers: tuple[int, ...] = ()
    stuff: tuple[int, ...] = ()
    residents: tuple[int, ...] = ()
    wins: int = 0
    played: int = 0
    """Stuff Happens cards this turn."""
    staying_out: bool = False


class Given(Struct, frozen=True):
    seat: Seat
    cards: tuple[int, ...]


class Play(Struct, frozen=True):
    """A Stuff Happens card on its way. A Cancel also has the card that it is played `on`."""

    by: Seat
    card: int
    target: Seat
    on: int | None = None


class State(Struct, frozen=True, kw_only=True):
    content: Content
    board: Board
    piles: Piles
    hands: tuple[Hand, ...]
    markers: tuple[int, ...]
    """A place on the board for each player, or for each pair."""
    stage: Stage = "first_lead"
    turn: int = 0
    lead: Seat = 0
    window: int = 0
    asked: tuple[Seat, ...] = (0,)
    draws: tuple[tuple[Deck, Seat], ...] = ()
    """Cards still to be drawn before play goes on."""
    query: int | None = None
    given: tuple[Given, ...] = ()
    sealed: tuple[Play, ...] = ()
    """Cards chosen in the open window. They stay in hand, unseen, until it closes."""
    queue: tuple[Play, ...] = ()
    """Cards played and not yet settled. The first is being read."""
    cancels: tuple[Play, ...] = ()
    """The Cancel played on the card being read, the Cancel played on that, and so on."""

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    @property
    def query_card(self) -> Query:
        assert self.query is not None
        return self.content.queries[self.query]

    def marker(self, seat: Seat) -> int:
        """Partners sit opposite, half the table apart, and share one."""
        return seat % len(self.markers)

    def team(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(self.seats[self.marker(seat) :: len(self.markers)])

    def space(self, seat: Seat) -> Space:
        return self.board[self.markers[self.marker(seat)]]

    def residents(self, seat: Seat, effect: str) -> tuple[int, ...]:
        return tuple(card for card in self.hands[seat].residents if self.content.stuff[card].effect == effect)

    def cancels_held(self, seat: Seat) -> tuple[int, ...]:
        return tuple(card for card in self.hands[seat].stuff if self.content.stuff[card].effect == "cancel")

    def usual_hand(self, seat: Seat) -> int:
        cut = sum(self.content.stuff[card].amount for card in self.residents(seat, "cut"))
        return max(FEWEST_CARDS, self.content.hand_size - cut)

    def playable(self, seat: Seat) -> tuple[int, ...]:
        """The Answer cards that a seat may answer with."""
        cards = self.hands[seat].answers
        return cards[:FEWEST_CARDS] if self.residents(seat, "old_cards") else cards

    def answer_of(self, seat: Seat | None) -> tuple[int, ...]:
        return next((given.cards for given in self.given if given.seat == seat), ())


class AnswerCard(Struct, frozen=True):
    id: int
    text: str


class Stuff(Struct, frozen=True):
    id: int
    card: StuffCard


class Played(Struct, frozen=True):
    by: Seat
    stuff: Stuff
    target: Seat
    on: Stuff | None


class SeatView(Struct, frozen=True):
    """What anyone can see of a player."""

    team: tuple[Seat, ...]
    place: int
    wins: int
    answer_cards: int
    stuff_cards: int
    cancels: int
    """Cancels lie face up. Only those who hold one are asked to play one, so they could not stay secret."""
    residents: tuple[Stuff, ...]


class View(Struct, frozen=True, kw_only=True):
    seat: Seat | None
    board: Board
    glossary: tuple[Term, ...]
    seats: tuple[SeatView, ...]
    stage: Stage
    turn: int
    lead: Seat
    query: Query | None
    answers: tuple[tuple[str, ...], ...]
    """Shuffled, while the Team Lead chooses."""
    queue: tuple[Played, ...]
    cancels: tuple[Played, ...]
    hand: tuple[AnswerCard, ...]
    playable: tuple[int, ...]
    stuff: tuple[Stuff, ...]
    own_answer: tuple[str, ...]

    def space(self, seat: Seat) -> Space:
        return self.board[self.seats[seat].place]
