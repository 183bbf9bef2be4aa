"""Odds and advice."""

from math import gcd

from poker_dice.api import answers
from poker_dice.rules.ruleset import Ruleset
from poker_dice.strategy.advisor import Advice
from poker_dice.strategy.odds import roll_counts


def show_odds(ruleset: Ruleset) -> answers.Odds:
    counts = roll_counts(ruleset)
    total = sum(counts.values())
    return {
        "ruleset": ruleset.id,
        "total": total,
        "categories": [
            {
                "category": category,
                "count": count,
                "probability": count / total,
                "exact": _fraction(count, total),
            }
            for category, count in counts.items()
        ],
    }


def show_advice(advice: Advice) -> answers.Advice:
    categories = [category.value for category in advice.question.ruleset.categories]
    denominator = advice.denominator
    options: list[answers.AdviceOption] = [
        {
            "indices": indices,
            "value": numerator / denominator,
            "exact": _fraction(numerator, denominator),
            "odds": dict(zip(categories, odds, strict=True)),
        }
        for indices, numerator, odds in zip(
            advice.indices, advice.numerators, advice.odds, strict=True
        )
    ]
    return {"goal": advice.question.goal, "best": options[0], "options": options}


def _fraction(numerator: int, denominator: int) -> str:
    # As str(Fraction(...)), which would take a third of an advice request's time.
    common = gcd(numerator, denominator)
    if common == denominator:
        return str(numerator // common)
    return f"{numerator // common}/{denominator // common}"
