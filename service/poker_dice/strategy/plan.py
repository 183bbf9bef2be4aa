"""Best play toward one goal, worked backwards from the last reroll."""

from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from poker_dice.strategy.keeps import Keeps, Numbers


class Stage(NamedTuple):
    """What each keep leads to with some rerolls left, as numerators over the two denominators."""

    values: Numbers
    denominator: int
    odds: Numbers
    odds_denominator: int


# Item n is for n + 1 rerolls left.
Plan = tuple[Stage, ...]


def solve(keeps: Keeps, rerolls: int, worth: Numbers, denominator: int) -> Plan:
    """Plans a turn in which ending on hand h is worth `worth[h] / denominator`."""
    worth = _wide_enough(worth, keeps.rolls**rerolls * keeps.sides)
    categories = _wide_enough(keeps.categories, keeps.rolls**rerolls * keeps.sides)
    hands, scale = len(worth), keeps.rolls
    stages = [Stage(keeps.expect(worth), denominator * scale, keeps.last_reroll_odds, scale)]
    for _ in range(1, rerolls):
        later, scale = stages[-1], scale * keeps.rolls
        best = _best_keeps(keeps, later)
        values = keeps.expect(later.values[best])
        odds = keeps.expect(later.odds[best].astype(categories.dtype))
        # Keeping every die ends the turn: it does not save the reroll for later.
        values[:hands], odds[:hands] = worth * scale, categories * scale
        stages.append(Stage(values, denominator * scale, odds, scale))
    return tuple(stages)


def turn_value(keeps: Keeps, plan: Plan) -> Fraction:
    """What a whole turn is worth before the roll."""
    first = plan[-1]
    best = first.values[_best_keeps(keeps, first)].tolist()
    return Fraction(sum(map(mul, best, keeps.orderings)), first.denominator * keeps.rolls)


def _best_keeps(keeps: Keeps, stage: Stage) -> Numbers:
    """Each hand's best keep. Of equals, argmax takes the first, as the order of options does."""
    choice = stage.values.take(keeps.of_hands).argmax(axis=1)
    best: Numbers = keeps.of_hands[np.arange(len(choice)), choice]
    return best


def _wide_enough(numbers: Numbers, growth: int) -> Numbers:
    """NumPy's integers overflow silently, so choose a type that holds the largest product."""
    largest = int(abs(numbers).max()) * growth
    return numbers.astype(np.int32 if largest < 2**31 else np.int64 if largest < 2**63 else object)
