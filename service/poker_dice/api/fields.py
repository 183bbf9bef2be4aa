"""The kinds of value that requests hold: what is read as meant, and what is refused.

A refusal made here says what would work. `invalid.py` adds what was sent.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, PydanticCustomError, PydanticKnownError, core_schema

from poker_dice.rules.catalog import RULESETS

EXPECTED = "expected"

_COUNTS = sorted({ruleset.dice_count for ruleset in RULESETS.values()})
_MOST_SIDES = ", ".join(f"{ruleset.sides} in {ruleset.id}" for ruleset in RULESETS.values())
_SIZES = ", ".join(f"{ruleset.dice_count} in {ruleset.id}" for ruleset in RULESETS.values())
_POSITIONS = (
    f"An index is a die's position, from 0 to {MAX_DICE - 1} with {MAX_DICE} dice. "
    'To keep all dice, send "indices": [].'
)

Die = Annotated[
    int, Whole(1, MAX_SIDES, f"A die is a whole number from 1 to the ruleset's sides: {_SIDES}.")
]
Hand = Annotated[list[Die], Items(MIN_DICE, MAX_DICE, f"A hand is a list of dice: {_SIZES}.")]
Indices = Annotated[
    list[Annotated[int, Whole(0, _COUNTS[-1] - 1, _POSITIONS)]],
    Items(0, _COUNTS[-1], f"Send a list that names each die at most once. {_POSITIONS}"),
    AfterValidator(_distinct),
    Field(json_schema_extra={"uniqueItems": True}),
]
Name = Annotated[
    str,
    AfterValidator(_tidy_name),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": _MAX_NAME}),
]
RulesetId = Annotated[str, OneOf(RULESETS)]
