"""The middleware around every route."""

import asyncio
from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from poker_dice.api.problems.handlers import refuse
from poker_dice.errors import StoreUnavailable

_READERS = ("/events", "/stream", "/socket")
_READERS_PER_ITERATION = 8


class PacingMiddleware:
    """Spreads a burst of readers over many event loop iterations, so that moves run in between.

    It is not a dependency, since routing a few hundred requests would itself hold up a move.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._semaphore = asyncio.Semaphore(_READERS_PER_ITERATION)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        is_reader = scope.get("path", "").endswith(_READERS)
        return (self._call_in_turn if is_reader else self._app)(scope, receive, send)

    async def _call_in_turn(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._semaphore:
            await asyncio.sleep(0)
        await self._app(scope, receive, send)


class RootPathMiddleware:
    """Like uvicorn's --root-path. FastAPI's `root_path` leaves the prefix out of redirects."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app = app
        self._root_path = root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and not scope.get("root_path"):
            scope["root_path"] = self._root_path
            scope["path"] = self._root_path + scope["path"]
        await self._app(scope, receive, send)


class ShutdownMiddleware:
    """Responds with a 503 to a request that is cancelled because the server is stopping."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = False

        def noting_start(message: Message) -> Awaitable[None]:
            nonlocal started
            started = True
            return send(message)

        try:
            await self._app(scope, receive, noting_start)
        except asyncio.CancelledError:
            if not started:
                stopped = StoreUnavailable("The server stopped before it could answer.")
                await refuse(stopped, scope)(scope, receive, send)
            raise
