"""Bots to fill seats. Neither knows what is funny, and both say so."""

from collections.abc import Sequence
from random import Random

from pmgames.core.protocol import Action, Seat
from pmgames.games.snafu.content import HARMFUL
from pmgames.games.snafu.state import Answer, Cancel, Choose, FirstLead, Pass, PlayOn, Refresh, View
from pmgames.games.snafu.wording import terms_in


def deadpan(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """Has no sense of humour: it answers and judges at random. It does know to play trouble on the leader."""
    if view.stage == "first_lead":
        return FirstLead(0)
    if view.stage == "stuff":
        return rng.choice([action for action in legal if _worth_playing(view, action)] or [Pass()])
    if view.stage == "cancel":
        return legal[-1] if _about_to_suffer(view) else Pass()
    return rng.choice(legal[:-1] if legal[-1] == Refresh() else legal)


def buzzword(view: View, legal: Sequence[Action], rng: Random) -> Action:
    """Has no sense of humour either, but is impressed by jargon: it plays and picks the most terms of the trade."""

    def jargon(*texts: str) -> tuple[int, float]:
        return len(terms_in(texts, view.glossary)), rng.random()

    if view.stage == "judge":
        return Choose(max(range(len(view.answers)), key=lambda index: jargon(*view.answers[index])))
    if view.query and isinstance(legal[0], Answer):
        cards = sorted((card for card in view.hand if card.id in view.playable), key=lambda card: jargon(card.text))
        return Answer(tuple(card.id for card in cards[-view.query.play :]))
    return deadpan(view, legal, rng)


def _ours(view: View, seat: Seat) -> bool:
    return view.seat in view.seats[seat].team


def _worth_playing(view: View, action: Action) -> bool:
    """Trouble goes to the leading rival, once it has left Kick Off. Everything else is kept for oneself."""
    if isinstance(action, Cancel):
        ours = (stuff for seat, player in enumerate(view.seats) if _ours(view, seat) for stuff in player.residents)
        return any(stuff.id == action.card and stuff.card.effect in HARMFUL for stuff in ours)
    if not isinstance(action, PlayOn):
        return False
    effect = next(stuff.card.effect for stuff in view.stuff if stuff.id == action.card)
    space = view.space(action.seat)
    if effect not in HARMFUL:
        return action.seat == view.seat and not (effect == "forward" and space.to_go == 1)
    rivals = [view.space(seat).to_go for seat in range(len(view.seats)) if not _ours(view, seat)]
    return not _ours(view, action.seat) and space.to_go == min(rivals) and space.zone != "Kick Off"


def _about_to_suffer(view: View) -> bool:
    """Whether, as the Cancels stand, harm would reach this team or help would be taken from it."""
    play = view.queue[0]
    harmful = play.on.card.effect not in HARMFUL if play.on else play.stuff.card.effect in HARMFUL
    stands = len(view.cancels) % 2 == 0
    return _ours(view, play.target) and harmful == stands
