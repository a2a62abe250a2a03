"""Secret in the party game: other hands, the decks, who gave which answer, and choices in an open window."""

from msgspec.structs import replace

from pmgames.games.snafu.state import Given, Pile, Play


def disguise(state, seat, rng):
    others = [other for other in state.seats if other != seat]
    theirs = [given for given in state.given if given.seat != seat]
    unread = [] if state.stage == "judge" else [card for given in theirs for card in given.cards]
    held = [card for other in others for card in state.hands[other].answers]
    answers, answer_pile = _swaps(state.piles.answers, held + unread, rng)

    # How many Cancels a player holds is public, so a Cancel is swapped only for a Cancel.
    stuff, cards = {}, state.content.stuff
    held = [card for other in others for card in state.hands[other].stuff]
    for cancels in (True, False):
        pool = [card for card in (*state.piles.stuff.deck, *held) if (cards[card].effect == "cancel") == cancels]
        stuff |= zip(pool, rng.sample(pool, len(pool)), strict=True)

    def swapped(cards, swaps):
        return tuple(swaps.get(card, card) for card in cards)

    authors = dict(zip(theirs, rng.sample([given.seat for given in theirs], len(theirs)), strict=True))
    return replace(
        state,
        hands=tuple(
            replace(hand, answers=swapped(hand.answers, answers), stuff=swapped(hand.stuff, stuff))
            for hand in state.hands
        ),
        given=tuple(Given(authors.get(given, seat), swapped(given.cards, answers)) for given in state.given),
        sealed=(*(play for play in state.sealed if play.by == seat), Play(others[0], 0, rng.choice(state.seats))),
        piles=replace(
            state.piles,
            answers=answer_pile,
            stuff=replace(state.piles.stuff, deck=tuple(sorted(swapped(state.piles.stuff.deck, stuff)))),
            queries=Pile(state.piles.queries.deck[::2], state.piles.queries.discards),
        ),
    )


def _swaps(pile, hidden, rng):
    """Deal the hidden cards again from themselves and the pile. Discards lie face down too."""
    pool = [*hidden, *pile.deck, *pile.discards]
    swaps = dict(zip(pool, rng.sample(pool, len(pool)), strict=True))
    return swaps, Pile(*(tuple(sorted(swaps[card] for card in part)) for part in (pile.deck, pile.discards)))
