"""Cross-origin requests. No cookies are used, so any header may be sent."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_EXPOSED = ("ETag", "Location", "Idempotent-Replayed", "Retry-After", "WWW-Authenticate", "Date")


class Cors(CORSMiddleware):
    """Starlette's, with a short cut for when every origin gets the same headers."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            origins,
            ["*"],
            ["*"],
            expose_headers=_EXPOSED,
            max_age=7200,
            allow_private_network=True,
        )
        self._for_all = [
            (name.lower().encode(), value.encode()) for name, value in self.simple_headers.items()
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self.allow_all_origins or scope.get("method") == "OPTIONS":
            await super().__call__(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *self._for_all]
            await send(message)

        await self.app(scope, receive, with_headers)
