"""What a route declares about itself for the OpenAPI document."""

from itertools import groupby
from typing import Any

from poker_dice import errors
from poker_dice.api.problems.statuses import REFUSALS, status_of
from poker_dice.api.problems.views import MEDIA_TYPE

Responses = dict[int | str, dict[str, Any]]

BODY_PROBLEMS = (errors.MalformedJson, errors.BodyTooLarge, errors.InvalidRequest)
STORE_PROBLEMS = (errors.StoreUnavailable, errors.StoreFull)
GAME_PROBLEMS = (errors.GameNotFound, *STORE_PROBLEMS)
CALLER_PROBLEMS = (errors.InvalidToken, errors.TokenExpired, errors.SignInUnavailable)
GUEST_PROBLEMS = (*CALLER_PROBLEMS, errors.SignInRequired)
TOKEN_PROBLEMS = (*CALLER_PROBLEMS, errors.TokenRequired)
SEAT_PROBLEMS = (
    *BODY_PROBLEMS,
    *GAME_PROBLEMS,
    *TOKEN_PROBLEMS,
    errors.NotYourPlayer,
    errors.NotYourTurn,
)

_HEADERS = {
    "ETag": "The game's version in quotes, for `If-Match` and `If-None-Match`.",
    "Location": "The path of what was created.",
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


def problems(*refusals: type[errors.Refusal]) -> Responses:
    """The error responses of a route that can give these refusals."""
    kinds = [each for each in REFUSALS if each in (*refusals, errors.InternalError)]
    return {status: _problem(status, list(group)) for status, group in groupby(kinds, status_of)}


def _problem(status: int, kinds: list[type[errors.Refusal]]) -> dict[str, Any]:
    content = {
        "schema": {"$ref": "#/components/schemas/Problem"},
        "examples": {kind.code: {"$ref": f"#/components/examples/{kind.code}"} for kind in kinds},
    }
    return {
        "description": "\n\n".join(f"`{kind.code}`: {kind.title}." for kind in kinds),
        "content": {MEDIA_TYPE: content},
        **(headers(_PROBLEM_HEADERS[status]) if status in _PROBLEM_HEADERS else {}),
    }
