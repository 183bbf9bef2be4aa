from poker_dice.api.advice import schemas
from poker_dice.api.rulesets.views import show_fraction
from poker_dice.strategy.advisor import Advice


def show_advice(advice: Advice) -> schemas.Advice:
    categories = [category.value for category in advice.question.ruleset.categories]
    denominator = advice.denominator
    options: list[schemas.AdviceOption] = [
        {
            "indices": indices,
            "value": numerator / denominator,
            "exact": show_fraction(numerator, denominator),
            "odds": dict(zip(categories, odds, strict=True)),
        }
        for indices, numerator, odds in zip(
            advice.indices, advice.numerators, advice.odds, strict=True
        )
    ]
    return {"goal": advice.question.goal, "best": options[0], "options": options}
