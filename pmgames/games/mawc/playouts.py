"""Plays a position out to its end many times side by side, far faster than a `Match`.

What each move does is asked of the rules, once, and kept in a table.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from pmgames.core import chance
from pmgames.core.protocol import Bot
from pmgames.games.mawc import rules
from pmgames.games.mawc.content import AREAS, Card, Content, Wild
from pmgames.games.mawc.outlook import Outlook
from pmgames.games.mawc.state import KINDS, ON_SCHEDULE, Actions, Hire, State
from pmgames.games.mawc.weeks import Array, Numbers, end_of_week


class Moves(NamedTuple):
    """What moves do. `held` and `doubled` are as they leave them for the next card."""

    cost: Numbers
    points: Numbers
    weeks: Numbers
    held: Numbers
    doubled: Numbers


@dataclass
class Games:
    """The games still being played, with an entry for each in every array."""

    number: Numbers
    budget: Numbers
    efficiency: Numbers
    streak: Numbers
    kind: Numbers
    """Of the card on the table."""
    cards: Numbers
    """How many are in the deck."""
    wilds: Numbers

    def only(self, these: Array) -> "Games":
        return Games(*(array[these] for array in vars(self).values()))


class Decks:
    """The unseen cards of many games, dealt anew for each trial. Game n has trial n % trials.

    The piles of all kinds lie end to end, each shuffled. Every card has a random wait, and the one in the deck that
    is due soonest is drawn. As the waits are exponential, a card added later is as likely to be next as any other,
    and it leaves the others in their order. So games that chose differently still meet nearly the same cards.
    """

    def __init__(self, piles: Sequence[Sequence[int]], decks: Array, trials: int, seed: str) -> None:
        """`decks` says, by [game, kind], how many cards from the top of each pile are in the deck."""
        random = np.random.default_rng(chance.number(0, seed, 0)).random
        self._sizes = np.array([len(pile) for pile in piles])
        self._tops = self._sizes.cumsum() - self._sizes
        kinds = np.repeat(np.arange(len(piles)), self._sizes)
        shuffled = np.argsort(kinds + random((trials, len(kinds))), axis=1)
        self._cards = np.array([card for pile in piles for card in pile], int)[shuffled]
        self._waits = -np.log1p(-random((trials, len(kinds))))
        self._spare_picks = random((trials, len(kinds) + 1))

        self._trial, self._taken, self._now = np.arange(len(decks)) % trials, decks.copy(), np.zeros(len(decks))
        in_deck = np.arange(len(kinds)) < (self._tops + decks)[:, kinds]
        self._due = np.where(in_deck, self._waits[self._trial], np.inf)

    def draw(self, games: Array) -> Array:
        places = self._due[games].argmin(axis=1)
        self._now[games] = self._due[games, places]
        self._due[games, places] = np.inf
        drawn: Array = self._cards[self._trial[games], places]
        return drawn

    def add(self, games: Array, areas: Array) -> Array:
        """Give each game a card of its area; failing that, any that is spare. Return which games found one."""
        spare = (self._sizes - self._taken[games])[:, : len(AREAS)]
        total = spare.sum(axis=1)
        ticket = self._spare_picks[self._trial[games], total] * total
        other = (ticket[:, None] < spare.cumsum(axis=1)).argmax(axis=1)
        found: Array = total > 0
        games, areas = games[found], np.where(spare[np.arange(len(games)), areas], areas, other)[found]
        places = self._tops[areas] + self._taken[games, areas]
        self._taken[games, areas] += 1
        self._due[games, places] = self._now[games] + self._waits[self._trial[games], places]
        return found


class Playouts:
    """With a `habit`, that bot plays, and it must look at nothing but the card. Otherwise the analyst does."""

    def __init__(self, content: Content, habit: Bot | None = None) -> None:
        self.content, self._habit = content, habit
        piles: list[Sequence[Card | Wild]] = [area.cards for area in content.areas]
        piles += [[content.on_schedule], [content.double_shift]]
        cards = [(kind, card) for kind, pile in enumerate(piles) for card in pile]
        self._numbers = {(kind, card.name): number for number, (kind, card) in enumerate(cards)}
        self._kinds = np.array([kind for kind, _ in cards])

        hired = replace(rules.start(content), team=rules.TEAMS[0])
        self._facing = [replace(hired, kind=kind, card=card) for kind, card in cards]
        shape = len(cards), content.on_schedule.copies + 1, 2
        self._answers = {at: self._answers_to(*at) for at in np.ndindex(shape)}
        # By [field of Moves, answer, card, held, doubled]. A card with fewer answers than others repeats them.
        most = max(map(len, self._answers.values()))
        table = [(list(answers.values()) * most)[:most] for answers in self._answers.values()]
        self._moves: Array = np.array(table).T.reshape(len(Moves._fields), most, *shape)

    def _answers_to(self, card: int, held: int, doubled: int) -> dict[Any, Moves]:
        """In the order that settles a tie: keep On Schedule, then gain most, then pay least."""
        state = replace(self._facing[card], held=held, doubled=bool(doubled))
        legal = rules.legal(state)
        does = {move: _does(state, move) for move in ([self._habit(state, legal, Random(0))] if self._habit else legal)}
        return dict(sorted(does.items(), key=lambda item: (-(m := item[1]).held, -m.points, m.cost, m.weeks)))

    @cached_property
    def _outlook(self) -> Outlook:
        risks = [(state, state.card.copies) for state in self._facing if isinstance(state.card, Card)]
        pile = [tuple(map(state.effect, rules.legal(state))) for state, copies in risks for _ in range(copies)]
        return Outlook(self.content, pile)

    def choice(self, state: State) -> Actions:
        """The analyst's answer to the card on the table."""
        assert state.card and state.kind is not None
        answers = self._answers[self._numbers[state.kind, state.card.name], state.held, state.doubled]
        now, left = _alone(state), self.content.last_week - state.week
        best: Actions = max(answers, key=lambda answer: self._prospects(now, answers[answer], left))
        return best

    def _prospects(self, games: Games, moves: Moves, left: int) -> Numbers:
        """How good the analyst thinks these moves, with `left` weeks to go."""
        end = end_of_week(self.content, games.budget, games.efficiency, games.streak, moves.cost, moves.points)
        return self._outlook.chance(end, moves.held, left, games.cards + moves.weeks, games.wilds)

    def wins(self, state: State, actions: Sequence[Actions], trials: int, seed: str) -> Array:
        """By [action, trial], whether the game is won after that action. All actions meet the same deals."""
        starts = [rules.apply(state, 0, action)[0] if isinstance(action, Hire) else state for action in actions]
        won = np.zeros(len(starts) * trials, bool)
        games = Games(*np.repeat([astuple(_alone(start)) for start in starts], trials, axis=0).T)
        games.number = np.arange(len(won))
        decks = Decks(self._piles(state), np.repeat([start.deck for start in starts], trials, axis=0), trials, seed)

        left = self.content.last_week - state.week
        if state.team:
            moves = Moves(*np.repeat([_does(state, action) for action in actions], trials, axis=0).T)
        else:  # hiring takes no week
            left -= 1
            moves = self._draw_and_answer(games, decks, 0, 0, left)
        while True:
            end = end_of_week(self.content, games.budget, games.efficiency, games.streak, moves.cost, moves.points)
            games.budget, games.efficiency, games.streak = end.budget, end.efficiency, end.streak
            for added in range(moves.weeks.max()):
                adding = moves.weeks > added
                games.cards[adding] += decks.add(games.number[adding], games.kind[adding])
            winning = ~end.lost & (end.delivered | (games.cards == 0))
            won[games.number[winning]] = True
            playing = ~(winning | end.lost)
            if not left or not playing.any():
                return won.reshape(len(starts), trials)
            games, left = games.only(playing), left - 1
            moves = self._draw_and_answer(games, decks, moves.held[playing], moves.doubled[playing], left)

    def _piles(self, state: State) -> list[list[int]]:
        """For each kind, the numbers of the cards that can be dealt."""
        unseen = [*state.unseen, [self.content.on_schedule.copies], [self.content.double_shift.copies]]
        return [np.repeat(np.flatnonzero(self._kinds == kind), unseen[kind]).tolist() for kind in range(len(KINDS))]

    def _draw_and_answer(self, games: Games, decks: Decks, held: Numbers, doubled: Numbers, left: int) -> Moves:
        card = decks.draw(games.number)
        games.kind = self._kinds[card]
        games.cards, games.wilds = games.cards - 1, games.wilds - (games.kind >= ON_SCHEDULE)
        answers = self._moves[:, :, card, held, doubled]
        best = 0 if self._habit else self._prospects(games, Moves(*answers), left).argmax(axis=0)
        return Moves(*answers[:, best, np.arange(len(card))])


def _alone(state: State) -> Games:
    wilds = sum(state.deck[ON_SCHEDULE:])
    return Games(0, state.budget, state.efficiency, state.streak, state.kind or 0, state.cards_left, wilds)


def _does(state: State, move: Any) -> Moves:
    return Moves(*state.effect(move), state.held_after(move), int(state.doubled_after(move)))
