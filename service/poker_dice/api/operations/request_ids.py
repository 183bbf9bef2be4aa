"""The X-Request-ID header, by which a client or a proxy finds its request in the log."""

import re
from collections.abc import Iterable

from starlette.types import Scope

from poker_dice.api.operations.redaction import JWT

HEADER = "X-Request-ID"

Headers = Iterable[tuple[bytes, bytes]]

_NAME = HEADER.lower().encode()
_PLAIN = re.compile(r"[\w.:+/-]{1,64}", re.ASCII)
# A token, or a game's id with something added. Exactly 32 digits are what nginx sends.
_HEX_SECRET = re.compile(r".[0-9a-fA-F]{32}|[0-9a-fA-F]{32}.")
_SECRET_HEADERS = (b"authorization", b"dice-token", b"idempotency-key", b"cookie")
# A shorter id, such as a counter, would be found in a request by chance.
_MIN_SECRET_LENGTH = 16


def read_request_id(scope: Scope) -> str | None:
    """Goes only by the form, so that the echo tells a client nothing about any secret."""
    for name, value in scope["headers"]:
        if name == _NAME:
            text: str = value.decode("latin-1")
            is_sane = _PLAIN.fullmatch(text) and not (_HEX_SECRET.search(text) or JWT.search(text))
            return text if is_sane else None
    return None


def with_request_id(headers: Headers, request_id: str | None) -> list[tuple[bytes, bytes]]:
    """Returns a new list, since a response may be cached. A host's own header takes precedence."""
    headers = list(headers)
    if request_id and _NAME not in dict(headers):
        headers.append((_NAME, request_id.encode()))
    return headers


def private_parts(scope: Scope) -> bytes:
    """The parts of a request's head that may hold a game's id or a secret."""
    credentials = [value for name, value in scope["headers"] if name in _SECRET_HEADERS]
    return b" ".join([scope["path"].encode(errors="replace"), scope["query_string"], *credentials])


def is_copied_from(request_id: str, source: bytes) -> bool:
    """Ignores case and hyphens, since a game's id may have been rewritten as a UUID."""
    if len(request_id) < _MIN_SECRET_LENGTH:
        return False
    return request_id.encode().lower().replace(b"-", b"") in source.lower().replace(b"-", b"")


def names_user(request_id: str, user_id: str) -> bool:
    """Only as a whole word, since a user id such as 42 is part of many a random id."""
    if user_id not in request_id:
        return False
    word = rf"(?<![A-Za-z0-9]){re.escape(user_id)}(?![A-Za-z0-9])"
    return re.search(word, request_id) is not None
