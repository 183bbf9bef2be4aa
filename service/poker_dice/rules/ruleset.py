"""What a ruleset is made of."""

from dataclasses import dataclass
from enum import StrEnum

Dice = tuple[int, ...]


class Category(StrEnum):
    FIVE_OF_A_KIND = "five_of_a_kind"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    TWO_PAIR = "two_pair"
    ONE_PAIR = "one_pair"
    HIGHEST_CARD = "highest_card"
    NOTHING = "nothing"


class TieBreak(StrEnum):
    """What settles two hands of one category."""

    DICE = "dice"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a ranking table. `payout` is the net change in credits over a round."""

    category: Category
    label: str
    payout: int | None = None


@dataclass(frozen=True, slots=True)
class Ruleset:
    id: str
    name: str
    dice_count: int
    faces: tuple[str, ...]
    rerolls: int
    ranking: tuple[Row, ...]  # best first
    tie_break: TieBreak

    def __hash__(self) -> int:
        # Rulesets key the scoring tables, and hashing every field would cost more than a score.
        return hash(self.id)

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def categories(self) -> tuple[Category, ...]:
        return tuple(row.category for row in self.ranking)

    @property
    def has_payouts(self) -> bool:
        return all(row.payout is not None for row in self.ranking)

    def rank(self, category: Category) -> int:
        """Counts categories from 0, the worst."""
        return len(self.ranking) - 1 - self.categories.index(category)
