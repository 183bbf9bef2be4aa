"""HTTP to an ASGI app in this process, with no socket."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx

_App = Callable[[Any, Any, Any], Awaitable[None]]


class InProcessTransport(httpx.BaseTransport):
    """Runs each request on another thread, so that Ctrl-C never interrupts the event loop.

    The app's lifespan is not run: its heartbeat would take a pause at a prompt for an outage, and a
    game in memory with no deadline needs no background work.
    """

    def __init__(self, app: _App) -> None:
        self._asgi = httpx.ASGITransport(app, raise_app_exceptions=False)
        self._runner = asyncio.Runner()
        self._thread = ThreadPoolExecutor(1)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        return self._thread.submit(lambda: self._runner.run(self._respond(request))).result()

    def close(self) -> None:
        with self._thread:
            self._thread.submit(self._runner.close).result()

    async def _respond(self, request: httpx.Request) -> httpx.Response:
        response = await self._asgi.handle_async_request(request)
        body = await response.aread()
        return httpx.Response(response.status_code, headers=response.headers, content=body)
