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
_MOST_SIDES = max(ruleset.sides for ruleset in RULESETS.values())
_MAX_NAME = 40
# Line and paragraph separators, and the marks that reverse the direction of the text around them.
_LAYOUT_CONTROLS = frozenset(map(chr, [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]))


def expected(sentence: str) -> PydanticCustomError:
    return PydanticCustomError(EXPECTED, "{sentence}", {"sentence": sentence})


@dataclass(frozen=True)
class Whole:
    """An integer within bounds. 3.0 is read as 3; `true` and "3" are not."""

    least: int
    most: int
    sentence: str = ""

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        exact = core_schema.int_schema(ge=self.least, le=self.most, strict=True)
        lax = core_schema.int_schema(ge=self.least, le=self.most)
        return core_schema.union_schema(
            [exact, core_schema.chain_schema([core_schema.float_schema(strict=True), lax])],
            mode="left_to_right",
            custom_error_type=EXPECTED,
            custom_error_message=self.sentence
            or f"Use a whole number from {self.least:,} to {self.most:,}.",
        )

    def __get_pydantic_json_schema__(self, _: Any, __: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True)
class Items:
    """A list of bounded length. The length is checked first, so a huge list is refused at once."""

    least: int
    most: int
    sentence: str

    def __get_pydantic_core_schema__(self, source: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        sized = core_schema.list_schema(min_length=self.least, max_length=self.most)
        check = core_schema.custom_error_schema(sized, EXPECTED, custom_error_message=self.sentence)
        return core_schema.chain_schema([check, build(source)])

    def __get_pydantic_json_schema__(
        self, chain: Any, show: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        while "steps" not in chain:  # wrapped in a later validator
            chain = chain["schema"]
        return {**show(chain["steps"][-1]), "minItems": self.least, "maxItems": self.most}


class OneOf:
    """One of some words, in any letter case and with any spaces around."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(map(str, words))

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._read)

    def __get_pydantic_json_schema__(self, _: Any, __: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": "string", "enum": self._words}

    def _read(self, given: object) -> str:
        if isinstance(given, str) and (word := given.strip().lower()) in self._words:
            return word
        raise expected(f"Use one of: {', '.join(self._words)}.")


def _distinct(indices: list[int]) -> list[int]:
    for position, index in enumerate(indices):
        if index in indices[:position]:
            raise expected(f"Index {index} is repeated. Name each die once.")
    return indices


def _tidy_name(given: str) -> str:
    # Cut first, as normalising is slow on some long texts. No name shrinks tenfold.
    name = unicodedata.normalize("NFC", given.strip()[: 10 * _MAX_NAME])
    kinds = {unicodedata.category(character) for character in name}
    if "Cs" in kinds:
        raise PydanticKnownError("string_unicode")
    if len(name) > _MAX_NAME or kinds <= {"Cf", "Zs"}:
        raise expected(f"A name has 1 to {_MAX_NAME} characters. Leave it out for the default.")
    if "Cc" in kinds or not _LAYOUT_CONTROLS.isdisjoint(name):
        raise expected("A name has no line breaks, tabs or other control characters.")
    return name


_SIDES = ", ".join(f"{ruleset.sides} in {ruleset.id}" for ruleset in RULESETS.values())
_SIZES = ", ".join(f"{ruleset.dice_count} in {ruleset.id}" for ruleset in RULESETS.values())
_POSITIONS = (
    f"An index is a die's position, from 0 to {_COUNTS[-1] - 1} (0 to {_COUNTS[0] - 1} with "
    f'{_COUNTS[0]} dice). To keep all dice, send "indices": [].'
)

Die = Annotated[
    int, Whole(1, _MOST_SIDES, f"A die is a whole number from 1 to the ruleset's sides: {_SIDES}.")
]
Hand = Annotated[list[Die], Items(_COUNTS[0], _COUNTS[-1], f"A hand is a list of dice: {_SIZES}.")]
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
