"""Telling luck from skill: what each choice gave away, and what the dice added."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from poker_dice.rules.ruleset import Dice
from poker_dice.strategy.advisor import Advice, Advisor
from poker_dice.strategy.question import Goal, Question


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# A grade is for a loss under this percentage of the range that values can have.
_LOSSES = {Grade.GOOD: 2, Grade.INACCURACY: 5, Grade.MISTAKE: 10}


class Decision(NamedTuple):
    """A choice of dice to reroll, beside the best and the worst that were on offer."""

    question: Question
    indices: tuple[int, ...]
    value: Fraction
    best_indices: tuple[int, ...]
    best_value: Fraction
    worst_value: Fraction

    @property
    def loss(self) -> Fraction:
        return self.best_value - self.value

    @property
    def grade(self) -> Grade:
        if not (loss := self.loss):
            return Grade.BEST
        if self.question.goal is Goal.PAYOUT:
            payouts = [row.payout or 0 for row in self.question.ruleset.ranking]
            loss /= max(payouts) - min(payouts)
        return next((grade for grade, most in _LOSSES.items() if 100 * loss < most), Grade.BLUNDER)


class Choice(NamedTuple):
    """One reroll in a game's history."""

    seq: int
    question: Question
    indices: tuple[int, ...]
    dice_after: Dice

    @property
    def ends_turn(self) -> bool:
        return not self.indices or self.question.rerolls_left == 1


class Turn(NamedTuple):
    round: int
    seat: int
    choices: Sequence[Choice]


class TurnReview(NamedTuple):
    turn: Turn
    expected: Fraction
    final: Fraction
    decisions: Sequence[Decision]  # one for each of the turn's choices

    @property
    def luck(self) -> Fraction:
        return self.final - self.expected + total_loss(self.decisions)


def judge(advice: Advice, indices: tuple[int, ...]) -> Decision:
    best, worst = advice.indices[0], advice.indices[-1]
    value_of = advice.value_of
    return Decision(
        advice.question, indices, value_of(indices), best, value_of(best), value_of(worst)
    )


def review_turn(advisor: Advisor, turn: Turn) -> TurnReview:
    advice = [advisor.advise(choice.question) for choice in turn.choices]
    return TurnReview(
        turn,
        expected=advisor.value_before_roll(advice[0].plan),
        final=advisor.final_value(advice[-1].plan, turn.choices[-1].dice_after),
        decisions=list(map(judge, advice, [choice.indices for choice in turn.choices])),
    )


def total_loss(decisions: Sequence[Decision]) -> Fraction:
    return sum((each.loss for each in decisions), Fraction())


def at_stake(decisions: Sequence[Decision]) -> Fraction:
    """What the worst choice every time would have lost."""
    return sum((each.best_value - each.worst_value for each in decisions), Fraction())


def accuracy(decisions: Sequence[Decision]) -> Fraction | None:
    """From 0 to 100, or None if no decision mattered."""
    most = at_stake(decisions)
    return 100 * (1 - total_loss(decisions) / most) if most else None
