"""Plays a position out to its end many times, far faster than a `Match`.

A move's effect comes from the rules. Only the passing of a week is written again here, and tests hold the two together.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pmgames.core.protocol import Action, Bot
from pmgames.games.mawc import rules
from pmgames.games.mawc.content import AREAS, FULL, Card, Content, Wild
from pmgames.games.mawc.rough import SURE, RoughGame
from pmgames.games.mawc.state import DOUBLE_SHIFT, ON_SCHEDULE, Actions, Choose, Hire, Ignore, State

Move = tuple[int, int, int, int, bool, Actions]
"""Cost, efficiency and weeks; On Schedule cards held afterwards; whether the next card is doubled; the action."""


class Deal(NamedTuple):
    """One way that the unseen cards may lie: numbered cards, each with the place it would take in the deck."""

    piles: list[list[int]]
    places: list[float]


class Playouts:
    """With a `habit`, that bot plays, and it must look at nothing but the card. Otherwise the analyst does."""

    def __init__(self, content: Content, habit: Bot | None = None) -> None:
        self.content, self._habit = content, habit
        self._kinds: list[int] = []
        self._moves: list[list[tuple[Move, ...]]] = []  # by card, then by 2 * held + doubled
        self._copies: list[list[range]] = []  # by kind, then by card: the numbers of its copies
        piles: list[Sequence[Card | Wild]] = [area.cards for area in content.areas]
        for kind, cards in enumerate([*piles, [content.on_schedule], [content.double_shift]]):
            self._copies.append([])
            for card in cards:
                self._copies[kind].append(range(len(self._kinds), len(self._kinds) + card.copies))
                self._kinds += [kind] * card.copies
                self._moves += [[self._moves_at(state) for state in self._facing(kind, card)]] * card.copies

    def _facing(self, kind: int, card: Card | Wild) -> list[State]:
        state = replace(rules.start(self.content), team=rules.TEAMS[0], kind=kind, card=card)
        hands = range(self.content.on_schedule.copies + 1)
        return [replace(state, held=held, doubled=doubled) for held in hands for doubled in (False, True)]

    def _moves_at(self, state: State) -> tuple[Move, ...]:
        """In the order that settles a tie: keep On Schedule, then gain most, then pay least."""
        legal = rules.legal(state)
        moves = (_move(state, action) for action in ([self._habit(state, legal, Random(0))] if self._habit else legal))
        return tuple(sorted(moves, key=lambda move: (-move[3], -move[1], move[0], move[2])))

    @cached_property
    def _rough(self) -> RoughGame:
        states = [
            self._facing(0, card)[0] for area in self.content.areas for card in area.cards for _ in range(card.copies)
        ]
        return RoughGame(self.content, [tuple(map(state.effect, rules.legal(state))) for state in states])

    def choice(self, state: State) -> Actions:
        """The analyst's answer to the card on the table."""
        deck, left = state.deck, self.content.last_week - state.week
        wilds = deck[ON_SCHEDULE] + deck[DOUBLE_SHIFT]
        position = state.budget, state.efficiency, state.streak, left, state.cards_left, wilds
        return self._pick(self._moves_at(state), *position)[-1]

    def _pick(
        self, moves: Sequence[Move], budget: int, level: int, streak: int, left: int, cards: int, wilds: int
    ) -> Move:
        """`left` is weeks, and `wilds` is how many of the deck's `cards` are wild."""
        rough, content = self._rough, self.content
        best, most = moves[0], -2
        for move in moves:
            cost, points, weeks, held, _, _ = move
            money, reached, deck = budget - cost, level + points, cards + weeks
            if money <= 0 or (reached < content.lose_below and content.lose_below):
                chance = -1
            elif not deck or (reached >= FULL and streak + 1 == content.weeks_to_win):
                chance = SURE + 1
            else:
                row = rough.row[FULL] + streak + 1 if reached >= FULL else rough.row[reached if reached > 0 else 0]
                poorer = rough.richest - money
                if poorer > 0:
                    row += poorer // rough.dollars * rough.rows
                tables = rough.chances[held > 0]
                # Wild cards cost nothing, so a deck that can be finished is that much shorter.
                chance = (tables[left][-1] if deck > left else tables[left - wilds][deck - wilds])[row]
            if chance > most:
                best, most = move, chance
        return best

    def wins(self, state: State, actions: Iterable[Actions], trials: int, seed: str) -> list[list[bool]]:
        """For each action, whether the game is won after it in each trial. All actions meet the same deals."""
        random = Random(seed).random
        unseen = [
            [number for numbers, left in zip(copies, counts, strict=True) for number in numbers[:left]]
            for copies, counts in zip(self._copies, state.unseen, strict=False)
        ]
        starts = [self._start(state, action) for action in actions]
        results: list[list[bool]] = [[] for _ in starts]
        for _ in range(trials):
            deal = Deal([sorted(pile, key=lambda _: random()) for pile in unseen], [random() for _ in self._kinds])
            for start, wins in zip(starts, results, strict=True):
                wins.append(self._play(*start, deal))
        return results

    def _start(self, state: State, action: Actions) -> tuple[State, Move | None, list[int]]:
        hired = rules.apply(state, 0, action)[0] if isinstance(action, Hire) else None
        deck = (hired or state).deck
        wilds = [number for kind in (ON_SCHEDULE, DOUBLE_SHIFT) for number in self._copies[kind][0][: deck[kind]]]
        return (hired, None, wilds) if hired else (state, _move(state, action), wilds)

    def _play(self, state: State, move: Move | None, wild_cards: list[int], deal: Deal) -> bool:
        content, kinds, all_moves, (piles, places) = self.content, self._kinds, self._moves, deal
        lose_below, weeks_to_win, left = content.lose_below, content.weeks_to_win, content.last_week - state.week
        budget, level, streak, kind = state.budget, state.efficiency, state.streak, state.kind or 0
        taken = list(state.deck)
        deck = wild_cards + piles[0][: taken[0]] + piles[1][: taken[1]] + piles[2][: taken[2]] + piles[3][: taken[3]]
        deck.sort(key=places.__getitem__)
        wilds, hand = len(wild_cards), 0
        while True:
            if move:
                cost, points, weeks, held, doubled, _ = move
                budget -= cost
                level += points
                if level >= FULL:
                    level, streak = FULL, streak + 1
                else:
                    level, streak = level if level > 0 else 0, 0
                if budget <= 0 or level < lose_below:
                    return False
                if streak == weeks_to_win:
                    return True
                while weeks:
                    weeks -= 1
                    area = kind if taken[kind] < len(piles[kind]) else _other_pile(deal, taken)
                    if area is not None:
                        card = piles[area][taken[area]]
                        taken[area] += 1
                        deck.insert(int(places[card] * (len(deck) + 1)), card)
                if not deck or not left:
                    return not deck
                hand = 2 * held + doubled
            card = deck.pop()
            left -= 1
            kind = kinds[card]
            if kind >= ON_SCHEDULE:
                wilds -= 1
            moves = all_moves[card][hand]
            move = self._pick(moves, budget, level, streak, left, len(deck), wilds) if len(moves) > 1 else moves[0]


def _move(state: State, action: Action) -> Move:
    assert isinstance(action, Choose | Ignore)
    return (*state.effect(action), state.held_after(action), state.doubled_after(action), action)


def _other_pile(deal: Deal, taken: list[int]) -> int | None:
    """The area of a card taken at random from all that are in no deck yet."""
    spare = [area for area in range(len(AREAS)) for _ in deal.piles[area][taken[area] :]]
    # The low digits of a place are as good as a fresh random number, and are the same for every action.
    return spare[int(deal.places[len(spare)] * 2**24 % 1 * len(spare))] if spare else None


@lru_cache(maxsize=6)
def playouts(content: Content, habit: Bot | None = None) -> Playouts:
    return Playouts(content, habit)
