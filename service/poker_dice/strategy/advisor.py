"""Exact advice for one ruleset."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import score
from poker_dice.strategy.keeps import Keeps, Numbers
from poker_dice.strategy.plan import Plan, solve, turn_value
from poker_dice.strategy.question import Goal, Question


class Advice(NamedTuple):
    """Every way to reroll, best first, as one list for each trait.

    Option n rerolls `indices[n]` and is worth `numerators[n] / denominator`. `odds[n]` is the
    chance of ending on each category, in the ruleset's order.
    """

    question: Question
    indices: list[tuple[int, ...]]
    numerators: list[int]
    denominator: int
    odds: list[list[float]]


class Advisor:
    """Solves every goal of the ruleset when it is made, so that advice is only a look-up."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._keeps = keeps = Keeps(ruleset)
        strengths = np.array([each.strength for each in keeps.scores])
        ranks = np.array([each.rank for each in keeps.scores])

        def plan(worth: Numbers, denominator: int = 1) -> Plan:
            return solve(keeps, ruleset.rerolls, worth, denominator)

        # A win is worth two halves, a tie one.
        self._to_beat = [
            plan(np.sign(strengths - strength) + 1, 2) for strength in range(strengths.max() + 1)
        ]
        holds = [1 - turn_value(keeps, reply) for reply in self._to_beat]
        common = lcm(*(chance.denominator for chance in holds))
        self._to_lead = plan(np.array([int(c * common) for c in holds], object)[strengths], common)
        self._to_reach = {
            target: plan((ranks >= ruleset.rank(target)).astype(int))
            for target in ruleset.categories
        }
        self._to_earn = plan(np.array([each.payout or 0 for each in keeps.scores]))

    def advise(self, question: Question) -> Advice:
        stage = self._plan(question)[question.rerolls_left - 1]
        keeps = self._keeps.of(question.dice)
        order = (-stage.values[keeps]).argsort(kind="stable")
        keeps, choices = keeps[order], self._keeps.choices
        return Advice(
            question,
            indices=[choices[each] for each in order.tolist()],
            numerators=stage.values[keeps].tolist(),
            denominator=stage.denominator,
            odds=(stage.odds[keeps] / stage.odds_denominator).tolist(),
        )

    def turn_value(self, question: Question) -> Fraction:
        """What best play toward the question's goal is worth before the roll."""
        return turn_value(self._keeps, self._plan(question))

    def _plan(self, question: Question) -> Plan:
        if question.goal is Goal.PAYOUT:
            return self._to_earn
        if question.target is not None:
            return self._to_reach[question.target]
        if question.against is not None:
            return self._to_beat[score(question.ruleset, question.against).strength]
        return self._to_lead
