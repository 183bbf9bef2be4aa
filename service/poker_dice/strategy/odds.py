"""The odds of a single roll."""

from collections.abc import Mapping
from functools import lru_cache
from math import factorial, prod

from poker_dice.rules.ruleset import Category, Ruleset
from poker_dice.rules.scoring import Score, score_table


def orderings(score: Score) -> int:
    """How many different rolls show this hand's dice."""
    return factorial(sum(score.counts)) // prod(map(factorial, score.counts))


@lru_cache(maxsize=32)
def roll_counts(ruleset: Ruleset) -> Mapping[Category, int]:
    """How many of all rolls make each category, best first."""
    counts = dict.fromkeys(ruleset.categories, 0)
    for score in score_table(ruleset).values():
        counts[score.category] += orderings(score)
    return counts
