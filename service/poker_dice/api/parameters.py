"""The path parameters and headers of the game routes."""

import re
from typing import Annotated

from fastapi import Depends, Header, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import Request

from poker_dice.errors import Flaw, InvalidRequest
from poker_dice.play.games import Guards

# An entity tag, perhaps weakened by a proxy, or a version whose quotes were forgotten.
_TAG = re.compile(r'(?:W/)?"([^"]*)"|([0-9]+)')
_TAGS = re.compile(rf"[\s,]*+(?:(?:{_TAG.pattern})\s*+(?:,[\s,]*+|\Z))++")
_VERSION = re.compile("[0-9]{1,15}")

GameId = Annotated[str, Path(alias="id", description="The `id` from creating the game.")]

Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(
        HTTPBearer(
            scheme_name="token",
            description="Only for a game with a remote seat: the `token` from creating or joining.",
            auto_error=False,
        )
    ),
]


def etag(version: int) -> str:
    return f'"{version}"'


def versions_in(header: str) -> frozenset[int] | None:
    """The versions in a list of entity tags, or None for `*`. Raises ValueError."""
    if header.strip() == "*":
        return None
    if not _TAGS.fullmatch(header):
        raise ValueError
    tags = (quoted or bare for quoted, bare in _TAG.findall(header))
    return frozenset(int(tag) for tag in tags if _VERSION.fullmatch(tag))


def is_unchanged(if_none_match: str | None, version: int) -> bool:
    try:
        versions = versions_in(if_none_match or "")
    except ValueError:
        return False
    return versions is None or version in versions


def resume_point(last_event_id: str | None, after: int | None) -> int | None:
    text = (last_event_id or "").strip()
    if not text:
        return after
    if not _VERSION.fullmatch(text):
        raise InvalidRequest(Flaw("Last-Event-ID", "Use the `id` of the last message, such as 4."))
    return int(text)


def client_address(request: Request) -> str:
    return request.client.host if request.client else ""


async def _read_guards(
    bearer: Bearer,
    if_match: Annotated[
        str | None,
        Header(alias="If-Match", description='Move only if the game is at this version: `"4"`.'),
    ] = None,
    key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            min_length=1,
            max_length=255,
            description="New for each move. Repeat it after a lost answer to get that answer.",
        ),
    ] = None,
) -> Guards:
    try:
        versions = None if if_match is None else versions_in(if_match)
    except ValueError:
        raise InvalidRequest(
            Flaw("If-Match", 'Use the game\'s ETag, which is its version in quotes, such as "4".')
        ) from None
    return Guards(bearer.credentials if bearer else None, versions, key)


MoveGuards = Annotated[Guards, Depends(_read_guards)]
