"""Dealing a phase: evenly by company, and within that, evenly by sequence."""

from msgspec.structs import replace

from pmgames.core.protocol import Seat
from pmgames.games.float_game.content import ActivityCard
from pmgames.games.float_game.state import Activity, State


def next_cards(state: State) -> list[ActivityCard]:
    """One sequence is dealt out before the next is started, which is what spreads it over the table."""
    started = {activity.sequence for activity in state.activities}
    return [card for card in state.undealt if card.sequence in started] or list(state.undealt)


def next_seats(state: State, card: ActivityCard) -> list[Seat]:
    """The companies with the fewest cards, and among those, the fewest of this sequence."""
    hands = [state.held_by(seat) for seat in range(len(state.companies))]
    loads = [(len(hand), sum(held.sequence == card.sequence for held in hand)) for hand in hands]
    return [seat for seat, load in enumerate(loads) if load == min(loads)]


def give(state: State, card: ActivityCard, seat: Seat) -> State:
    checklist = [listed.name for listed in state.phase.activities]
    activities = sorted(
        (*state.activities, Activity(card.name, card.sequence, seat)),
        key=lambda activity: (activity.sequence, checklist.index(activity.name)),
    )
    undealt = tuple(other for other in state.undealt if other != card)
    return replace(state, activities=tuple(activities), undealt=undealt, in_hand=None)
