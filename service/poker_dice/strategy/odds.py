"""The odds of a single roll."""

from collections.abc import Mapping
from functools import cache
from math import factorial, prod

from poker_dice.rules.ruleset import Category, Dice, Ruleset
from poker_dice.rules.scoring import score_table


@cache  # all rulesets together have fewer than 3,000 hands
def orderings(hand: Dice) -> int:
    """How many different rolls show these ascending dice."""
    return factorial(len(hand)) // prod(factorial(hand.count(die)) for die in set(hand))


def roll_counts(ruleset: Ruleset) -> Mapping[Category, int]:
    """How many of all rolls make each category, best first."""
    best_first = reversed(score_table(ruleset).hands_by_rank)
    return {
        category: sum(map(orderings, hands))
        for category, hands in zip(ruleset.categories, best_first, strict=True)
    }
