"""What the features' schemas share.

Requests are Pydantic models. Responses are typed dictionaries: mypy checks what the views build and
Pydantic describes them in OpenAPI, so no request pays for validating the service's own output.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    WithJsonSchema,
    model_validator,
    with_config,
)

from poker_dice.api.http.fields import empty_as_object
from poker_dice.errors import MAX_FLAWS, Flaw

# A validation context in which the fields are not checked against the body's ruleset.
ANY_RULESET = "any ruleset"

# For a large response that only the OpenAPI document reads. FastAPI would build its schema twice
# for each route, as the service starts.
built_on_demand = with_config(defer_build=True)


def about(description: str) -> Any:
    return Field(description=description)


Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
Exact = Annotated[str, about('The reduced fraction, such as "7/6" or "1".')]
NextCursor = Annotated[
    str | None, about("Send it as `cursor` for the next page; null on the last.")
]


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _read_object(cls, given: object) -> object:
        if not isinstance(given, dict):
            return empty_as_object(given)
        if len(given) <= MAX_FLAWS:
            return given
        # Only so many errors are reported, and making one for each of thousands of fields is slow.
        known = cls.model_fields.keys() & given.keys()
        unknown = islice((name for name in given if name not in known), MAX_FLAWS)
        return {name: given[name] for name in (*known, *unknown)}

    def defaults(self) -> dict[str, object]:
        """The values in effect for omitted fields, where those are not null."""
        return {}

    @classmethod
    def misplaced(cls, query: Iterable[tuple[str, str]], given: object) -> Iterator[Flaw]:
        """Errors for query parameters that belong in the body, and would be silently ignored."""
        named = [(name, text) for name, text in query if name in cls.model_fields and text.strip()]
        given = empty_as_object(given)
        if not named or not isinstance(given, dict):
            return
        try:
            # The dice may be meant for a ruleset that the query names.
            body = cls.model_validate(given, context=ANY_RULESET)
            in_effect = body.defaults() | body.model_dump(exclude_none=True)
        except ValidationError:
            # The body's own errors are reported later, by FastAPI.
            named = [(name, text) for name, text in named if _is_required(cls, name, given)]
            in_effect = {}
        for name, text in named:
            if name not in in_effect or _plain(text) != _plain(in_effect[name]):
                detail = f'This belongs in the JSON body, as {{"{name}": …}}.'
                yield Flaw(name, "belongs_in_body", f"{detail} In the query it would be ignored.")


def _is_required(model: type[BaseModel], name: str, given: dict[str, object]) -> bool:
    return model.model_fields[name].is_required() and name not in given


def _plain(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    return text.lower().replace(" ", "").strip("[]")
