"""Response classes, headers and JSON encoding."""

import re
from typing import TypeVar, cast

import msgspec
from fastapi import Response

T = TypeVar("T")

NO_STORE = {"Cache-Control": "no-store"}
# Caddy and Apache add the encoding to the ETag of a response that they compress, as in "1-gzip".
_ENCODING_SUFFIX = re.compile(r'(?:-{1,2}(?:gzip|br|zstd|deflate)){1,3}"')


class JsonResponse(Response):
    """Takes a value to encode, or JSON that is already encoded as bytes."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return content if isinstance(content, bytes) else msgspec.json.encode(content)


def etag(version: int) -> str:
    return f'"{version}"'


def without_encodings(etags: str) -> str:
    return _ENCODING_SUFFIX.sub('"', etags)


def game_response(
    content: object, version: int, *, status: int = 200, replayed: bool = False
) -> JsonResponse:
    """The response to a request that changed a game. It may hold a token, so it is not cached."""
    response = JsonResponse(content, status)
    # Already encoded, since every move has these.
    response.raw_headers += [(b"etag", etag(version).encode()), (b"cache-control", b"no-store")]
    if replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def trimmed(encoded: bytes) -> bytes:
    """A compact copy for caching, since the encoder's result keeps its whole buffer allocated."""
    return bytes(memoryview(encoded))


def pre_encoded(view: T) -> T:
    """For a cached part of a response, which the encoder then only copies.

    The result stands in for the view in a larger one. Nothing but msgspec can read it.
    """
    return cast(T, msgspec.Raw(trimmed(msgspec.json.encode(view))))


def on_one_line(value: object) -> bytes:
    """JSON with U+0085, U+2028 and U+2029 escaped, since some clients split lines at them."""
    encoded = msgspec.json.encode(value)
    if not encoded.isascii():
        for mark in "\x85\u2028\u2029":
            encoded = encoded.replace(mark.encode(), b"\\u%04x" % ord(mark))
    return encoded
