from collections.abc import Sequence

from poker_dice.api.scoring import schemas
from poker_dice.rules.comparing import compare
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import played_as, score, scoring_indices


def show_score(ruleset: Ruleset, dice: Sequence[int]) -> schemas.Score:
    found = score(ruleset, dice)
    return {
        "ruleset": ruleset.id,
        "dice": dice,
        "category": found.category,
        "label": found.label,
        "description": found.description,
        "rank": found.rank,
        "strength": found.strength,
        "counts": found.counts,
        "scoring_indices": scoring_indices(ruleset, found, dice),
        "played_as": played_as(ruleset, found, dice),
    }


def show_comparison(ruleset: Ruleset, hands: Sequence[Sequence[int]]) -> schemas.Comparison:
    comparison = compare([score(ruleset, hand) for hand in hands])
    return {
        "scores": [show_score(ruleset, hand) for hand in hands],
        "winner": comparison.winner,
        "places": comparison.places,
        "decided_by": comparison.decided_by,
        "explanation": comparison.explanation,
    }
