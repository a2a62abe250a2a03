"""Stuff Happens: one window to play in, then each card in turn, with its chance to be cancelled.

Choices in a window stay sealed until everyone asked has answered, so nobody gains by a quick thumb or a late one.
"""

from pmgames.core.protocol import Action, Seat
from pmgames.games.snafu.content import FEWEST_CARDS, HARMFUL, MOST_EXTRA, RESIDENT, StuffCard
from pmgames.games.snafu.dealer import Dealer, without
from pmgames.games.snafu.state import Cancel, Pass, Play, PlayOn, State, StayOut

MOST_CARDS_A_TURN = 2  # the second can only be a Cancel


def plays(state: State, seat: Seat) -> list[Action]:
    """What a seat could play in the first window: any card on anyone, or a Cancel on a resident card."""
    cancels = state.cancels_held(seat)
    cards = without(state.hands[seat].stuff, *cancels)
    residents = [card for hand in state.hands for card in hand.residents] if cancels else []
    return [*(PlayOn(card, target) for card in cards for target in state.seats), *map(Cancel, residents)]


def replies(state: State, seat: Seat) -> list[Action]:
    """What a seat may do about the card being read."""
    others_to_come = any(seat not in (play.by, play.target) for play in state.queue[1:])
    stay_out = [StayOut()] if others_to_come and not state.hands[seat].staying_out else []
    return [Pass(), *stay_out, Cancel(_top(state).card)]


def bring_it_on(dealer: Dealer) -> None:
    for seat in dealer.state.seats:
        dealer.restock(seat)
    dealer.set(stage="stuff")
    dealer.ask(seat for seat in dealer.state.seats if plays(dealer.state, seat))


def seal(dealer: Dealer, seat: Seat, action: PlayOn | Cancel) -> None:
    state = dealer.state
    if isinstance(action, PlayOn):
        play = Play(seat, action.card, action.seat)
    else:
        holders = (other for other in state.seats if action.card in state.hands[other].residents)
        target = next(holders) if state.stage == "stuff" else _top(state).by
        play = Play(seat, state.cancels_held(seat)[0], target, action.card)
    dealer.set(sealed=tuple(sorted((*state.sealed, play), key=lambda play: play.by)))


def reveal(dealer: Dealer) -> None:
    """Cards are read clockwise from the Team Lead's left, by who received them."""
    state = dealer.state

    def from_left(seat: Seat) -> int:
        return (seat - state.lead - 1) % len(state.seats)

    queue = sorted(state.sealed, key=lambda play: (from_left(play.target), from_left(play.by)))
    for play in queue:
        _lay_down(dealer, play)
    dealer.set(stage="happened", sealed=(), queue=tuple(queue))


def offer_cancel(dealer: Dealer) -> None:
    """Ask only those who could cancel the top card, and might want to: not the one who played it."""
    state = dealer.state
    first = state.queue[0]
    moot = first.on is not None and first.on not in state.hands[first.target].residents
    dealer.set(stage="cancel")
    dealer.ask(
        seat
        for seat, hand in enumerate(state.hands)
        if not moot
        and seat != _top(state).by
        and state.cancels_held(seat)
        and hand.played < MOST_CARDS_A_TURN
        and (seat in (first.by, first.target) or not hand.staying_out)
    )


def close_cancel_window(dealer: Dealer) -> None:
    """One Cancel is enough. Of several, the first clockwise from the top card's receiver is spent."""
    state = dealer.state
    if state.sealed:
        play = min(state.sealed, key=lambda play: (play.by - _top(state).target) % len(state.seats))
        _lay_down(dealer, play)
        dealer.set(sealed=(), cancels=(*state.cancels, play))
        offer_cancel(dealer)
        return
    play = state.queue[0]
    dealer.set(stage="happened", queue=state.queue[1:], cancels=())
    dealer.discard("stuff", (cancel.card for cancel in state.cancels))
    card = state.content.stuff[play.card]
    if len(state.cancels) % 2:
        _report(dealer, play, "cancelled")
    elif card.effect in HARMFUL and (shield := dealer.spend_resident(play.target, "shield")):
        _report(dealer, play, "shielded", shield)
    else:
        _carry_out(dealer, play, card)
    if play.card not in dealer.state.hands[play.target].residents:
        dealer.discard("stuff", [play.card])


def _carry_out(dealer: Dealer, play: Play, card: StuffCard) -> None:
    state, seat = dealer.state, play.target
    hand, space = state.hands[seat], state.space(seat)
    place = space.forward if card.effect == "forward" else space.back
    if card.effect in ("forward", "back") and (state.board[place] == space or not state.board[place].to_go):
        return _report(dealer, play, "nothing")
    if play.on is not None:
        if play.on not in hand.residents:
            return _report(dealer, play, "nothing")
        dealer.discard_residents(seat, (play.on,))
        return _report(dealer, play, "removed", state.content.stuff[play.on].name)
    _report(dealer, play, "done")
    if card.effect in RESIDENT:
        dealer.set_hand(seat, residents=(*hand.residents, play.card))
    match card.effect:
        case "forward" | "back":
            dealer.move(seat, place, "stuff")
        case "extra":
            dealer.draw("answers", seat, min(card.amount, state.content.hand_size + MOST_EXTRA - len(hand.answers)))
        case "new_hand":
            dealer.new_hand(seat)
        case "draw_stuff":
            dealer.draw("stuff", seat, card.amount)
        case "cut":
            dealer.discard_answers(seat, hand.answers[max(FEWEST_CARDS, len(hand.answers) - card.amount) :])
    return None


def _top(state: State) -> Play:
    return state.cancels[-1] if state.cancels else state.queue[0]


def _lay_down(dealer: Dealer, play: Play) -> None:
    hand, cards = dealer.state.hands[play.by], dealer.state.content.stuff
    dealer.set_hand(play.by, stuff=without(hand.stuff, play.card), played=hand.played + 1)
    card, on = cards[play.card], None if play.on is None else cards[play.on].name
    dealer.say("played", seat=play.by, target=play.target, card=card.name, text=card.text, effect=card.effect, on=on)


def _report(dealer: Dealer, play: Play, outcome: str, other: str = "") -> None:
    card = dealer.state.content.stuff[play.card]
    facts = {"card": card.name, "text": card.text, "effect": card.effect, "amount": card.amount}
    dealer.say("happened", seat=play.target, by=play.by, outcome=outcome, other=other, **facts)
