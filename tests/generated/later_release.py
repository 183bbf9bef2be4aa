"""The service as a later release might answer, with all that the guide says is safe to add."""

import json

from fastapi import Response

from poker_dice.app import create_app
from poker_dice.settings import Settings

# Their keys are data, and all their values have one type.
_MAPS = ("metadata", "odds")
_EVENT = {"type": "cheered", "seq": 1000, "at": "2030-01-01T12:00:00.000Z", "round": 1, "seat": 0}


def create_later_app():
    app = create_app(Settings(access_log=False))

    @app.middleware("http")
    async def grow_responses(request, call_next):
        response = await call_next(request)
        if not response.headers.get("content-type", "").endswith("json"):
            return response
        body = b"".join([chunk async for chunk in response.body_iterator])
        del response.headers["content-length"]
        grown = json.dumps(_grown(json.loads(body)))
        return Response(grown, response.status_code, response.headers)

    return app


def _grown(value):
    if isinstance(value, list):
        return [_grown(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "events" in value:
        value["events"].append(dict(_EVENT))
    if "actions" in value:
        value["actions"].append("cheer")
    if value.get("decided_by"):
        value["decided_by"] = "coin_toss"
    fields = {name: part if name in _MAPS else _grown(part) for name, part in value.items()}
    return fields | {"added_later": {"numbers": [1, 2]}}
