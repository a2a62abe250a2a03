"""A simpler MAWC, solved by working back from the last week. It tells the analyst which position is better.

The simpler game has one pile for all areas, puts each card back, and has no wild card left in its deck.
Its positions are weeks left, cards left, On Schedule held or not, efficiency (or weeks at 100%), and money.

Game pages do without NumPy, so each row of chances, one for every amount of money, is packed into one long
integer, richest first. Paying is then a shift, and a whole row is added or compared at once.
"""

import sys
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import ceil, gcd

from pmgames.games.mawc.content import FULL, Content
from pmgames.games.mawc.state import Effect

SURE = 0x7FFF  # a chance of 1
SLOT = 32  # bits for a chance: 15 for itself, 16 more while cards are averaged, and one to compare with
STEP = 5  # points of efficiency a row

# These keep the work about the same for any content.
MOST_POSITIONS = 210
MOST_EFFECTS = 28
MOST_COLUMNS = 112

Choice = tuple[Effect, ...]
"""A card, as the effects to choose between."""


class RoughGame:
    """`chances[held][weeks left][cards left][row[efficiency] + streak + (richest - money) // dollars * rows]`."""

    def __init__(self, content: Content, pile: Sequence[Choice]) -> None:
        self.content = content
        cards = _typical([tuple(sorted(card)) for card in pile])
        effects = [effect for card in cards for effect in card]
        self.richest = content.starting_budget - content.cheapest_team
        coin = gcd(*(effect.cost for effect in effects)) or 1
        self.dollars = coin * ceil(self.richest / coin / MOST_COLUMNS)
        self._columns = ceil(self.richest / self.dollars)
        self.row = [level // STEP - content.lose_below // STEP for level in range(FULL + 1)]
        self.rows = self.row[FULL] + content.weeks_to_win
        self._ones = sum(1 << SLOT * column for column in range(self._columns))
        self._flags = self._ones << 15
        self._cards = [(weight, [self._step(effect) for effect in card]) for card, weight in cards.items()]
        self.chances = self._solve()

    def _step(self, effect: Effect) -> tuple[int, int, list[int], list[int]]:
        """How far an effect shifts money, its weeks, and the row that each row leads to without and with a boost."""
        shift = SLOT * round(max(effect.cost, 0) / self.dollars)
        boosted = effect.efficiency + self.content.boost
        return shift, effect.weeks, self._leads_to(effect.efficiency), self._leads_to(boosted)

    def _leads_to(self, points: int) -> list[int]:
        """Past the real rows come one for a win and one for a loss."""
        top, steps = self.row[FULL], round(points / STEP) or (points > 0) - (points < 0)
        reached = [min(row, top) + steps for row in range(self.rows)]
        return [-1 if to < 0 else to if to < top else max(row, top) + 1 for row, to in enumerate(reached)]

    def _solve(self) -> list[list[list["array[int]"]]]:
        last, sure = self.content.last_week, SURE * self._ones
        won, lost = [sure] * (self.rows + 1) + [0], [0] * self.rows + [sure, 0]
        ample = MOST_POSITIONS // last  # more weeks to spare than this count as this many
        chances: list[list[list[array[int]]]] = [[], []]
        # By cards left, without and with On Schedule. One card more than there are weeks stands for any more.
        week = [(won, won), (lost, lost)]
        for left in range(last + 1):
            if left:
                fewest = max(1, left - ample)
                week = [*week[:fewest], *(self._week(week, cards) for cards in range(fewest, left + 2))]
            for held, table in enumerate(chances):
                kept = table[-1][:fewest] if left else []
                table.append(kept + [self._unpack(rows[held]) for rows in week[len(kept) :]])
        return chances

    def _week(self, later: list[tuple[list[int], list[int]]], cards: int) -> tuple[list[int], list[int]]:
        """The chances before a draw, from those a week later."""
        best, most, rows = self._best, len(later) - 1, range(self.rows)
        without, holding = [0] * self.rows, [0] * self.rows
        ignored = [later[cards - 1][0][to] for to in self._leads_to(0)]
        for weight, options in self._cards:
            plain, kept = [], [ignored]
            for shift, weeks, leads, boosted in options:
                empty, full = later[min(cards - 1 + weeks, most)]
                plain.append([empty[to] >> shift for to in leads])
                kept += [[full[to] >> shift for to in leads], [empty[to] >> shift for to in boosted]]
            for total, choices in ((without, plain), (holding, kept)):
                for row, chance in zip(rows, reduce(best, choices), strict=True):
                    total[row] += weight * chance
        sure = SURE * self._ones
        return [row >> 16 & sure for row in without] + [sure, 0], [row >> 16 & sure for row in holding] + [sure, 0]

    def _best(self, these: list[int], those: list[int]) -> list[int]:
        """The greater of each two chances. A flag above each slot survives a subtraction where this one is."""
        flags, best = self._flags, []
        for this, that in zip(these, those, strict=True):
            lead = (this | flags) - that
            ahead = lead & flags
            best.append(that + (lead & ahead - (ahead >> 15)))
        return best

    def _unpack(self, rows: list[int]) -> "array[int]":
        chances = array("H", bytes(2 * self.rows * self._columns))
        for row in range(self.rows):
            chances[row :: self.rows] = array("H", rows[row].to_bytes(SLOT // 8 * self._columns, "little"))[::2]
        if sys.byteorder == "big":
            chances.byteswap()
        return chances


def _typical(pile: Sequence[Choice]) -> dict[Choice, int]:
    """The different cards, with weights that add up to 2**16. Of too many, an even sample from cheap to dear."""
    if sum(map(len, set(pile))) > MOST_EFFECTS:
        size = MOST_EFFECTS * len(pile) // sum(map(len, pile))
        ranked = sorted(pile, key=lambda card: (max(effect.efficiency for effect in card), min(card)))
        pile = [ranked[(2 * index + 1) * len(ranked) // (2 * size)] for index in range(size)]
    weights = {card: (copies << 16) // len(pile) for card, copies in Counter(pile).items()}
    weights[pile[0]] += (1 << 16) - sum(weights.values())
    return weights
