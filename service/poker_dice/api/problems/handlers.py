"""Exception handlers that respond with problems. A host app's errors keep FastAPI's format."""

from typing import Any

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler, request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Scope

from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.operations.access_log import note_code
from poker_dice.api.operations.request_ids import read_request_id, with_request_id
from poker_dice.api.problems.validation import flaws_in
from poker_dice.api.problems.views import problem_response
from poker_dice.errors import (
    InternalError,
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    Refusal,
)


def refuse(refusal: Refusal, scope: Scope) -> Response:
    note_code(scope, refusal.code)
    return problem_response(refusal, scope)


async def handle_refusal(request: Request, refusal: Refusal) -> Response:
    return refuse(refusal, request.scope)


async def handle_validation_error(request: Request, error: RequestValidationError) -> Response:
    route = request.scope.get("route")
    if not isinstance(route, JsonRoute):
        return await request_validation_exception_handler(request, error)
    refusal = InvalidRequest(*flaws_in(error.errors(), route.body_model))
    return refuse(refusal, request.scope)


async def handle_http_error(request: Request, error: HTTPException) -> Response:
    route = request.scope.get("route")
    from_a_route = isinstance(route, APIRoute) and request.method in (route.methods or ())
    if from_a_route or error.status_code not in (404, 405):
        return await http_exception_handler(request, error)
    if error.status_code == 404:
        missing = NotFound("Nothing is served at this path. The routes are listed at /docs.")
        return refuse(missing, request.scope)
    allowed = ", ".join(_methods_at(request)) or (error.headers or {}).get("Allow", "GET")
    refusal = MethodNotAllowed(f"This route does not take {request.method[:20]}. Use {allowed}.")
    response = refuse(refusal, request.scope)
    response.headers["Allow"] = allowed
    return response


async def handle_disconnect(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=400)


async def handle_bug(request: Request, error: Exception) -> ASGIApp:
    """Starlette sends this from outside all middleware, so it needs the headers that those add."""
    problem = problem_response(InternalError(), request.scope)
    # uvicorn closes the connection after an exception, so the client must not reuse it.
    problem.headers["Connection"] = "close"
    problem.raw_headers = with_request_id(problem.raw_headers, read_request_id(request.scope))
    response: ASGIApp = problem
    for kind, _, options in request.app.user_middleware:
        if kind is CORSMiddleware:
            response = CORSMiddleware(response, **options)
    return response


HANDLERS: dict[Any, Any] = {
    Refusal: handle_refusal,
    RequestValidationError: handle_validation_error,
    HTTPException: handle_http_error,
    ClientDisconnect: handle_disconnect,
    Exception: handle_bug,
}


def _methods_at(request: Request) -> list[str]:
    """Starlette's Allow header lists only the first matching route, and each method has its own."""
    path = getattr(request.scope.get("route"), "path", None)
    routes = [route for route in iter_route_contexts(request.app.routes) if route.path == path]
    return sorted({method for route in routes for method in route.methods or ()})
