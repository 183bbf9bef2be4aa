"""The one fast path: how a request becomes a call to its endpoint.

Routes are declared in FastAPI's ordinary way, and FastAPI makes the OpenAPI document from them.
Its general request handler is replaced with this one, which reads bodies as the API promises and
works out at start-up what FastAPI works out at each request.

It calls every dependency. A route that uses what it does not support fails at start-up, so a
guard is never skipped in silence. A guard says no by raising a Refusal.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from poker_dice.api.body import decode_json, read_body
from poker_dice.api.invalid import body_flaws, parameter_flaw
from poker_dice.api.responses import JsonResponse
from poker_dice.errors import InvalidRequest
from poker_dice.play.patience import OneRequest


class _Parameter(NamedTuple):
    argument: str
    place: str
    name: str
    header: bytes
    default: object
    validate: Callable[[str], object]


class _Call:
    """An endpoint or a dependency, and how to find its arguments."""

    def __init__(self, dependant: Dependant) -> None:
        if dependant.call is None or (unsupported := _unsupported(dependant)):
            raise TypeError(f"JsonRoute cannot call {dependant.call!r}: it {unsupported}")
        self._function = dependant.call
        self._request_argument = (
            dependant.request_param_name or dependant.http_connection_param_name
        )
        self._dependencies = [(each.name, _Call(each)) for each in dependant.dependencies]
        self._bodies = [(field.name, _model(field)) for field in dependant.body_params]
        self._parameters = [
            _Parameter(
                field.name,
                place,
                field.alias,
                field.alias.lower().encode(),
                field.default,
                _validator(field),
            )
            for place, fields in (
                ("path", dependant.path_params),
                ("query", dependant.query_params),
                ("header", dependant.header_params),
            )
            for field in fields
        ]

    async def __call__(self, request: Request, headers: dict[bytes, bytes], body: bytes) -> Any:
        arguments: dict[str, object] = {}
        for argument, model in self._bodies:
            given = decode_json(body)
            try:
                arguments[argument] = model.model_validate({} if given is None else given)
            except ValidationError as error:
                raise InvalidRequest(*body_flaws(error, model)) from None
        for argument, place, name, header, default, validate in self._parameters:
            if place == "header":
                text = headers[header].decode("latin-1") if header in headers else None
            else:
                text = (request.path_params if place == "path" else request.query_params).get(name)
            try:
                arguments[argument] = default if text is None else validate(text)
            except ValidationError as error:
                raise InvalidRequest(parameter_flaw(error, name)) from None
        for argument_or_none, dependency in self._dependencies:
            value = await dependency(request, headers, body)
            if argument_or_none:
                arguments[argument_or_none] = value
        if self._request_argument:
            arguments[self._request_argument] = request
        return await self._function(**arguments)


class JsonRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        self._call = _Call(self.dependant)
        self.app = self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = _by_name(scope["headers"])
        body = await read_body(receive, headers.get(b"content-length"))
        with OneRequest():
            answer = await self._call(Request(scope, receive), headers, body)
        if not isinstance(answer, Response):
            answer = JsonResponse(answer, self.status_code or 200)
        await answer(scope, receive, send)


class RouteIndex:
    """The innermost middleware: finds a JsonRoute by its method and the last part of its path.

    The router would try each route in turn, behind two layers that a JsonRoute does not use. It
    still gets every request that is not found here.
    """

    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._router = app
        self._routes: dict[tuple[str, str], list[JsonRoute]] = {}
        for route in routes:
            if isinstance(route, JsonRoute):
                last = "{}" if route.path.endswith("}") else route.path.rpartition("/")[2]
                methods = route.methods or set()
                for method in {*methods, "HEAD"} if "GET" in methods else methods:
                    self._routes.setdefault((method, last), []).append(route)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path = scope["path"].removeprefix(scope.get("root_path", ""))
            for last in (path.rpartition("/")[2], "{}"):
                for route in self._routes.get((scope["method"], last), ()):
                    if found := route.path_regex.fullmatch(path):
                        scope["route"], scope["path_params"] = route, found.groupdict()
                        await route.app(scope, receive, send)
                        return
        await self._router(scope, receive, send)


def _by_name(lines: list[tuple[bytes, bytes]]) -> dict[bytes, bytes]:
    """A repeated header counts as one, with commas between its values."""
    headers: dict[bytes, bytes] = {}
    for name, value in lines:
        headers[name] = headers[name] + b", " + value if name in headers else value
    return headers


def _unsupported(dependant: Dependant) -> str | None:
    call = dependant.call
    if not (inspect.iscoroutinefunction(call) or inspect.iscoroutinefunction(type(call).__call__)):
        return "is not a plain `async def`"
    if len(dependant.body_params) > 1:
        return "has more than one body"
    if any(f.field_info.is_required() for f in dependant.query_params + dependant.header_params):
        return "has a required query parameter or header"
    if (
        dependant.cookie_params
        or dependant.response_param_name
        or dependant.background_tasks_param_name
        or dependant.security_scopes_param_name
    ):
        return "takes a kind of argument that only FastAPI's own handler provides"
    return None


def _model(field: Any) -> type[BaseModel]:
    annotation = field.field_info.annotation
    for candidate in (annotation, *getattr(annotation, "__args__", ())):
        if isinstance(candidate, type) and issubclass(candidate, BaseModel):
            return candidate
    raise TypeError(f"JsonRoute needs a Pydantic model for the body {field.name!r}")


def _validator(field: Any) -> Callable[[str], object]:
    info = field.field_info
    annotation: Any = info.annotation
    if info.metadata:
        annotation = Annotated[annotation, *info.metadata]
    return TypeAdapter(annotation).validator.validate_python
