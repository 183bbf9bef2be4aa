"""The OpenAPI document: what FastAPI makes from the routes, with what it cannot know."""

import json
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel
from starlette.routing import BaseRoute

from poker_dice.api import answers
from poker_dice.api.problems import Problem

_TAGS = {
    "Play": "Create a game and play it, in this order.",
    "Online": "Two players on two devices.",
    "Score": "Score and compare any hands, with no game.",
    "Advice": "Which dice to reroll, from exact odds.",
    "Rules": "The rulesets as data.",
    "Operate": "Health and metrics.",
}


def operation_id(route: APIRoute) -> str:
    return to_camel(route.name)


def make_document(routes: list[BaseRoute]) -> dict[str, Any]:
    document = get_openapi(
        title="Poker Dice",
        version=version("poker-dice"),
        description=files("poker_dice.api").joinpath("docs/guide.md").read_text("utf-8"),
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
        routes=routes,
    )
    operations = {
        operation["operationId"]: (path, operation)
        for path, methods in document["paths"].items()
        for operation in methods.values()
    }
    for _, operation in operations.values():
        _tidy(operation)
    _link(operations)
    document["components"]["schemas"] = _schemas(document["components"]["schemas"])
    # FastAPI's own models turn every bound into a float.
    whole: dict[str, Any] = json.loads(json.dumps(document), parse_float=_whole_if_it_is)
    return whole


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _tidy(operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    # FastAPI gives any route with a parameter a 422 of its own shape, which is never sent.
    if "application/json" in responses.get("422", {}).get("content", {}):
        del responses["422"]
    operation["responses"] = dict(sorted(responses.items()))
    if "security" in operation:
        operation["security"].append({})  # a game without a remote seat needs no token
    for parameter in operation.get("parameters", ()):
        # A parameter that is left out is absent, not null.
        schema = parameter["schema"]
        parameter["schema"] = schema.pop("anyOf", [{}])[0] | schema
    if body := operation.get("requestBody"):
        body["content"]["application/json"]["schema"].pop("default", None)


def _link(operations: dict[str, tuple[str, dict[str, Any]]]) -> None:
    """Tells tools which request can follow which, with what from the answer."""
    in_a_game = [name for name, (path, _) in operations.items() if path.startswith("/games/{id}")]
    following = {
        "createGame": in_a_game,
        "bet": ["bet", "roll"],
        "roll": ["reroll", "getGameAdvice"],
        "reroll": ["reroll", "roll", "bet", "quit"],
        "quit": ["rematch", "streamGame"],
        "rematch": ["roll", "bet"],
    }
    for source, targets in following.items():
        success = next(iter(operations[source][1]["responses"].values()))
        success["links"] = {
            target: {"operationId": target, "parameters": {"id": "$response.body#/id"}}
            for target in targets
        }
    join = operations["createGame"][1]["responses"]["201"]["links"]["join"]
    join["requestBody"] = {"invite": "$response.body#/invites/0/invite"}


def _schemas(from_routes: dict[str, Any]) -> dict[str, Any]:
    unrouted: TypeAdapter[Any] = TypeAdapter(
        tuple[Problem, answers.StreamMessage, answers.StreamPing]
    )
    more = unrouted.json_schema(ref_template="#/components/schemas/{model}", mode="serialization")
    schemas = more["$defs"] | from_routes
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    for schema in schemas.values():
        # Titles made from field names only clutter Swagger UI and generated clients.
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
    return dict(sorted(schemas.items()))
