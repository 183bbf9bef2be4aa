"""Scores and rulesets."""

from collections.abc import Sequence

from poker_dice.api import answers
from poker_dice.game.options import modes_of
from poker_dice.rules.comparing import compare
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import example_hand, score


def show_score(ruleset: Ruleset, dice: Sequence[int]) -> answers.Score:
    found = score(ruleset, dice)
    scoring = found.scoring_dice
    return {
        "ruleset": ruleset.id,
        "dice": dice,
        "category": found.category,
        "label": found.label,
        "description": found.description,
        "rank": found.rank,
        "strength": found.strength,
        "counts": found.counts,
        "scoring_indices": [index for index, die in enumerate(dice) if die in scoring],
    }


def show_comparison(ruleset: Ruleset, hands: Sequence[Sequence[int]]) -> answers.Comparison:
    comparison = compare([score(ruleset, hand) for hand in hands])
    return {
        "scores": [show_score(ruleset, hand) for hand in hands],
        "winner": comparison.winner,
        "places": comparison.places,
        "decided_by": comparison.decided_by,
        "explanation": comparison.explanation,
    }


def show_rules(ruleset: Ruleset) -> answers.Rules:
    return {
        "dice_count": ruleset.dice_count,
        "sides": ruleset.sides,
        "faces": ruleset.faces,
        "rerolls": ruleset.rerolls,
    }


def show_ruleset(ruleset: Ruleset) -> answers.Ruleset:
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
