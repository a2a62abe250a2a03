"""The small steps that every rule is made of: draw, discard, move a marker, say what happened."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from pmgames.core.protocol import Event, Seat
from pmgames.games.snafu.state import Deck, Pile, State

Item = TypeVar("Item")


def without(items: Iterable[Item], *gone: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item not in gone)


class Dealer:
    """Carries the state through one move, and gathers its events. No state is ever changed, only replaced."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def set_hand(self, seat: Seat, **changes: Any) -> None:
        hands = self.state.hands
        self.set(hands=(*hands[:seat], replace(hands[seat], **changes), *hands[seat + 1 :]))

    def say(self, kind: str, **facts: Any) -> None:
        """Everything said is said to the whole table."""
        self.events.append(Event(kind, facts))

    def ask(self, seats: Iterable[Seat]) -> None:
        self.set(asked=tuple(seats), window=self.state.window + 1)

    def pile(self, deck: Deck) -> Pile:
        pile: Pile = getattr(self.state.piles, deck)
        return pile

    def set_pile(self, deck: Deck, pile: Pile) -> None:
        self.set(piles=replace(self.state.piles, **{deck: pile}))

    def draw(self, deck: Deck, seat: Seat, cards: int = 1) -> None:
        """Chance deals them before play goes on."""
        self.set(draws=self.state.draws + ((deck, seat),) * cards)

    def discard(self, deck: Deck, cards: Iterable[int]) -> None:
        pile = self.pile(deck)
        self.set_pile(deck, Pile(pile.deck, tuple(sorted((*pile.discards, *cards)))))

    def discard_answers(self, seat: Seat, cards: tuple[int, ...]) -> None:
        self.set_hand(seat, answers=without(self.state.hands[seat].answers, *cards))
        self.discard("answers", cards)

    def discard_residents(self, seat: Seat, cards: tuple[int, ...]) -> None:
        if cards:
            self.set_hand(seat, residents=without(self.state.hands[seat].residents, *cards))
            self.discard("stuff", cards)

    def spend_resident(self, seat: Seat, effect: str) -> str | None:
        """Discard a seat's oldest resident card with this effect, if there is one, and give its name."""
        cards = self.state.residents(seat, effect)[:1]
        self.discard_residents(seat, cards)
        return self.state.content.stuff[cards[0]].name if cards else None

    def restock(self, seat: Seat) -> None:
        """Fill a hand to its usual size. One with extra cards gets none until those are gone."""
        self.draw("answers", seat, self.state.usual_hand(seat) - len(self.state.hands[seat].answers))

    def new_hand(self, seat: Seat) -> None:
        self.discard_answers(seat, self.state.hands[seat].answers)
        self.restock(seat)

    def move(self, seat: Seat, place: int, why: str) -> None:
        state = self.state
        markers = list(state.markers)
        markers[state.marker(seat)] = place
        self.set(markers=tuple(markers))
        space = state.board[place]
        self.say("moved", seats=state.team(seat), place=place, space=space.name, why=why, turn=state.turn)
