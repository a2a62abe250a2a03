"""A turn, from the query to the winner's move and Project Review."""

from itertools import permutations

from pmgames.core.protocol import Seat
from pmgames.games.snafu.dealer import Dealer, without
from pmgames.games.snafu.state import Deck, Given


def begin(dealer: Dealer, lead: Seat) -> None:
    dealer.set(stage="query", turn=dealer.state.turn + 1, lead=lead, query=None)
    for seat in dealer.state.seats:
        dealer.set_hand(seat, played=0, staying_out=False)
        dealer.restock(seat)  # a cut to the hand may have been cancelled
    dealer.draw("queries", lead)


def read_query(dealer: Dealer) -> None:
    state = dealer.state
    dealer.say("query", turn=state.turn, lead=state.lead, query=state.query_card.text)
    answering = []
    for seat in without(state.seats, state.lead):
        if card := dealer.spend_resident(seat, "sit_out"):
            dealer.say("sat_out", seat=seat, card=card)
        else:
            answering.append(seat)
            dealer.draw("answers", seat, state.query_card.draw)
    dealer.set(stage="answer")
    dealer.ask(answering)


def answer(dealer: Dealer, seat: Seat, cards: tuple[int, ...]) -> None:
    state = dealer.state
    dealer.set_hand(seat, answers=without(state.hands[seat].answers, *cards))
    dealer.spend_resident(seat, "old_cards")
    dealer.set(given=tuple(sorted((*state.given, Given(seat, cards)), key=lambda given: given.cards)))
    if state.query_card.discard:
        dealer.set(asked=tuple(sorted((*state.asked, seat))))


def refresh(dealer: Dealer, seat: Seat) -> None:
    dealer.say("refreshed", seat=seat)
    dealer.spend_resident(seat, "old_cards")
    dealer.new_hand(seat)


def gather_answers(dealer: Dealer) -> None:
    if dealer.state.given:
        dealer.set(stage="shuffle")
    else:
        dealer.say("unanswered", turn=dealer.state.turn)
        _clear_table(dealer)


def shuffle(dealer: Dealer, order: int) -> None:
    state = dealer.state
    given = list(permutations(state.given))[order]
    dealer.set(stage="judge", given=given)
    dealer.say("answers", answers=tuple(_texts(dealer, each) for each in given))
    dealer.ask([state.lead])


def choose(dealer: Dealer, index: int) -> None:
    """Only the winner is ever named."""
    state = dealer.state
    best = state.given[index]
    seat, query = best.seat, state.query_card.text
    dealer.say("won", turn=state.turn, seat=seat, lead=state.lead, query=query, answer=_texts(dealer, best))
    dealer.set_hand(seat, wins=state.hands[seat].wins + 1)
    dealer.discard_residents(seat, state.residents(seat, "cut"))
    _clear_table(dealer)
    if card := dealer.spend_resident(seat, "stall"):
        dealer.say("stalled", seat=seat, card=card)
    else:
        dealer.move(seat, state.space(seat).forward, "win")
        space = dealer.state.space(seat)
        if not space.to_go:
            dealer.set(stage="over")
            dealer.say("over", seats=state.team(seat), turn=state.turn)
            return
        if space.review:
            dealer.draw("plan" if space.zone == "Plan" else "do", seat)
    dealer.draw("stuff", seat)


def review(dealer: Dealer, seat: Seat, deck: Deck, number: int) -> None:
    """Follow a Plan or Do card. The space that it leads to holds no second review."""
    content, space = dealer.state.content, dealer.state.space(seat)
    card = content.plan[number] if deck == "plan" else content.do[number]
    dealer.say("review", seat=seat, zone=space.zone, text=card.text, effect=card.effect, turn=dealer.state.turn)
    dealer.discard(deck, [number])
    if card.effect == "draw_stuff":
        dealer.draw("stuff", seat)
    else:
        dealer.move(seat, {"forward": space.forward, "back": space.back, "check": space.down}[card.effect], "review")


def _clear_table(dealer: Dealer) -> None:
    state = dealer.state
    assert state.query is not None
    dealer.discard("queries", [state.query])
    dealer.discard("answers", (card for given in state.given for card in given.cards))
    dealer.set(stage="move", given=())


def _texts(dealer: Dealer, given: Given) -> tuple[str, ...]:
    return tuple(dealer.state.content.answers[card] for card in given.cards)
