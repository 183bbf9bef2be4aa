"""Validates input against a ruleset, and words the errors."""

from collections.abc import Iterator, Sequence
from itertools import chain

from poker_dice.errors import Flaw, Path
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.ruleset import Ruleset

# Error messages for values that are invalid in every ruleset.
_SIDES = ", ".join(f"{ruleset.sides} in {ruleset.id}" for ruleset in RULESETS.values())
_SIZES = ", ".join(f"{ruleset.dice_count} in {ruleset.id}" for ruleset in RULESETS.values())
DIE_HINT = f"A die is a whole number from 1 to the ruleset's sides: {_SIDES}."
HAND_HINT = f"A hand is a list of dice: {_SIZES}."


def hand_flaws(ruleset: Ruleset, dice: Sequence[int], path: Path) -> Iterator[Flaw]:
    if len(dice) != ruleset.dice_count:
        fault = f"A {ruleset.id} hand has {ruleset.dice_count} dice, not {len(dice)}."
        yield Flaw(path, fault + _what_would_fit(dice))
        return
    sides = ruleset.sides
    for index, die in enumerate(dice):
        if not 1 <= die <= sides:
            fault = f"A {ruleset.id} die is a whole number from 1 to {sides}, not {die}."
            yield Flaw((*path, index), fault + _what_would_fit(dice))


def hands_flaws(ruleset: Ruleset, hands: Sequence[Sequence[int]], path: Path) -> Iterator[Flaw]:
    # Fast path: check all hands together. Checking them one by one would double a batch's time.
    counts, dice = set(map(len, hands)), set(chain.from_iterable(hands))
    if counts != {ruleset.dice_count} or dice.difference(range(1, ruleset.sides + 1)):
        for index, hand in enumerate(hands):
            yield from hand_flaws(ruleset, hand, (*path, index))


def index_flaws(ruleset: Ruleset, indices: Sequence[int], path: Path) -> Iterator[Flaw]:
    for position, index in enumerate(indices):
        if not 0 <= index < ruleset.dice_count:
            yield Flaw(
                (*path, position),
                f"This game has {ruleset.dice_count} dice, "
                f"so an index is from 0 to {ruleset.dice_count - 1}, not {index}.",
            )


def payout_flaws(ruleset: Ruleset, purpose: str, path: Path) -> Iterator[Flaw]:
    if not ruleset.has_payouts:
        paying = " or ".join(f'"{each.id}"' for each in RULESETS.values() if each.has_payouts)
        own = "" if ruleset.id in RULESETS else ", or give each of its categories a payout"
        fault = f"{purpose} needs payouts, and {ruleset.id} has none."
        yield Flaw(path, f"{fault} Use the ruleset {paying}{own}.")


def _what_would_fit(dice: Sequence[int]) -> str:
    fitting = " or ".join(
        f'"{ruleset.id}"'
        for ruleset in RULESETS.values()
        if len(dice) == ruleset.dice_count and all(1 <= die <= ruleset.sides for die in dice)
    )
    return f" These dice would fit the ruleset {fitting}." if fitting else ""
