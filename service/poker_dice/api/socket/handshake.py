"""Authorising a WebSocket's handshake.

FastAPI gives a socket's dependencies no Request, so a host's guards could not run on it. The
handshake is therefore sent through the app as an ordinary GET request.
"""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from fastapi import Response, WebSocket
from starlette.types import Message

from poker_dice.api.operations.access_log import Entry
from poker_dice.play.caller import Caller

HANDSHAKE = "poker_dice.handshake"


class Admission(NamedTuple):
    after: int | None
    watcher: Caller  # whose share of the streams the socket counts against
    sender: Caller  # who a message without a token is from
    log_entry: Entry | None  # the handshake's, if the access log is on


@dataclass
class Handshake:
    """Passed in the GET's scope, and filled in by its endpoint."""

    admission: Admission | None = None


async def send_as_get(websocket: WebSocket, handshake: Handshake) -> Response:
    """Returns the app's response, which is an error unless `handshake.admission` is now set."""
    # The "fastapi" keys are about the WebSocket route, and would mislead the second routing.
    scope = {key: value for key, value in websocket.scope.items() if not key.startswith("fastapi")}
    # A copy, so that what a dependency notes there is gone when the host is asked again.
    scope["state"] = dict(scope.get("state", {}))
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    scope |= {"type": "http", "method": "GET", "scheme": scheme, HANDSHAKE: handshake}
    response = Response()
    unsent = [{"type": "http.request"}]

    async def receive() -> Message:
        return unsent.pop() if unsent else await asyncio.Future()

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            response.status_code = message["status"]
            response.raw_headers = message["headers"]
        else:
            response.body += message.get("body", b"")

    await websocket.app(scope, receive, send)
    return response
