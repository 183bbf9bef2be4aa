"""A JSON REST service to build poker dice games on, and its rules as a library."""

from poker_dice.library.functions import advise, compare, house_ruleset, score
from poker_dice.library.results import Advice, AdviceOption, Comparison, Score
from poker_dice.rules.ruleset import Ruleset

__all__ = [
    "Advice",
    "AdviceOption",
    "Comparison",
    "Ruleset",
    "Score",
    "advise",
    "compare",
    "house_ruleset",
    "score",
]
