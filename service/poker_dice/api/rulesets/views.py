from math import gcd

from poker_dice.api.rulesets import schemas
from poker_dice.game.modes import modes_of
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import example_hand
from poker_dice.strategy.odds import roll_counts


def show_rules(ruleset: Ruleset) -> schemas.Rules:
    return {
        "dice_count": ruleset.dice_count,
        "sides": ruleset.sides,
        "faces": ruleset.faces,
        "rerolls": ruleset.rerolls,
        "face_style": ruleset.face_style,
        "wild": ruleset.wild,
    }


def show_ruleset(ruleset: Ruleset) -> schemas.Ruleset:
    return {
        "id": ruleset.id,
        "name": ruleset.name,
        **show_rules(ruleset),
        "categories": [
            {
                "category": row.category,
                "label": row.label,
                "rank": ruleset.rank(row.category),
                "payout": row.payout,
                "example": example_hand(ruleset, row.category),
            }
            for row in ruleset.ranking
        ],
        "tie_break": ruleset.tie_break,
        "modes": modes_of(ruleset),
    }


def show_odds(ruleset: Ruleset) -> schemas.Odds:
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
                "exact": show_fraction(count, total),
            }
            for category, count in counts.items()
        ],
    }


def show_fraction(numerator: int, denominator: int) -> str:
    # As str(Fraction(...)), which would take a third of an advice request's time.
    common = gcd(numerator, denominator)
    if common == denominator:
        return str(numerator // common)
    return f"{numerator // common}/{denominator // common}"
