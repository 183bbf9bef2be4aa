"""Validates the library's arguments as the API validates a request, with the same errors."""

import json
import reprlib
from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import islice
from numbers import Integral
from typing import TypeVar

from poker_dice.errors import InvalidRequest, Path, invalid, refuse_any
from poker_dice.rules.catalog import RULESET_HINT, choose_ruleset, find_ruleset
from poker_dice.rules.checks import DIE_HINT, HAND_HINT, QUOTED_NUMBER_HINT, hand_flaws
from poker_dice.rules.ruleset import Category, Dice, Ruleset
from poker_dice.rules.validity import MAX_DICE, MAX_PAYOUT, MAX_SIDES, MIN_DICE, MIN_PAYOUT
from poker_dice.strategy.question import MAX_RIVALS, RIVALS_HINT

_EXCERPT_LENGTH = 24
_Enum = TypeVar("_Enum", bound=StrEnum)


def read_ruleset(given: object, path: Path, *, needs_payouts: bool = False) -> Ruleset:
    if given is None:
        return choose_ruleset(None, needs_payouts=needs_payouts)
    found = find_ruleset(given.strip().lower()) if isinstance(given, str) else given
    if not isinstance(found, Ruleset):
        raise _refusal(given, path, "unknown_ruleset", RULESET_HINT)
    return found


def read_hand(ruleset: Ruleset, given: object, path: Path) -> Dice:
    dice = read_items(given, path, MIN_DICE, MAX_DICE, HAND_HINT)
    hand = tuple(
        read_integer(die, (*path, index), 1, MAX_SIDES, DIE_HINT) for index, die in enumerate(dice)
    )
    refuse_any(hand_flaws(ruleset, hand, path))
    return hand


def read_categories(given: object) -> list[tuple[Category, int | None]]:
    rows = read_items(given, ("categories",), 1, 20, "List the categories, best first.")
    return [_read_row(row, ("categories", index)) for index, row in enumerate(rows)]


def read_rivals(ruleset: Ruleset, given: object) -> list[tuple[Dice, bool]]:
    rivals = read_items(given, ("rivals",), 0, MAX_RIVALS, RIVALS_HINT)
    return [_read_rival(ruleset, rival, ("rivals", index)) for index, rival in enumerate(rivals)]


def read_items(given: object, path: Path, least: int, most: int, hint: str) -> list[object]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        items = list(islice(given, most + 1))
        if least <= len(items) <= most:
            return items
    raise _refusal(given, path, "wrong_count", hint, min=least, max=most)


def read_integer(given: object, path: Path, least: int, most: int, hint: str = "") -> int:
    """Accepts 3.0 and NumPy's integers, but not True or "3"."""
    if isinstance(given, int | float | Integral) and not isinstance(given, bool):
        whole = not isinstance(given, float) or given.is_integer()
        if whole and least <= int(given) <= most:
            return int(given)
    hint = hint or f"Use a whole number from {least:,} to {most:,}."
    if isinstance(given, str):
        hint = f"{QUOTED_NUMBER_HINT} {hint}"
    raise _refusal(given, path, "out_of_range", hint, min=least, max=most)


def read_enum(given: object, path: Path, enum: type[_Enum]) -> _Enum:
    if isinstance(given, str) and (word := given.strip().lower()) in list(enum):
        return enum(word)
    raise _refusal(given, path, "not_allowed", f"Use one of: {', '.join(enum)}.", allowed=[*enum])


def _read_row(given: object, path: Path) -> tuple[Category, int | None]:
    if not isinstance(given, Mapping):
        return read_enum(given, path, Category), None
    if not {"category"} <= given.keys() <= {"category", "payout"}:
        raise _refusal(given, path, "malformed", 'Give a "category", and optionally its "payout".')
    category = read_enum(given["category"], (*path, "category"), Category)
    if (payout := given.get("payout")) is None:
        return category, None
    return category, read_integer(payout, (*path, "payout"), MIN_PAYOUT, MAX_PAYOUT)


def _read_rival(ruleset: Ruleset, given: object, path: Path) -> tuple[Dice, bool]:
    if not (isinstance(given, Mapping) and {"dice"} <= given.keys() <= {"dice", "final"}):
        hint = 'Give a rival\'s "dice", and whether they are "final".'
        raise _refusal(given, path, "malformed", hint)
    if not isinstance(final := given.get("final"), bool | None):
        raise _refusal(final, (*path, "final"), "not_boolean", "Use true or false, without quotes.")
    return read_hand(ruleset, given["dice"], (*path, "dice")), bool(final)


def _refusal(given: object, path: Path, code: str, hint: str, **values: object) -> InvalidRequest:
    return invalid(path, code, f"Got {_excerpt(given)}. {hint}", **values)


def _excerpt(given: object) -> str:
    if isinstance(given, list | tuple):
        return f"a list of {len(given):,}"
    if isinstance(given, str):
        cut = given if len(given) <= _EXCERPT_LENGTH else f"{given[:_EXCERPT_LENGTH]}…"
        return json.dumps(cut, ensure_ascii=not cut.isprintable())
    return json.dumps(given) if isinstance(given, bool | None) else reprlib.repr(given)
