"""A hot route runs what it declares, whether or not it skips FastAPI's solver."""

from inspect import signature
from typing import Annotated

import pytest
from fastapi import APIRouter, Cookie, Depends, Header, HTTPException, Path, Request, Response
from fastapi.routing import iter_route_contexts

from poker_dice.api import deps
from poker_dice.api.application import ROUTERS
from poker_dice.api.http.direct_calls import DirectCalls
from poker_dice.api.http.routing import HotRoute
from poker_dice.api.moves.schemas import SeatRequest
from poker_dice.app import create_app
from tests.support.hot_routes import BOTH_HANDLERS
from tests.support.playing import Seat, faults, ok, refusal
from tests.support.servers import served

# A query string sends a request to FastAPI's own handler.
WAYS = ("", "?x=1")
HAND = {"dice": [1, 2, 2, 1, 3]}


@pytest.fixture
def direct_runs(monkeypatch):
    runs, run = [], DirectCalls.run

    async def counted(calls, values):
        runs.append(calls)
        return await run(calls, values)

    monkeypatch.setattr(DirectCalls, "run", counted)
    return runs


def with_route(endpoint, **options):
    app, router = create_app(), APIRouter(route_class=HotRoute)
    router.post("/mine/{id}", **options)(endpoint)
    app.include_router(router)
    return served(app)


def test_every_hot_route_of_ours_can_skip_the_solver():
    routes = [each.original_route for each in iter_route_contexts(create_app().routes)]
    hot = [route for route in routes if isinstance(route, HotRoute)]
    assert len(hot) == 16 + 2  # with the HEAD routes
    assert [route.path for route in hot if route.direct_calls is None] == []


def test_one_that_is_added_to_the_app_itself_keeps_every_option_that_it_declares():
    added = {route.endpoint: route for route in create_app().routes if isinstance(route, HotRoute)}
    routers = [each for each in ROUTERS if getattr(each, "route_class", None) is HotRoute]
    declared = [route for router in routers for route in router.routes]
    assert len(added) == len(declared) == 16
    options = signature(APIRouter.add_api_route).parameters.keys() & vars(declared[0]).keys()
    options -= {"generate_unique_id_function", "strict_content_type"}  # these are the app's
    assert len(options) > 20
    for route in declared:
        own = added[route.endpoint]
        assert [name for name in options if getattr(own, name) != getattr(route, name)] == []


@pytest.mark.parametrize(("guards", "runs"), [([], 4), ([Depends(lambda: None)], 0)])
def test_they_do_so_only_without_a_guard(direct_runs, guards, runs):
    with served(create_app(dependencies=guards)) as http:
        ok(http.post("/score", json=HAND))
        seat = Seat.create(http)
        seat.play("roll")
        ok(seat.read())
    assert len(direct_runs) == runs


async def forbid(request, game_id, caller, if_match=None, key=None):
    from fastapi import HTTPException  # this runs with the globals of `deps`

    raise HTTPException(403)


def test_a_check_that_is_added_to_a_moves_dependency_runs(monkeypatch, direct_runs):
    with served(create_app()) as http:
        seat = Seat.create(http)
        seat.play("roll")
        direct_runs.clear()
        monkeypatch.setattr(deps.get_move_params, "__code__", forbid.__code__)
        assert [seat.send(f"quit{way}").status_code for way in WAYS] == [403, 403]
        assert len(direct_runs) == 1
        assert seat.game["result"] is None


def test_both_ways_call_the_same_dependencies_once_with_the_same_arguments(direct_runs):
    calls = []

    async def shared(request: Request):
        calls.append(("shared", request.method))
        return "shared"

    async def outer(
        inner: Annotated[str, Depends(shared)],
        name: Annotated[str, Path(alias="id")],
        one: Annotated[str | None, Header(alias="X-One", max_length=3)] = None,
        many: Annotated[list[str] | None, Header(alias="X-Many")] = None,
        none: Annotated[str | None, Header(alias="X-None")] = None,
    ):
        calls.append(("outer", inner, name, one, many, none))

    async def endpoint(
        body: SeatRequest, _: Annotated[None, Depends(outer)], own: Annotated[str, Depends(shared)]
    ) -> Response:
        calls.append(("endpoint", body.seat, own))
        return Response()

    headers = [("x-one", "a"), ("x-one", "b"), ("x-many", "c"), ("x-many", "d")]
    with with_route(endpoint) as http:
        for way in WAYS:
            http.post(f"/mine/7{way}", json={"seat": 1}, headers=headers).raise_for_status()
        expected = [
            ("shared", "POST"),
            ("outer", "shared", "7", "a", ["c", "d"], None),
            ("endpoint", 1, "shared"),
        ]
        assert (calls, len(direct_runs)) == (expected * 2, 1)

        calls.clear()
        assert list(faults(http.post("/mine/7", headers={"x-one": "long"}))) == ["X-One"]
        assert calls == [("shared", "POST")]


def in_a_thread():
    raise HTTPException(403)


async def with_yield():
    yield in_a_thread()


async def with_a_cookie(session: Annotated[str | None, Cookie()] = None):
    raise HTTPException(403 if session == "s" else 500)


async def with_a_number(x_number: Annotated[int, Header()]):
    raise HTTPException(403 if x_number == 7 else 500)


async def with_no_alias(x_number: Annotated[str | None, Header()] = None):
    raise HTTPException(403 if x_number == "7" else 500)


async def with_a_default(word: Annotated[str | None, Header(alias="X-Word")] = "default"):
    raise HTTPException(403 if word == "default" else 500)


async def with_the_response(response: Response):
    raise HTTPException(403)


async def by_keyword(*, request: Request):
    raise HTTPException(403)


@pytest.mark.parametrize(
    "check",
    [
        in_a_thread,
        with_yield,
        with_a_cookie,
        with_a_number,
        with_no_alias,
        with_a_default,
        with_the_response,
        by_keyword,
    ],
)
def test_any_other_kind_of_dependency_is_left_to_fastapi(check):
    async def endpoint(body: SeatRequest, _: Annotated[None, Depends(check)]) -> Response:
        return Response()

    with with_route(endpoint) as http:
        answer = http.post("/mine/7", headers={"Cookie": "session=s", "X-Number": "7"})
    assert answer.status_code == 403


def test_so_is_a_check_in_the_routes_own_dependencies():
    async def endpoint(body: SeatRequest) -> Response:
        return Response()

    with with_route(endpoint, dependencies=[Depends(by_keyword)]) as http:
        assert http.post("/mine/7").status_code == 403


def test_so_is_a_result_that_is_no_response():
    async def endpoint(body: SeatRequest) -> dict:
        return {"seat": body.seat}

    with with_route(endpoint) as http:
        assert ok(http.post("/mine/7", json={"seat": 1})) == {"seat": 1}


def test_a_create_that_is_repeated_the_other_way_gets_the_same_game(http):
    body = """{"mode": " Table", "credits": 5e1, "metadata": {"b": "1", "a": "2", "b": "\\u00e9"},
        "players": [{"name": "e\\u0301"}, []], "script": [[1.0, 2, 3, 4, 5]], "hidden": null}"""
    headers = {"Idempotency-Key": "a-key-of-sixteen-or-more"}
    first, second = (ok(http.post(f"/games{way}", content=body, headers=headers)) for way in WAYS)
    assert first == second
    assert (first["metadata"], first["players"][0]["name"]) == ({"b": "é", "a": "2"}, "é")


@BOTH_HANDLERS
def test_if_match_may_come_on_several_lines(http):
    seat = Seat.create(http)
    path = f"/games/{seat.id}/roll"
    stale = http.post(path, headers=[("If-Match", '"7"'), ("If-Match", '"8"')])
    assert refusal(stale) == (412, "version_mismatch")
    ok(http.post(path, headers=[("If-Match", '"7"'), ("If-Match", '"1"')]))
