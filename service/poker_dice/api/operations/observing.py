"""One count and one log line for each request."""

import logging
from collections.abc import Awaitable
from http import HTTPMethod
from time import perf_counter
from urllib.parse import quote

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from poker_dice.api.operations.metrics import Metrics

_METHODS = frozenset(method.value for method in HTTPMethod)

log = logging.getLogger("poker_dice.access")


class ObservingMiddleware:
    """Reports when the answer begins, so that a stream is not seen as an hour's delay."""

    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, answered = perf_counter(), False

        def observing(message: Message) -> Awaitable[None]:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._report(scope, message["status"], perf_counter() - began)
            return send(message)

        try:
            await self._app(scope, receive, observing)
        except Exception:
            # The 500 is made further out.
            if not answered:
                self._report(scope, 500, perf_counter() - began)
            raise

    def _report(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = getattr(scope.get("route"), "path", "other")
        self._metrics.count_request(method, route, status, seconds)
        if self._access_log:
            # Quoted, as both come from the client. The query may hold anything, and is left out.
            client = quote(scope["client"][0][:64], safe=":") if scope.get("client") else "-"
            path = quote(scope["path"][:200], errors="replace")
            log.info("%s %s %s %d %.1fms", client, method, path, status, seconds * 1000)
