"""Answers on the wire."""

from collections.abc import Mapping

import orjson
from starlette.responses import Response

from poker_dice.api import answers
from poker_dice.api.parameters import etag


class JsonResponse(Response):
    """Takes an answer, or JSON that is written already as bytes."""

    def __init__(
        self,
        content: object,
        status_code: int = 200,
        headers: Mapping[str, str] | None = None,
        media_type: str = "application/json",
    ) -> None:
        # Starlette's constructor allows for much that is not needed here, at each request's cost.
        self.status_code = status_code
        self.background = None
        self.body = content if isinstance(content, bytes) else orjson.dumps(content)
        self.raw_headers = [
            (b"content-type", media_type.encode()),
            (b"content-length", b"%d" % len(self.body)),
        ]
        for name, value in (headers or {}).items():
            self.raw_headers.append((name.lower().encode(), value.encode()))


def game_response(game: answers.Game, *, status: int = 200, replayed: bool = False) -> JsonResponse:
    """The answer to a request that changed a game. It may hold a token, so no cache may keep it."""
    headers = {"ETag": etag(game["version"]), "Cache-Control": "no-store"}
    if replayed:
        headers["Idempotent-Replayed"] = "true"
    return JsonResponse(game, status, headers)
