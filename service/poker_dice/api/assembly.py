"""The routes and middleware, put together."""

from collections.abc import Sequence
from functools import cache, partial

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.types import Lifespan

from poker_dice.api.cors import Cors
from poker_dice.api.errors import ProblemMiddleware, answer_router_error
from poker_dice.api.metrics import Metrics
from poker_dice.api.observing import ObservingMiddleware
from poker_dice.api.openapi import make_document, operation_id
from poker_dice.api.routes.advice import add_advice_routes
from poker_dice.api.routes.games import add_create_route, add_join_route, add_reading_routes
from poker_dice.api.routes.moves import add_move_routes
from poker_dice.api.routes.operations import add_operations_routes
from poker_dice.api.routes.pages import add_page_routes
from poker_dice.api.routes.rulesets import add_ruleset_routes
from poker_dice.api.routes.scoring import add_scoring_routes
from poker_dice.api.routes.stream import add_stream_route
from poker_dice.api.routing import JsonRoute, RouteIndex
from poker_dice.play.games import Games
from poker_dice.play.watching import Watches


def create_api(
    games: Games,
    watches: Watches,
    metrics: Metrics,
    *,
    cors_origins: Sequence[str],
    access_log: bool,
    lifespan: Lifespan[FastAPI],
) -> FastAPI:
    app = FastAPI(
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=operation_id,
        exception_handlers={HTTPException: answer_router_error},
        # Traces would hold whole game ids, and asking whether they are on costs each request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    # Innermost first, so whatever is added later runs before any route is found.
    app.add_middleware(RouteIndex, app.routes)
    app.add_middleware(ProblemMiddleware)
    app.add_middleware(Cors, cors_origins)
    app.add_middleware(ObservingMiddleware, metrics, access_log)
    # Straight onto the app's router: `include_router` would put FastAPI's own handler back.
    api = app.router
    api.route_class = JsonRoute
    add_create_route(api, games)
    add_move_routes(api, games)
    add_reading_routes(api, games)
    add_join_route(api, games)
    add_stream_route(api, watches)
    add_scoring_routes(api)
    add_advice_routes(api, games)
    add_ruleset_routes(api)
    add_operations_routes(api, games, metrics)
    add_page_routes(api)
    app.openapi = cache(partial(make_document, app.routes))  # type: ignore[method-assign]
    return app
