"""The party game's events and cards in plain words."""

from collections.abc import Sequence

from pmgames.core.protocol import Event
from pmgames.display import count, listed
from pmgames.games.snafu.content import MOST_EXTRA, REVIEW, Query
from pmgames.games.snafu.wording import filled

REVIEW_ORDERS = {
    "forward": "Go forward one space.",
    "back": "Go back one space.",
    "check": "Go to Check.",
    "draw_stuff": "Draw a Stuff Happens card.",
}


def query_orders(query: Query) -> str:
    """'Draw 3, Play 2, Discard 1'."""
    steps = {"Draw": query.draw, "Play": query.play, "Discard": query.discard}
    return ", ".join(f"{step} {cards}" for step, cards in steps.items() if cards)


def stuff_orders(effect: str, amount: int = 0) -> str:
    """What a Stuff Happens card tells its receiver to do."""
    return {
        "cancel": "Cancel a card as it is read, or a resident card.",
        "forward": "Go forward one space, but not onto Success!",
        "back": "Go back one space.",
        "extra": f"Draw {count(amount, 'extra Answer card')} (up to {MOST_EXTRA} over a full hand).",
        "new_hand": "Swap all your Answer cards for new ones.",
        "draw_stuff": f"Draw {count(amount, 'Stuff Happens card')}.",
        "cut": f"Hold {count(amount, 'Answer card')} fewer until you win a turn.",
        "old_cards": "Your next answer must come from your three oldest cards.",
        "sit_out": "Miss your next chance to answer.",
        "stall": "Your next win does not move you.",
        "shield": "The next harmful card played on you does nothing.",
    }[effect]


def tell(event: Event, names: Sequence[str]) -> str:
    facts = event.facts
    who, card = names[facts.get("seat", 0)], facts.get("card")
    team = listed(names[seat] for seat in facts.get("seats", ()))
    s = "s" * (len(facts.get("seats", ())) == 1)
    match event.kind:
        case "query":
            return f"Turn {facts['turn']}: {names[facts['lead']]} is Team Lead."
        case "sat_out":
            return f"{who} misses this answer, thanks to {card}."
        case "refreshed":
            return f"{who} gives up this answer for a new hand."
        case "unanswered":
            return "Nobody answers, so nobody wins the turn."
        case "won":
            return f"{names[facts['lead']]} chooses {who}’s answer: {filled(facts['query'], facts['answer'])}"
        case "stalled":
            return f"{who} stays put, thanks to {card}."
        case "moved" if facts["space"] != "Success!":
            return f"{team} move{s} to {'a ' * (facts['space'] == REVIEW)}{facts['space']}."
        case "review":
            return f"{who}’s {facts['zone']} review: {facts['text']} {REVIEW_ORDERS[facts['effect']]}"
        case "played" if facts["on"]:
            return f"{who} plays {card} to cancel {facts['on']}."
        case "played":
            return (
                f"{who} plays {card} on {'themselves' if facts['target'] == facts['seat'] else names[facts['target']]}."
            )
        case "happened":
            return {
                "done": f"{who} gets {card}: {stuff_orders(facts['effect'], facts['amount'])}",
                "cancelled": f"{card} is cancelled.",
                "shielded": f"{facts['other']} saves {who} from {card}.",
                "removed": f"{who}’s resident card, {facts['other']}, is cancelled.",
                "nothing": f"{card} can do nothing to {who}, and is discarded.",
            }[facts["outcome"]]
        case "over":
            return f"{team} reach{'es' * len(s)} Success! in turn {facts['turn']}."
    return ""
