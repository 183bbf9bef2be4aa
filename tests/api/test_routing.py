"""The fast path may never skip a guard."""

from typing import Annotated

import pytest
from fastapi import APIRouter, Cookie, Depends, FastAPI, Header
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.routing import APIRoute
from poker_dice.api.errors import ProblemMiddleware

from poker_dice.api.routing import JsonRoute, RouteIndex
from poker_dice.app import create_app
from poker_dice.play.access import InvalidInvite
from tests.support.servers import served


async def guard(password: Annotated[str | None, Header()] = None):
    if password != "open":
        raise InvalidInvite("No.")


async def through_another(_: Annotated[None, Depends(guard)]):
    pass


async def plain():
    return {}


def test_every_route_of_the_api_is_on_the_one_path():
    kinds = {type(route) for route in create_app().routes if isinstance(route, APIRoute)}
    assert kinds == {JsonRoute}


@pytest.mark.parametrize("place", ["argument", "route", "app", "router"])
def test_a_guard_runs_wherever_it_is_declared(place):
    guards = [Depends(through_another)]
    app = FastAPI(dependencies=guards if place == "app" else None)
    app.add_middleware(RouteIndex, app.routes)
    app.add_middleware(ProblemMiddleware)
    router = APIRouter() if place == "router" else app.router
    router.route_class = JsonRoute
    endpoint = through_another if place == "argument" else plain
    router.get("/", dependencies=guards if place == "route" else None)(endpoint)
    if place == "router":
        app.include_router(router, dependencies=guards)
    with served(app) as http:
        assert http.get("/").status_code == 403
        assert http.get("/", headers={"password": "open"}).status_code == 200


def test_middleware_added_to_the_app_runs_before_its_routes():
    app = create_app()
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["dice.example"])
    with served(app) as http:
        assert http.post("/games").status_code == 400
        assert http.post("/games", headers={"Host": "dice.example"}).status_code == 201


def synchronous():
    pass


async def yielding():
    yield


async def with_a_cookie(name: Annotated[str | None, Cookie()] = None):
    pass


async def with_a_required_header(name: Annotated[str, Header()]):
    pass


@pytest.mark.parametrize(
    "dependency", [synchronous, yielding, with_a_cookie, with_a_required_header]
)
def test_a_guard_that_it_cannot_run_stops_the_start(dependency):
    with pytest.raises(TypeError, match="JsonRoute cannot call"):
        JsonRoute("/", plain, dependencies=[Depends(dependency)])
