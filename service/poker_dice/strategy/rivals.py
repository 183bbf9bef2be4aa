"""What a final hand is worth against others, a tie counting half.

A rival who is still to play does so perfectly, to beat that hand. Working this out for every
strength of hand is the one slow step in advice.
"""

from collections.abc import Iterator, Sequence
from math import gcd

import numpy as np

from poker_dice.strategy.keeps import Keeps, Numbers, widened
from poker_dice.strategy.plan import Worth, best_values

# Strengths solved in one go: few enough for the processor's cache.
_AT_ONCE = 32


def against_final(strengths: Numbers, highest: int, holders: int) -> Worth:
    """Against final hands, of which `holders` have the `highest` strength."""
    whole = 2**holders
    return Worth(np.where(strengths > highest, whole, strengths == highest), whole)


def against_a_turn(keeps: Keeps, rerolls: int, strengths: Numbers) -> Worth:
    """Against a rival who has yet to roll."""
    totals: list[int] = []
    for holds in _holds(keeps, rerolls, strengths):
        # In two halves, as the sum over all rolls can pass 64 bits.
        high, low = (keeps.orderings @ half for half in np.divmod(holds, np.int64(2**32)))
        totals += (high.astype(object) * 2**32 + low).tolist()
    whole = 2 * keeps.rolls ** (rerolls + 1)
    common = gcd(whole, *totals)
    return Worth(np.array(totals, object)[strengths] // common, whole // common)


class Showings:
    """A final hand's chance against each hand that a rival may show before its rerolls."""

    def __init__(self, keeps: Keeps, rerolls: int, strengths: Numbers) -> None:
        self._keeps, self._strengths = keeps, strengths
        self._whole: int = 2 * keeps.rolls**rerolls
        width = np.int32 if self._whole < 2**31 else np.int64
        self._holds: Numbers = np.empty((len(strengths), strengths.max() + 1), width)
        for part, holds in enumerate(_holds(keeps, rerolls, strengths)):
            self._holds[:, part * _AT_ONCE : (part + 1) * _AT_ONCE] = holds
        self.size = self._holds.nbytes

    def against(self, rivals: Sequence[Sequence[int]], others: Worth) -> Worth:
        """The product of the chances against each of these rivals, and against the `others`."""
        product, whole = others
        for dice in rivals:
            product = widened(product, self._whole) * self._of(dice)
            whole *= self._whole
        return Worth(product, whole)

    def roughly_against(self, rivals: Sequence[Sequence[int]]) -> Worth:
        """The same in 500ths, which keeps every plan within 64 bits and so is much quicker."""
        product = np.prod([self._of(dice) / self._whole for dice in rivals], axis=0)
        return Worth(np.rint(product * 500).astype(int), 500)

    def _of(self, dice: Sequence[int]) -> Numbers:
        by_hand: Numbers = self._holds[self._keeps.of(dice)[0]].take(self._strengths)
        return by_hand


def _holds(keeps: Keeps, rerolls: int, strengths: Numbers) -> Iterator[Numbers]:
    """By the rival's hand, the chance that each strength holds: some strengths at a time."""
    to_beat = np.arange(strengths.max() + 1)
    for start in range(0, len(to_beat), _AT_ONCE):
        # A win is worth two halves, a tie one.
        worths = np.sign(strengths[:, None] - to_beat[start : start + _AT_ONCE]) + 1
        whole = 2 * keeps.rolls**rerolls
        yield whole - best_values(keeps, rerolls, worths).astype(np.int64)
