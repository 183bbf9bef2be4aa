"""The stream's response.

FastAPI's own server-sent events do not fit: they send a 200 before the generator can raise an
error, cannot respond with 204, and ping with a comment, which no script can see.
"""

import asyncio

from fastapi import Response
from starlette.types import Receive, Scope, Send

from poker_dice.api.games.views import show_time
from poker_dice.api.http.responses import NO_STORE
from poker_dice.play.caller import Caller
from poker_dice.play.live.feed import Update
from poker_dice.play.live.watches import Ping, Watch, Watches

_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    # These ask proxies to pass each message on at once, neither compressed nor buffered.
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
}
_UPDATE = b'id: %d\ndata: {"game":%b,"events":[%b]}\n\n'


class GameStream(Response):
    def __init__(self, watches: Watches, game_id: str, after: int | None, caller: Caller) -> None:
        super().__init__(headers=_HEADERS)
        del self.headers["Content-Length"]
        self._watching = watches.open(game_id, after, caller)
        self._after = after

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._watching as watch:
            first = await watch.update()
            game = first.game
            if game.result and self._after is not None and self._after >= game.version:
                await Response(None, 204, NO_STORE)(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            if scope["method"] != "HEAD":
                await _write(send, first)
                del first  # its events may be many, and a stream may stay open for days
                if game.result is None:
                    await _follow(watch, receive, send)
            await send({"type": "http.response.body"})


async def _follow(watch: Watch, receive: Receive, send: Send) -> None:
    listening = asyncio.create_task(_stop_on_disconnect(watch, receive))
    try:
        while True:
            await watch.wait()
            if message := await watch.message():
                await _write(send, message)
                if isinstance(message, Update) and message.game.result:
                    return
            elif watch.ending:
                return
    finally:
        listening.cancel()


async def _stop_on_disconnect(watch: Watch, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watch.stop()


async def _write(send: Send, message: Update | Ping) -> None:
    if isinstance(message, Ping):
        frame = b'event: ping\ndata: {"time":"%b"}\n\n' % show_time(message.at).encode()
    else:
        frame = _UPDATE % (message.game.version, message.rendered_game, message.rendered_events)
    await send({"type": "http.response.body", "body": frame, "more_body": True})
