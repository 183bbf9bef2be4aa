"""How a ruleset reads each hand: its category, the dice that make it, and what wilds stand for."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from poker_dice.rules.categories import GROUPS_NEEDED, categories_in, first_of
from poker_dice.rules.ruleset import Category, Dice, Ruleset, TieBreak


class Reading(NamedTuple):
    """A hand as it is played. Readings compare as hands do when all the dice break ties."""

    rank: int
    scoring: Dice  # the dice that make the category: the larger group first, then the higher
    spare: Dice  # from the highest

    def standing(self, tie_break: TieBreak) -> tuple[int | Dice, ...]:
        """The part that counts against another hand."""
        return self[: _PARTS_THAT_COUNT[tie_break]]


_PARTS_THAT_COUNT = {TieBreak.NONE: 1, TieBreak.GROUPS: 2, TieBreak.DICE: 3}
# Wilds may stand for dice that have no category, but always have a better choice.
_UNRANKED = Reading(-1, (), ())


def read_hands(ruleset: Ruleset) -> dict[Dice, Reading]:
    """Every hand, as ascending dice."""
    faces, ranking = range(1, ruleset.sides + 1), ruleset.categories
    ranks = {category: ruleset.rank(category) for category in ranking}
    readings = {}
    for hand, contained in _hands(ruleset.dice_count, ruleset.sides).items():
        category = first_of(ranking, contained)
        readings[hand] = (
            Reading(ranks[category], *_split(hand, category)) if category else _UNRANKED
        )
    if wild := ruleset.wild:
        # With the fewest wilds first, a hand is as good as the best that fixing one wild gives.
        for hand in sorted(
            (each for each in readings if wild in each), key=lambda h: h.count(wild)
        ):
            rest = hand[: hand.index(wild)] + hand[hand.index(wild) + 1 :]
            readings[hand] = max(readings[tuple(sorted((*rest, face)))] for face in faces)
    return readings


# What no ranking changes is worked out once. All the dice within the limits take about 3 MB.
@cache
def _hands(count: int, sides: int) -> dict[Dice, frozenset[Category]]:
    hands = combinations_with_replacement(range(1, sides + 1), count)
    return {hand: categories_in(hand, sides) for hand in hands}


@cache
def _split(hand: Dice, category: Category) -> tuple[Dice, Dice]:
    descending = hand[::-1]
    if category is Category.STRAIGHT:
        return descending, ()
    scoring: Dice = ()
    spare = list(descending)
    for size in GROUPS_NEEDED.get(category, (1,)):
        face = next(die for die in spare if die not in scoring and spare.count(die) >= size)
        scoring += (face,) * size
        start = spare.index(face)
        del spare[start : start + size]
    return scoring, tuple(spare)
