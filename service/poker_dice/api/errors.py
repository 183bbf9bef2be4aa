"""Turning whatever a request raises into a problem."""

import asyncio
import logging

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from poker_dice.api.problems import InternalError, MethodNotAllowed, NotFound, problem_response
from poker_dice.errors import Refusal
from poker_dice.play.repository import StoreUnavailable

log = logging.getLogger(__name__)


class ProblemMiddleware:
    """Sits inside the CORS middleware. Starlette's own 500 is made outside it, and lacks CORS."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def noting_start(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, noting_start)
        except ClientDisconnect:
            return
        except asyncio.CancelledError:
            if not started and scope["type"] == "http":
                stopped = StoreUnavailable("The server stopped before it could answer.")
                await problem_response(stopped, scope)(scope, receive, send)
            raise
        except Exception as error:
            if started or scope["type"] != "http":
                raise
            await problem_response(_as_refusal(error), scope)(scope, receive, send)


async def answer_router_error(request: Request, error: Exception) -> Response:
    """The router and the static files raise HTTPException; no route does."""
    if not isinstance(error, HTTPException) or error.status_code != 405:
        missing = NotFound("Nothing is served at this path. The routes are listed at /docs.")
        return problem_response(missing, request.scope)
    allowed = (error.headers or {}).get("Allow", "GET")
    refusal = MethodNotAllowed(f"This route does not take {request.method[:20]}. Use {allowed}.")
    response = problem_response(refusal, request.scope)
    response.headers["Allow"] = allowed
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    log.error("A request failed", exc_info=error)
    return InternalError(
        "The server failed, through no fault of this request, and has logged why. "
        "Get the game to see where it stands."
    )
