"""What a route declares about itself for the OpenAPI document."""

from itertools import groupby
from typing import Any

from fastapi import Body

from poker_dice.api.body import BodyTooLarge, MalformedJson
from poker_dice.api.problems import MEDIA_TYPE, PROBLEMS, InternalError
from poker_dice.errors import InvalidRequest, Refusal
from poker_dice.play.games import GameNotFound
from poker_dice.play.repository import StoreFull, StoreUnavailable

Responses = dict[int | str, dict[str, Any]]

BODY_PROBLEMS = (MalformedJson, BodyTooLarge, InvalidRequest)
STORE_PROBLEMS = (StoreUnavailable, StoreFull)
GAME_PROBLEMS = (GameNotFound, *STORE_PROBLEMS)

_HEADERS = {
    "ETag": "The game's version in quotes, for `If-Match` and `If-None-Match`.",
    "Location": "The new game's path.",
    "Idempotent-Replayed": "`true` if this request was made before with the same key.",
    "Retry-After": "Seconds to wait before trying again.",
    "WWW-Authenticate": "The scheme, `Bearer`.",
}
_PROBLEM_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}


def headers(*names: str) -> dict[str, Any]:
    described = {
        name: {"description": _HEADERS[name], "schema": {"type": "string"}} for name in names
    }
    return {"headers": described}


def problems(*refusals: type[Refusal]) -> Responses:
    """The error answers of a route that can give these refusals."""
    kinds = [kind for each, kind in PROBLEMS.items() if each in (*refusals, InternalError)]
    return {
        status: {
            "description": "\n\n".join(f"`{kind.code}`: {kind.title}." for kind in group),
            "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
            **(headers(_PROBLEM_HEADERS[status]) if status in _PROBLEM_HEADERS else {}),
        }
        for status, group in groupby(kinds, key=lambda kind: kind.status)
    }


def examples(**named: tuple[str, dict[str, Any]]) -> Any:
    """A body with named examples, each a summary and a value. Swagger UI offers the first."""
    return Body(
        openapi_examples={
            name: {"summary": summary, "value": value} for name, (summary, value) in named.items()
        }
    )
