"""A game as server-sent events.

Not FastAPI's own: those send a 200 before the generator can refuse, cannot answer 204, and ping
with a comment, which no script can see.
"""

import asyncio
from contextlib import aclosing
from typing import Annotated

import orjson
from fastapi import APIRouter, Header, Query, Response
from starlette.types import Receive, Scope, Send

from poker_dice.api import answers
from poker_dice.api.describing import GAME_PROBLEMS, problems
from poker_dice.api.parameters import GameId, resume_point
from poker_dice.api.views.games import show_events, show_game, show_time
from poker_dice.errors import InvalidRequest
from poker_dice.game.events import Step
from poker_dice.game.state import Game
from poker_dice.play.patience import OneRequest
from poker_dice.play.watching import Ping, TooManyStreams, Watch, Watches

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    # These ask proxies to pass each message on at once, neither compressed nor buffered.
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def _frame(data: str, **fields: object) -> dict[str, object]:
    """One message's schema. OpenAPI 3.1 has no `itemSchema`, so tools look for it in `schema`."""
    content = {"$ref": f"#/components/schemas/{data}"}
    text = {"type": "string", "contentMediaType": "application/json", "contentSchema": content}
    return {"type": "object", "properties": {**fields, "data": text}, "required": [*fields, "data"]}


_MESSAGES = [
    _frame("StreamMessage", id={"type": "string"}),
    _frame("StreamPing", event={"const": "ping"}),
]


class _GameStream(Response):
    def __init__(self, watches: Watches, game_id: str, after: int | None) -> None:
        super().__init__()
        self._watching = watches.open(game_id, after)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._watching as watch:
            with OneRequest():
                first = await watch.first()
            if first is None:
                await Response(None, 204, {"Cache-Control": "no-store"})(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
            if scope["method"] != "HEAD":
                await _write(send, first)
                # The first message's events may be many, and a stream may stay open for days.
                game, first = first.game, None
                await _follow(watch, game, receive, send)
            await send({"type": "http.response.body"})


async def _follow(watch: Watch, game: Game, receive: Receive, send: Send) -> None:
    # The body has been read, so all that can still be received is the disconnect.
    gone = asyncio.ensure_future(receive())
    gone.add_done_callback(lambda _: watch.end())
    try:
        async with aclosing(watch.following(game)) as messages:
            async for message in messages:
                await _write(send, message)
    finally:
        gone.cancel()


async def _write(send: Send, message: Step | Ping) -> None:
    if isinstance(message, Ping):
        ping: answers.StreamPing = {"time": show_time(message.at)}
        frame = b"event: ping\ndata: %b\n\n" % orjson.dumps(ping)
    else:
        game, events = message
        data: answers.StreamMessage = {"game": show_game(game), "events": show_events(game, events)}
        frame = b"id: %d\ndata: %b\n\n" % (game.version, orjson.dumps(data))
    await send({"type": "http.response.body", "body": frame, "more_body": True})


def add_stream_route(api: APIRouter, watches: Watches) -> None:
    @api.get(
        "/games/{id}/stream",
        tags=["Online"],
        summary="Follow a game live",
        response_class=Response,
        responses={
            200: {
                "description": "Server-sent events. The schema is that of each message.",
                "content": {"text/event-stream": {"schema": {"anyOf": _MESSAGES}}},
            },
            204: {"description": "The game is finished and you have seen all of it."},
            **problems(*GAME_PROBLEMS, InvalidRequest, TooManyStreams),
        },
    )
    async def stream_game(
        game_id: GameId,
        after: Annotated[
            int | None, Query(ge=0, description="Begin with the events after this `seq`.")
        ] = None,
        last_event_id: Annotated[
            str | None,
            Header(alias="Last-Event-ID", description="Sent by `EventSource`; overrides `after`."),
        ] = None,
    ) -> Response:
        """For a plain `EventSource` and `onmessage`; needs no token.

        - Each message has `id: <version>` and a `StreamMessage` as its data: the whole game, and
          the events since the message before (the newest 1,000 at most). The first comes at once.
        - After 15 idle seconds comes an event named `ping`, with a `StreamPing`.
        - The stream closes after `finished`.

        Swagger UI shows a stream only once it has closed, so try this on a finished game."""
        return _GameStream(watches, game_id, resume_point(last_event_id, after))
