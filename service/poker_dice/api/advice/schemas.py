from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, StrictBool
from typing_extensions import TypeAliasType, TypedDict

from poker_dice.api.fields import Hand, Items, OneOf, Whole, empty_as_absent
from poker_dice.api.schemas import Exact, RequestBody, about
from poker_dice.api.scoring.schemas import Category, RulesetBody
from poker_dice.rules.catalog import choose_ruleset
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.validity import MAX_REROLLS
from poker_dice.strategy import question
from poker_dice.strategy.question import MAX_RIVALS, RIVALS_HINT, Question, checked

Goal = TypeAliasType("Goal", Annotated[question.Goal, OneOf(question.Goal)])


class Rival(RequestBody):
    dice: Hand
    final: StrictBool | None = None
    """True once the rival's turn is over. By default it still has all its rerolls."""


class AdviceRequest(RulesetBody):
    dice: Hand
    rerolls_left: Annotated[int, Whole(1, MAX_REROLLS)] | None = None
    """At most the ruleset's `rerolls`, which is the default."""
    goal: Goal | None = None
    """`win` (the default) a duel round, earn the best `payout`, or `reach` a `target`."""
    against: Annotated[Hand | None, BeforeValidator(empty_as_absent)] = None
    """For `win`: the hand to beat. Without it, the opponent is yet to play, and plays perfectly."""
    rivals: Annotated[list[Rival], Items(0, MAX_RIVALS, RIVALS_HINT)] | None = None
    """For `win`, in place of `against`: a table's other contenders. Empty counts as left out."""
    target: Category | None = None
    """For `reach`: this category or a better one."""

    def rules(self) -> Ruleset:
        return choose_ruleset(self.ruleset, needs_payouts=self.goal is question.Goal.PAYOUT)

    def question(self) -> Question:
        ruleset = self.rules()
        rerolls_left, goal = self.rerolls_left or ruleset.rerolls, self.goal or question.Goal.WIN
        rivals = [(tuple(each.dice), bool(each.final)) for each in self.rivals or ()]
        return checked(
            Question(ruleset, tuple(self.dice), rerolls_left, goal, self.target),
            against=None if self.against is None else tuple(self.against),
            rivals=rivals,
        )

    def defaults(self) -> dict[str, object]:
        own = {"goal": question.Goal.WIN, "rerolls_left": self.rules().rerolls}
        return super().defaults() | own


class AdviceOption(TypedDict):
    indices: Annotated[Sequence[int], about("The dice to throw again; none keeps the hand.")]
    value: Annotated[float, about("What this is worth for the goal, with best play afterwards.")]
    exact: Exact
    odds: Annotated[dict[str, float], about("The final hand's chance for each category.")]


class Advice(TypedDict):
    goal: Goal
    best: AdviceOption
    options: Annotated[list[AdviceOption], about("One for every subset of the dice, best first.")]
