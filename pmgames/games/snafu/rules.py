"""The party game's answers to the protocol."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import factorial

from pmgames.core.protocol import Action, Chance, Decide, Events, Over, Pending, Seat
from pmgames.display import count
from pmgames.errors import InputError
from pmgames.games.snafu import stuff, turn
from pmgames.games.snafu.board import lay_out
from pmgames.games.snafu.content import MOST_EXTRA, Content
from pmgames.games.snafu.dealer import Dealer, without
from pmgames.games.snafu.state import (
    Actions,
    Answer,
    AnswerCard,
    Cancel,
    Choose,
    Discard,
    FirstLead,
    Hand,
    Pass,
    Pile,
    Piles,
    Play,
    Played,
    PlayOn,
    Refresh,
    SeatView,
    State,
    StayOut,
    Stuff,
    View,
)


def start(content: Content, players: int, settings: Mapping[str, str]) -> State:
    pairs = settings["teams"] == "pairs"
    if pairs and players % 2:
        raise InputError(f"Pairs need 4 or 6 players, not {players}. Add a bot, or let everyone play alone.")
    _check_decks(content, players)
    decks = (content.queries, content.answers, content.stuff, content.plan, content.do)
    dealer = Dealer(
        State(
            content=content,
            board=lay_out(getattr(content.boards, settings["length"])),
            piles=Piles(*(Pile(tuple(range(len(deck)))) for deck in decks)),
            hands=(Hand(),) * players,
            markers=(0,) * (players // 2 if pairs else players),
        )
    )
    for seat in range(players):
        dealer.restock(seat)
        dealer.draw("stuff", seat, content.starting_stuff)
    return dealer.state


def _check_decks(content: Content, players: int) -> None:
    """There must be cards for the fullest hands that play can bring."""
    extra = MOST_EXTRA * any(card.effect == "extra" for card in content.stuff)
    answers = players * (content.hand_size + extra) + (players - 1) * max(query.draw for query in content.queries)
    for deck, has, needs in (
        ("Answer", len(content.answers), answers),
        ("Stuff Happens", len(content.stuff), players * content.starting_stuff),
    ):
        if has < needs:
            raise InputError(
                f"{players} players need {needs} {deck} cards, and “{content.title}” has {has}. "
                f"Add {needs - has} more{', or play with fewer people' * (players > 3)}."
            )


def pending(state: State) -> Pending:
    if state.draws:
        deck, seat = state.draws[0]
        stream = f"{deck}/{seat}" if deck in ("answers", "stuff") else deck
        return Chance(stream, dict.fromkeys(getattr(state.piles, deck).deck, 1))
    if state.stage == "shuffle":
        return Chance("shuffle", dict.fromkeys(range(factorial(len(state.given))), 1))
    if state.stage == "over":
        return Over(tuple(seat for seat in state.seats if not state.space(seat).to_go))
    return Decide(state.asked, f"{state.stage}/{state.window}")


def legal(state: State, seat: Seat) -> Sequence[Action]:
    match state.stage:
        case "first_lead":
            return [FirstLead(other) for other in state.seats]
        case "answer" if state.answer_of(seat):
            return [Discard(card) for card in state.hands[seat].answers]
        case "answer":
            return [*map(Answer, permutations(state.playable(seat), state.query_card.play)), Refresh()]
        case "judge":
            return [Choose(index) for index in range(len(state.given))]
        case "stuff":
            return [Pass(), *stuff.plays(state, seat)]
    return stuff.replies(state, seat)


def objection(state: State, seat: Seat, action: Action) -> str:
    if not isinstance(action, Answer) or state.stage != "answer":
        return ""
    if state.answer_of(seat):
        return "You have answered. Now discard a card."
    if not set(action.cards) <= set(state.hands[seat].answers):
        return "You can answer only with cards in your hand."
    if not set(action.cards) <= set(state.playable(seat)):
        return "This answer must come from your three oldest cards."
    return f"This query takes {count(state.query_card.play, 'card', 'different cards')}."


def apply(state: State, seat: Seat, action: Actions) -> tuple[State, Events]:
    dealer = Dealer(state)
    dealer.set(asked=without(state.asked, seat))
    match action:
        case FirstLead(lead):
            turn.begin(dealer, lead)
        case Answer(cards):
            turn.answer(dealer, seat, cards)
        case Discard(card):
            dealer.discard_answers(seat, (card,))
        case Refresh():
            turn.refresh(dealer, seat)
        case Choose(index):
            turn.choose(dealer, index)
        case PlayOn() | Cancel():
            stuff.seal(dealer, seat, action)
        case StayOut():
            dealer.set_hand(seat, staying_out=True)
    return _go_on(dealer)


def resolve(state: State, outcome: int) -> tuple[State, Events]:
    dealer = Dealer(state)
    if not state.draws:
        turn.shuffle(dealer, outcome)
        return _go_on(dealer)
    deck, seat = state.draws[0]
    pile = dealer.pile(deck)
    at = pile.deck.index(outcome)
    dealer.set(draws=state.draws[1:])
    dealer.set_pile(deck, Pile(pile.deck[:at] + pile.deck[at + 1 :], pile.discards))
    if deck == "queries":
        dealer.set(query=outcome)
    elif deck in ("plan", "do"):
        turn.review(dealer, seat, deck, outcome)
    else:
        dealer.set_hand(seat, **{deck: (*getattr(state.hands[seat], deck), outcome)})
    return _go_on(dealer)


def _go_on(dealer: Dealer) -> tuple[State, Events]:
    """Do whatever needs no decision and no luck."""
    while True:
        state = dealer.state
        if state.draws:
            deck = state.draws[0][0]
            pile = dealer.pile(deck)
            if pile.deck:
                break
            if pile.discards:
                dealer.set_pile(deck, Pile(pile.discards))
            else:  # every Stuff Happens card is in somebody's hand
                dealer.set(draws=state.draws[1:])
        elif state.asked or state.stage in ("shuffle", "over"):
            break
        else:
            AFTER[state.stage](dealer)
    return dealer.state, tuple(dealer.events)


def _next_card_or_turn(dealer: Dealer) -> None:
    state = dealer.state
    if state.queue:
        stuff.offer_cancel(dealer)
    else:
        turn.begin(dealer, (state.lead + 1) % len(state.seats))


AFTER = {
    "query": turn.read_query,
    "answer": turn.gather_answers,
    "move": stuff.bring_it_on,
    "stuff": stuff.reveal,
    "cancel": stuff.close_cancel_window,
    "happened": _next_card_or_turn,
}
"""What follows a stage, once nobody is waited for."""


def view(state: State, seat: Seat | None) -> View:
    content = state.content

    def texts(cards: Sequence[int]) -> tuple[str, ...]:
        return tuple(content.answers[card] for card in cards)

    def shown(card: int) -> Stuff:
        return Stuff(card, content.stuff[card])

    def played(play: Play) -> Played:
        return Played(play.by, shown(play.card), play.target, None if play.on is None else shown(play.on))

    own = Hand() if seat is None else state.hands[seat]
    return View(
        seat=seat,
        board=state.board,
        glossary=content.glossary,
        seats=tuple(
            SeatView(
                team=state.team(other),
                place=state.markers[state.marker(other)],
                wins=hand.wins,
                answer_cards=len(hand.answers),
                stuff_cards=len(hand.stuff),
                cancels=len(state.cancels_held(other)),
                residents=tuple(map(shown, hand.residents)),
            )
            for other, hand in enumerate(state.hands)
        ),
        stage=state.stage,
        turn=state.turn,
        lead=state.lead,
        query=None if state.query is None else state.query_card,
        answers=tuple(texts(given.cards) for given in state.given) if state.stage == "judge" else (),
        queue=tuple(map(played, state.queue)),
        cancels=tuple(map(played, state.cancels)),
        hand=tuple(AnswerCard(card, content.answers[card]) for card in own.answers),
        playable=() if seat is None else state.playable(seat),
        stuff=tuple(map(shown, own.stuff)),
        own_answer=texts(state.answer_of(seat)),
    )


def standings(view: View) -> list[dict[str, int | str]]:
    return [
        {
            "Milestones": view.board[0].to_go - view.space(seat).to_go,
            "Turns won": player.wins,
            "Space": view.space(seat).name,
        }
        for seat, player in enumerate(view.seats)
    ]
