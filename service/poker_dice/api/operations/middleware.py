"""Counts each request in the metrics, writes its line in the access log, and echoes its id."""

from collections.abc import Awaitable
from http import HTTPMethod
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from poker_dice.api.operations.access_log import ENTRY, AccessLog, Entry, note_code
from poker_dice.api.operations.metrics import Metrics
from poker_dice.api.operations.request_ids import read_request_id, with_request_id
from poker_dice.errors import InternalError
from poker_dice.play.players.authentication import player_note

_METHODS = frozenset(method.value for method in HTTPMethod)


class AccessLogMiddleware:
    """Measures up to the start of the response, so that a stream is not seen as a slow request."""

    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: AccessLog) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began = perf_counter()
        responded = False
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        request_id = read_request_id(scope)
        entry = None
        if self._access_log.is_on and (entry := self._access_log.begin(scope, method, request_id)):
            scope[ENTRY] = entry
            player_note.set(entry)

        def send_and_report(message: Message) -> Awaitable[None]:
            nonlocal responded
            if message["type"] == "http.response.start":
                responded = True
                self._report(scope, method, entry, message["status"], perf_counter() - began)
                if request_id:
                    message["headers"] = with_request_id(message.get("headers", ()), request_id)
            return send(message)

        try:
            await self._app(scope, receive, send_and_report)
        except Exception:
            # Starlette's outermost middleware sends the 500.
            if not responded:
                note_code(scope, InternalError.code)
                self._report(scope, method, entry, 500, perf_counter() - began)
            raise

    def _report(
        self, scope: Scope, method: str, entry: Entry | None, status: int, seconds: float
    ) -> None:
        route = getattr(scope.get("route"), "path", "other")
        self._metrics.count_request(method, route, status, seconds)
        if entry:
            entry.write(status, seconds)
