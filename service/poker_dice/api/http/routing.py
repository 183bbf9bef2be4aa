"""The API's two route classes, both built on FastAPI's `get_route_handler()`."""

from collections.abc import Callable, Coroutine
from functools import cached_property
from inspect import isclass, signature
from typing import Any, cast

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute, iter_route_contexts
from pydantic import ValidationError

from poker_dice.api.http.body import JsonRequest, parse_json, read_body
from poker_dice.api.http.direct_calls import DirectCalls, NeedsSolver
from poker_dice.api.http.schemas import RequestBody
from poker_dice.api.operations.access_log import ENTRY, note_body
from poker_dice.errors import refuse_any
from poker_dice.play.limits.store_deadline import StoreDeadline, restart_deadline

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_GUARDS_RESPONSE = "poker_dice.guards_response"


class JsonRoute(APIRoute):
    """Reads the body as JSON whatever its Content-Type, and starts the request's timeout."""

    @property
    def body_model(self) -> type[RequestBody] | None:
        model = self.body_field.field_info.annotation if self.body_field else None
        return cast(type[RequestBody] | None, model)

    def get_route_handler(self) -> Handler:
        ordinary = super().get_route_handler()
        # A POST with no fields has the same limits on its body as any other.
        model = self.body_model or (RequestBody if "POST" in (self.methods or ()) else None)

        async def handler(request: Request) -> Response:
            raw = b"" if model is None else await read_body(request)
            if ENTRY in request.scope:
                note_body(request.scope[ENTRY], raw)
            if response := await self.respond_directly(request, model, raw):
                return response
            if model is not None:
                given = parse_json(raw)
                refuse_any(model.misplaced(request.query_params.multi_items(), given))
                request = JsonRequest(request, raw, given)
            with StoreDeadline():
                return _with_guards_headers(request, await ordinary(request))

        return handler

    async def respond_directly(
        self, request: Request, model: type[RequestBody] | None, raw: bytes
    ) -> Response | None:
        """Returns None to leave the request to FastAPI."""
        return None


class HotRoute(JsonRoute):
    """Calls the dependencies that its endpoint declares by itself, which is faster.

    FastAPI's own handler still serves a request with a guard, an override, a query string, or input
    that is not plainly valid.
    """

    @cached_property
    def direct_calls(self) -> DirectCalls | None:
        """None if only FastAPI can call the endpoint, or make a response of its result."""
        returns = signature(self.endpoint, eval_str=True).return_annotation
        if not (isclass(returns) and issubclass(returns, Response)):
            return None
        try:
            return DirectCalls(self.dependant)
        except NeedsSolver:
            return None

    async def respond_directly(
        self, request: Request, model: type[RequestBody] | None, raw: bytes
    ) -> Response | None:
        app = request.app
        calls = self.direct_calls
        if calls is None or request.scope["query_string"]:
            return None
        if app.dependency_overrides or self.endpoint in _guarded_endpoints(app):
            return None
        try:
            values = calls.read(request, model and model.model_validate_json(raw or b"{}"))
        except ValidationError:
            return None
        with StoreDeadline():
            response: Response = await calls.run(values)
        return response


async def after_guards(request: Request, response: Response) -> None:
    """Runs after a host's guards, so that their time does not count against the timeout."""
    restart_deadline()
    request.scope[_GUARDS_RESPONSE] = response


def _with_guards_headers(request: Request, response: Response) -> Response:
    """FastAPI drops a dependency's headers and cookies if the endpoint returns a Response."""
    if theirs := request.scope.get(_GUARDS_RESPONSE):
        ours = response.raw_headers
        ours.extend([header for header in theirs.raw_headers if header not in ours])
    return response


def _guarded_endpoints(app: FastAPI) -> set[object]:
    try:
        guarded: set[object] = app.state["guarded_endpoints"]
    except KeyError:
        routes = iter_route_contexts(app.routes)
        guarded = {route.endpoint for route in routes if getattr(route, "dependencies", None)}
        app.state["guarded_endpoints"] = guarded
    return guarded
