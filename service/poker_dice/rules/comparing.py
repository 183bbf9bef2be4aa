"""Which of several hands wins, and why."""

from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from poker_dice.rules.scoring import Score

_STRENGTH = attrgetter("strength")


class DecidedBy(StrEnum):
    CATEGORY = "category"
    DICE = "dice"
    FOLD = "fold"  # only one contender was left in the round; `compare` never returns this


class Comparison(NamedTuple):
    winner: int | None
    places: tuple[int, ...]
    decided_by: DecidedBy | None
    explanation: str


def places_of(scores: Sequence[Score]) -> tuple[int, ...]:
    """Equal hands share a place."""
    best_first = sorted(map(_STRENGTH, scores), reverse=True)
    return tuple([1 + best_first.index(each.strength) for each in scores])


def compare(scores: Sequence[Score]) -> Comparison:
    """Takes two or more scores of one ruleset."""
    places = places_of(scores)
    best, second = sorted(scores, key=_STRENGTH, reverse=True)[:2]
    if best.strength == second.strength:
        # Tied hands can have different labels: with no tie-break, Highest Card 9 and 7 tie.
        label = best.label if best.label == second.label else best.category_label
        tie = f"A tie: {best.spelling} and {second.spelling} are both {label}."
        return Comparison(None, places, None, tie)
    if best.rank > second.rank:
        decided_by = DecidedBy.CATEGORY
        reason = f"{best.label} beats {second.label}."
    else:
        decided_by = DecidedBy.DICE
        reason = f"The category is the same, and {best.spelling} beats {second.spelling}."
    return Comparison(places.index(1), places, decided_by, reason)
