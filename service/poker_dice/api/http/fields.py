"""The field types of request bodies.

Pydantic's constraints alone would read `true` and "3" as numbers, or else refuse 3.0, and their
errors name only one bound. So each is paired with a reader from `rules/inputs.py`, as in
`Annotated[int, *whole(1, 6)]`.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypeAliasType

from poker_dice.errors import invalid
from poker_dice.game.names import MAX_NAME, tidy_name
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.inputs import read_integer, read_list, read_ruleset_id, read_word
from poker_dice.rules.validity import MAX_DICE

Annotations = tuple[object, ...]


# Lua has one empty table, which its JSON encoders write as either `[]` or `{}`.
def empty_as_list(given: object) -> object:
    return [] if given == {} else given


def empty_as_object(given: object) -> object:
    return {} if given == [] else given


def empty_as_absent(given: object) -> object:
    """Generated Dart clients send `[]` for a list that was left out."""
    return None if given in ([], {}) else given


def whole(least: int, most: int, hint: str = "") -> Annotations:
    """An integer within bounds."""

    def read(given: object) -> int:
        return read_integer(given, least, most, hint)

    return Field(ge=least, le=most), BeforeValidator(read)


def items(least: int, most: int, hint: str) -> Annotations:
    """A list of bounded length. The length is checked before the items."""

    def read(given: object) -> object:
        return read_list(empty_as_list(given), least, most, hint)

    return Field(min_length=least, max_length=most), BeforeValidator(read)


def matching(pattern: str, hint: str) -> Annotations:
    """Text of a fixed form. Pydantic's own error would show only the pattern."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise invalid((), "malformed", hint)
        return text

    return AfterValidator(check), Field(json_schema_extra={"pattern": f"^{pattern}$"})


def one_of(words: Iterable[str]) -> Annotations:
    """Requests and responses share one schema, so a value from one is valid in the other."""
    known = {str(word): word for word in words}

    # Pydantic's validator classes also build the enum's schema, which then gets into OpenAPI.
    def build(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(lambda given: read_word(given, known))

    return GetPydanticSchema(build), WithJsonSchema(open_enum(known))


# These two do for a `Field`'s bounds what `whole` and `items` do, with no call into Python. They
# are for dice, of which a batch has 50,000.
def native_whole(hint: str) -> GetPydanticSchema:
    def build(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        bounded: Any = handler(source)
        from_float = core_schema.chain_schema([core_schema.float_schema(strict=True), bounded])
        return core_schema.union_schema(
            [bounded | {"strict": True}, from_float],
            mode="left_to_right",
            custom_error_type="out_of_range",
            custom_error_message=hint,
            custom_error_context={"min": bounded["ge"], "max": bounded["le"]},
        )

    return GetPydanticSchema(build, lambda union, describe: describe(union["choices"][0]))


def native_items(hint: str) -> GetPydanticSchema:
    def build(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        bounded: Any = handler(source)
        length_only = core_schema.custom_error_schema(
            bounded | {"items_schema": core_schema.any_schema()},
            custom_error_type="wrong_count",
            custom_error_message=hint,
            custom_error_context={"min": bounded["min_length"], "max": bounded["max_length"]},
        )
        return core_schema.chain_schema([length_only, bounded])

    return GetPydanticSchema(build, lambda chain, describe: describe(chain["steps"][-1]))


def open_enum(
    values: Iterable[str], others: str = "Later releases may add more."
) -> dict[str, Any]:
    """A plain string, since a generated client rejects a value that its `enum` does not list."""
    known = list(values)
    return {
        "type": "string",
        "description": f"One of {', '.join(f'`{value}`' for value in known)}. {others}",
        "x-extensible-enum": known,
    }


def _distinct(indices: list[int]) -> list[int]:
    for position, index in enumerate(indices):
        if index in indices[:position]:
            detail = f"Index {index} is repeated. Name each die once."
            raise invalid((), "repeated", detail, value=index)
    return indices


_POSITIONS = (
    f"An index is a die's position, from 0 to {MAX_DICE - 1} with {MAX_DICE} dice. "
    "To keep all dice, send an empty list."
)

# Without `uniqueItems`, for which generators use a set: Dart's then does not compile in a list.
Indices = Annotated[
    list[Annotated[int, *whole(0, MAX_DICE - 1, _POSITIONS)]],
    *items(0, MAX_DICE, f"Send a list that names each die at most once. {_POSITIONS}"),
    AfterValidator(_distinct),
]
Name = Annotated[
    str,
    AfterValidator(tidy_name),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": MAX_NAME}),
]
RulesetId = TypeAliasType(
    "RulesetId",
    Annotated[
        str,
        BeforeValidator(lambda given: read_ruleset_id(given).id),
        WithJsonSchema(open_enum(RULESETS, "Or the id of house rules from `POST /rulesets`.")),
    ],
)
