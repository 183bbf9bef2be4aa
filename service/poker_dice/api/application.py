"""The routers, middleware and exception handlers, put together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from fastapi import APIRouter, Depends, FastAPI, params
from fastapi.dependencies.models import Dependant
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.routing import BaseRoute
from starlette.types import Lifespan

from poker_dice.api import advice, leaderboard, matches, owner, puzzles
from poker_dice.api.callers import router as callers
from poker_dice.api.callers.host_users import host_user_dependency
from poker_dice.api.deps import Service, get_caller
from poker_dice.api.events import router as events
from poker_dice.api.games import router as games
from poker_dice.api.http.middleware import PacingMiddleware, RootPathMiddleware, ShutdownMiddleware
from poker_dice.api.http.routing import HotRoute, after_guards
from poker_dice.api.moves import router as moves
from poker_dice.api.openapi import router as openapi
from poker_dice.api.openapi.document import make_document, operation_id
from poker_dice.api.operations import request_ids
from poker_dice.api.operations import router as operations
from poker_dice.api.operations.middleware import AccessLogMiddleware
from poker_dice.api.pages import router as pages
from poker_dice.api.players import router as players
from poker_dice.api.problems import router as problems
from poker_dice.api.problems.handlers import HANDLERS
from poker_dice.api.reviews import router as reviews
from poker_dice.api.rulesets import router as rulesets
from poker_dice.api.scoring import router as scoring
from poker_dice.api.socket import router as socket
from poker_dice.api.stream import router as stream


class Unguarded(NamedTuple):
    """A router that a host's guards do not cover."""

    router: APIRouter


# Routes are tried in turn, so the busiest come first.
ROUTERS: list[APIRouter | Unguarded] = [
    scoring.router,
    moves.router,
    scoring.many_hands_router,
    games.router,
    events.router,
    stream.router,
    socket.handshake_router,
    Unguarded(socket.router),  # its handshake is guarded
    advice.router,
    reviews.router,
    puzzles.router,
    rulesets.router,
    players.router,
    matches.router,
    leaderboard.router,
    owner.router,
    callers.router,
    Unguarded(operations.probes_router),  # an orchestrator cannot sign in
    operations.router,
    Unguarded(pages.router),
    Unguarded(openapi.router),
    Unguarded(problems.router),
]
_EXPOSED = (
    "ETag",
    "Location",
    "Idempotent-Replayed",
    "Retry-After",
    "WWW-Authenticate",
    "Date",
    request_ids.HEADER,
)


def create_api(
    service: Service,
    *,
    guards: Sequence[params.Depends],
    current_user: Callable[..., Any] | None,
    lifespan: Lifespan[FastAPI],
    root_path: str,
) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        lifespan=lifespan,
        exception_handlers=HANDLERS,
        # Traces would hold whole game ids, and asking whether they are on costs each request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state["poker_dice"] = service
    app.openapi = cache(partial(make_document, app, _api_routes(ROUTERS)))  # type: ignore[method-assign]
    user = [host_user_dependency(current_user, service.cors_origins)] if current_user else []
    for entry in (*ROUTERS, *_HEADS):
        for router, from_host in _with_hosts_dependencies(entry, guards, user):
            if router.route_class is HotRoute and not from_host:
                _add_directly(app, router)
            else:
                app.include_router(
                    router,
                    dependencies=from_host and [*from_host, Depends(after_guards)],
                    generate_unique_id_function=operation_id,
                )

    if (guards or user) and _has_get_with_a_body(app):
        raise TypeError(
            "A guard or a current_user with a body parameter would change the body of every route. "
            "Have it take the Request instead."
        )

    # Listed from the innermost to the outermost.
    app.add_middleware(PacingMiddleware)
    app.add_middleware(ShutdownMiddleware)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=service.cors_origins,
        # Credentials are not allowed, so any method and header may be sent.
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=_EXPOSED,
        max_age=7200,
        allow_private_network=True,
    )
    app.add_middleware(AccessLogMiddleware, service.metrics, service.access_log)
    if root_path:
        app.add_middleware(RootPathMiddleware, root_path)
    return app


def _add_directly(app: FastAPI, router: APIRouter) -> None:
    """FastAPI matches an included router's routes twice, which is a sixth of a score's time."""
    for route in _api_routes([router]):
        app.router.add_api_route(
            route.path,
            route.endpoint,
            methods=route.methods,
            name=route.name,
            dependencies=route.dependencies,
            status_code=route.status_code,
            tags=route.tags,
            summary=route.summary,
            response_model=route.response_model,
            responses=route.responses,
            openapi_extra=route.openapi_extra,
            generate_unique_id_function=operation_id,
            route_class_override=HotRoute,
        )


def _with_hosts_dependencies(
    entry: APIRouter | Unguarded, guards: Sequence[params.Depends], user: Sequence[params.Depends]
) -> Iterator[tuple[APIRouter, Sequence[params.Depends]]]:
    """Splits a router if only some of its routes need the host's user."""
    if isinstance(entry, Unguarded):
        yield entry.router, []
    elif not user:
        yield entry, guards
    else:
        for needs_user, routes in groupby(entry.routes, _needs_caller):
            yield APIRouter(routes=list(routes)), [*guards, *user] if needs_user else guards


def _needs_caller(route: BaseRoute) -> bool:
    return not isinstance(route, APIRoute) or _depends_on_caller(route.dependant)


def _depends_on_caller(dependant: Dependant) -> bool:
    return dependant.call is get_caller or any(map(_depends_on_caller, dependant.dependencies))


def _has_get_with_a_body(app: FastAPI) -> bool:
    routes = iter_route_contexts(app.routes)
    return any(route.body_field for route in routes if "GET" in (route.methods or ()))


def _api_routes(entries: Iterable[APIRouter | Unguarded]) -> list[APIRoute]:
    routers = (each.router if isinstance(each, Unguarded) else each for each in entries)
    return [route for router in routers for route in router.routes if isinstance(route, APIRoute)]


def _heads(entries: Iterable[APIRouter | Unguarded]) -> APIRouter:
    """Adds a HEAD route for each GET route, which FastAPI does not do by itself."""
    heads = APIRouter(include_in_schema=False)
    for route in _api_routes(entries):
        if "GET" in (route.methods or ()):
            heads.add_api_route(
                route.path,
                route.endpoint,
                methods=["HEAD"],
                dependencies=route.dependencies,
                response_model=None,
                route_class_override=type(route),
            )
    return heads


_HEADS: list[APIRouter | Unguarded] = [
    _heads(each for each in ROUTERS if not isinstance(each, Unguarded)),
    Unguarded(_heads(each for each in ROUTERS if isinstance(each, Unguarded))),
]
