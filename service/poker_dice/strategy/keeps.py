"""Every set of dice that a player can hold on to, and where a reroll takes it.

A keep is a multiset of dice, from none to a whole hand. Keeps are numbered with the hands first,
so an array over hands is the start of an array over keeps.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import score_table
from poker_dice.strategy.odds import orderings

# Whole numbers: of a fixed width where they surely fit, else Python's own.
Numbers = NDArray[Any]


class Keeps:
    def __init__(self, ruleset: Ruleset) -> None:
        count, dice = ruleset.dice_count, range(1, ruleset.sides + 1)
        table = score_table(ruleset)
        self.sides = ruleset.sides
        self.rolls: int = ruleset.sides**count
        self.scores = [table[hand] for hand in table.readings]
        self.orderings = list(map(orderings, table.readings))
        # Sets of indices to reroll, in the order that breaks ties between equal options.
        self.choices = [
            indices for size in range(count + 1) for indices in combinations(range(count), size)
        ]

        # A keep's code holds its count of each face as a digit, so adding a die is an addition.
        self._digits = np.array([0, *((count + 1) ** (die - 1) for die in dice)])
        self._kept = np.array([[i not in each for i in range(count)] for each in self.choices], int)
        by_size = [list(table.readings)] + [
            list(combinations_with_replacement(dice, size)) for size in reversed(range(count))
        ]
        codes = [self._digits[np.array(keeps, int)].sum(axis=1) for keeps in by_size]
        all_codes = np.concatenate(codes)
        self._by_code = all_codes.argsort()
        self._sorted_codes = all_codes[self._by_code]

        self._with_one_more_die = [self._find(self._digits[1:, None] + each) for each in codes[1:]]
        self.of_hands = self._find(self._digits[np.array(by_size[0])] @ self._kept.T)
        self.categories = np.array(
            [[score.category is each for each in ruleset.categories] for score in self.scores], int
        )
        self.last_reroll_odds = self.expect(self.categories)

    def of(self, dice: Sequence[int]) -> Numbers:
        """The keep that each of `choices` leaves of these dice."""
        return self._find(self._kept @ self._digits.take(dice))

    def expect(self, by_hand: Numbers) -> Numbers:
        """For each keep, the mean of `by_hand` after rerolling the other dice, times `rolls`."""
        shape = (len(self._by_code), *by_hand.shape[1:])
        by_keep = np.empty(shape, by_hand.dtype)
        start = len(by_hand)
        by_keep[:start] = by_hand * self.rolls
        for larger in self._with_one_more_die:
            end = start + larger.shape[1]
            # Each of these is still a multiple of `sides`, so the division is exact.
            by_keep[start:end] = by_keep[larger].sum(axis=0) // self.sides
            start = end
        return by_keep

    def _find(self, codes: Numbers) -> Numbers:
        return self._by_code[self._sorted_codes.searchsorted(codes)]
