"""How good a position looks to the analyst: its chance of winning a simpler MAWC, worked back from the last week.

The simpler game has one pile for all areas, puts each card back, and has no wild card left in its deck. It counts
money and efficiency in coarse steps.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil, gcd

import numpy as np

from pmgames.games.mawc.content import FULL, MOST_WEEKS, Content
from pmgames.games.mawc.state import Effect
from pmgames.games.mawc.weeks import Array, Numbers, WeekEnd, clip, end_of_week, where

# Chances and weights are whole numbers, so that moves tie in the same places on every machine.
SURE = 32_767  # a chance of 1
WON = np.int32(SURE + 1)
WHOLE_PILE = 65_536  # what the cards' weights add up to
STEP = 5  # points of efficiency
MOST_ADDED = 2 * MOST_WEEKS  # by a card and its option together

# These keep the work about the same for any content.
MOST_SHEETS = 210
MOST_EFFECTS = 28
MOST_AMOUNTS = 112

Choice = tuple[Effect, ...]
"""A card, as the effects to choose between."""


class Outlook:
    """A sheet of chances for each number of weeks and of cards left.

    A sheet has a cell for each amount of money and level of efficiency, where each week at 100% is a level of its
    own. Two more cells at the end stand for a project delivered and one lost.
    """

    def __init__(self, content: Content, pile: Sequence[Choice]) -> None:
        self.content = content
        cards = _typical([tuple(sorted(card)) for card in pile])
        self._richest = content.starting_budget - content.cheapest_team
        coin = gcd(*(effect.cost for card in cards for effect in card)) or 1
        self._dollars = coin * ceil(self._richest / coin / MOST_AMOUNTS)

        lowest = content.lose_below
        levels = [(level, 0) for level in range(lowest, FULL, STEP)]
        levels += [(FULL, streak) for streak in range(content.weeks_to_win)]
        budgets = np.arange(self._richest, 0, -self._dollars)
        self._levels, self._cells = len(levels), len(levels) * len(budgets)
        self._positions = np.repeat(budgets, len(levels)), *np.tile(levels, (len(budgets), 1)).T
        self._sheet_for, self._chances = self._solve(cards)

    def chance(self, end: WeekEnd, held: Numbers, weeks_left: int, cards: Numbers, wilds: Numbers) -> Numbers:
        """Up to `SURE`; but `WON` for a game already won, and -1 for one lost. `wilds` are among the `cards`."""
        # Wild cards cost nothing, so a deck that can be finished is that much shorter.
        free = where(cards <= weeks_left, wilds, 0)
        sheet = self._sheet_for[weeks_left - free, clip(cards, 0, weeks_left + 1) - free]
        chances = self._chances[sheet, self._cell(end), clip(held, 0, 1)]
        return where(end.lost, -1, where(end.delivered | (cards == 0), WON, chances))

    def _cell(self, end: WeekEnd) -> Numbers:
        amount = clip(self._richest - end.budget, 0, self._richest) // self._dollars
        level = end.efficiency // STEP - self.content.lose_below // STEP + end.streak
        return where(end.lost, self._cells + 1, where(end.delivered, self._cells, amount * self._levels + level))

    def _leads_to(self, cost: int, points: int) -> Numbers:
        """For each cell, the one that an effect leads to. However small a change of efficiency, it counts as a step."""
        steps = round(points / STEP) or (points > 0) - (points < 0)
        paid = self._dollars * round(max(cost, 0) / self._dollars)
        budget, efficiency, streak = self._positions
        return self._cell(end_of_week(self.content, budget, efficiency, streak, paid, STEP * steps))

    def _solve(self, cards: dict[Choice, int]) -> tuple[Array, Array]:
        """Which sheet serves for [weeks left, cards left], and the chances by [sheet, cell, On Schedule held]."""
        last, boost = self.content.last_week, self.content.boost
        ample = MOST_SHEETS // last  # more weeks to spare than this count as this many
        chances = np.zeros((2 + last * (ample + 2), self._cells + 2, 2), np.uint16)
        chances[:, self._cells] = chances[0, : self._cells] = SURE
        # With no week left, only an empty deck wins: that is sheet 0, and sheet 1 is any other deck.
        sheet_for = np.ones((last + 1, last + 2 + MOST_ADDED), int)
        sheet_for[0, 0], sheets = 0, 2

        effects = {effect for card in cards for effect in card}
        plain = {effect: self._leads_to(effect.cost, effect.efficiency) for effect in effects}
        boosted = {effect: self._leads_to(effect.cost, effect.efficiency + boost) for effect in effects}
        ignored = self._leads_to(0, 0)

        for left in range(1, last + 1):
            decks = np.arange(max(1, left - ample), left + 2)  # one card too many stands for any more
            # For each number of weeks added, the chances a week later by [cell, deck].
            later = [chances[sheet_for[left - 1, decks - 1 + added]].T.copy() for added in range(MOST_ADDED + 1)]
            spent, kept = zip(*later, strict=True)
            ignoring = spent[0].take(ignored, axis=0)
            without, holding = np.zeros((2, self._cells, len(decks)), np.uint32)
            for card, weight in cards.items():
                answers = [spent[effect.weeks].take(plain[effect], axis=0) for effect in card]
                keeping = [kept[effect.weeks].take(plain[effect], axis=0) for effect in card]
                boosting = [spent[effect.weeks].take(boosted[effect], axis=0) for effect in card]
                without += np.uint32(weight) * np.max(answers, axis=0)
                holding += np.uint32(weight) * np.max([ignoring, *keeping, *boosting], axis=0)
            new = sheets + np.arange(len(decks))
            chances[new, : self._cells] = np.array([without, holding]).T // WHOLE_PILE
            sheet_for[left] = sheet_for[left - 1]
            sheet_for[left, decks], sheet_for[left, left + 2 :] = new, new[-1]
            sheets += len(decks)
        return sheet_for, chances


def _typical(pile: Sequence[Choice]) -> dict[Choice, int]:
    """The different cards, with their weights. Of too many, an even sample from cheap to dear."""
    if sum(map(len, set(pile))) > MOST_EFFECTS:
        size = MOST_EFFECTS * len(pile) // sum(map(len, pile))
        ranked = sorted(pile, key=lambda card: (max(effect.efficiency for effect in card), min(card)))
        pile = [ranked[(2 * index + 1) * len(ranked) // (2 * size)] for index in range(size)]
    weights = {card: copies * WHOLE_PILE // len(pile) for card, copies in Counter(pile).items()}
    weights[pile[0]] += WHOLE_PILE - sum(weights.values())
    return weights
