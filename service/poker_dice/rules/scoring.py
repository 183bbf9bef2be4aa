"""What a hand is worth. Order does not matter, so each ruleset has one small table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

from poker_dice.rules import wording
from poker_dice.rules.ruleset import Category, Dice, Row, Ruleset, TieBreak

# (how many, which face), larger groups first and then higher faces: the order in which dice decide.
_Groups = tuple[tuple[int, int], ...]

_GROUPS_NEEDED = {
    Category.FIVE_OF_A_KIND: (5,),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FULL_HOUSE: (3, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.TWO_PAIR: (2, 2),
    Category.ONE_PAIR: (2,),
    Category.HIGHEST_CARD: (1,),
    Category.NOTHING: (),
}


@dataclass(frozen=True, slots=True, eq=False)
class Score:
    category: Category
    label: str
    description: str
    spelling: str  # the faces in deciding order, as in 5-5-9-3-2
    rank: int
    strength: int
    payout: int | None
    counts: tuple[int, ...]
    scoring_dice: frozenset[int]


def score(ruleset: Ruleset, dice: Iterable[int]) -> Score:
    """Raises KeyError for dice that are no hand of the ruleset; `hand_flaws` says why."""
    return score_table(ruleset)[tuple(sorted(dice))]


@lru_cache(maxsize=32)
def score_table(ruleset: Ruleset) -> Mapping[Dice, Score]:
    """Every hand, as ascending dice, with its score."""
    hands = combinations_with_replacement(range(1, ruleset.sides + 1), ruleset.dice_count)
    groups = {hand: _groups(hand) for hand in hands}
    rows = {hand: _best_row(ruleset, groups[hand]) for hand in groups}
    dice_decide = ruleset.tie_break is TieBreak.DICE
    orders = {
        hand: (ruleset.rank(row.category), groups[hand] if dice_decide else ())
        for hand, row in rows.items()
    }
    strengths = {order: index for index, order in enumerate(sorted(set(orders.values())))}
    return {
        hand: _score(ruleset, groups[hand], row, strengths[orders[hand]])
        for hand, row in rows.items()
    }


def example_hand(ruleset: Ruleset, category: Category) -> Dice:
    hands = [hand for hand, each in score_table(ruleset).items() if each.category is category]
    groups = _groups(hands[len(hands) // 2])
    return tuple(die for count, die in groups for _ in range(count))


def _groups(hand: Dice) -> _Groups:
    return tuple(sorted(((count, die) for die, count in Counter(hand).items()), reverse=True))


def _best_row(ruleset: Ruleset, groups: _Groups) -> Row:
    return next(row for row in ruleset.ranking if _makes(row.category, groups))


def _makes(category: Category, groups: _Groups) -> bool:
    if category is Category.STRAIGHT:
        (largest, highest), (_, lowest) = groups[0], groups[-1]
        return largest == 1 and highest - lowest == len(groups) - 1
    needed = _GROUPS_NEEDED[category]
    return len(groups) >= len(needed) and all(
        count >= least for (count, _), least in zip(groups, needed, strict=False)
    )


def _score(ruleset: Ruleset, groups: _Groups, row: Row, strength: int) -> Score:
    faces = [ruleset.faces[die - 1] for _, die in groups]
    counts = {die: count for count, die in groups}
    straight = row.category is Category.STRAIGHT
    scoring = groups if straight else groups[: len(_GROUPS_NEEDED[row.category])]
    return Score(
        category=row.category,
        label=wording.label(row, faces),
        description=wording.describe(row.category, faces),
        spelling="-".join(ruleset.faces[die - 1] for count, die in groups for _ in range(count)),
        rank=ruleset.rank(row.category),
        strength=strength,
        payout=row.payout,
        counts=tuple(counts.get(die, 0) for die in range(1, ruleset.sides + 1)),
        scoring_dice=frozenset(die for _, die in scoring),
    )
