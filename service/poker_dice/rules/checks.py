"""Validates input against a ruleset, and words the errors."""

from collections.abc import Iterator, Sequence

from poker_dice.errors import Flaw, Path, out_of_range
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.ruleset import Ruleset


def hand_flaws(ruleset: Ruleset, dice: Sequence[int], path: Path) -> Iterator[Flaw]:
    count = ruleset.dice_count
    sides = ruleset.sides
    if len(dice) != count:
        fault = f"A {ruleset.id} hand has {count} dice, not {len(dice)}."
        yield Flaw(path, "wrong_count", fault + _what_would_fit(dice), min=count, max=count)
        return
    for index, die in enumerate(dice):
        if not 1 <= die <= sides:
            fault = f"A {ruleset.id} die is a whole number from 1 to {sides}, not {die}."
            yield out_of_range((*path, index), 1, sides, fault + _what_would_fit(dice))


def hands_flaws(ruleset: Ruleset, hands: Sequence[Sequence[int]], path: Path) -> Iterator[Flaw]:
    count = ruleset.dice_count
    faces = set(range(1, ruleset.sides + 1))
    for index, hand in enumerate(hands):
        # Calling `hand_flaws` for every hand would double a batch's time.
        if len(hand) != count or not faces.issuperset(hand):
            yield from hand_flaws(ruleset, hand, (*path, index))


def index_flaws(ruleset: Ruleset, indices: Sequence[int], path: Path) -> Iterator[Flaw]:
    count = ruleset.dice_count
    for position, index in enumerate(indices):
        if not 0 <= index < count:
            detail = f"This game has {count} dice, so an index is from 0 to {count - 1}"
            yield out_of_range((*path, position), 0, count - 1, f"{detail}, not {index}.")


def payout_flaws(ruleset: Ruleset, purpose: str, path: Path) -> Iterator[Flaw]:
    if not ruleset.has_payouts:
        paying = " or ".join(f'"{each.id}"' for each in RULESETS.values() if each.has_payouts)
        own = "" if ruleset.id in RULESETS else ", or give each of its categories a payout"
        detail = f"{purpose} needs payouts, and {ruleset.id} has none. Use the ruleset {paying}"
        yield Flaw(path, "payouts_required", f"{detail}{own}.", ruleset=ruleset.id)


def _what_would_fit(dice: Sequence[int]) -> str:
    fitting = " or ".join(
        f'"{ruleset.id}"'
        for ruleset in RULESETS.values()
        if len(dice) == ruleset.dice_count and all(1 <= die <= ruleset.sides for die in dice)
    )
    return f" These dice would fit the ruleset {fitting}." if fitting else ""
