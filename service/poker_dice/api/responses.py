"""Answers on the wire."""

import orjson
from starlette.responses import Response

from poker_dice.api import answers
from poker_dice.api.parameters import etag


class JsonResponse(Response):
    """Takes an answer, or JSON that is written already as bytes."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return content if isinstance(content, bytes) else orjson.dumps(content)


def game_response(game: answers.Game, *, status: int = 200, replayed: bool = False) -> JsonResponse:
    """The answer to a request that changed a game. It may hold a token, so no cache may keep it."""
    headers = {"ETag": etag(game["version"]), "Cache-Control": "no-store"}
    if replayed:
        headers["Idempotent-Replayed"] = "true"
    return JsonResponse(game, status, headers)
