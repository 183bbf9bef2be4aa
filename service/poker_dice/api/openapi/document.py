"""The OpenAPI document: what FastAPI generates from the routes, and what it cannot infer."""

import json
import tomllib
from collections.abc import Iterable
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel

from poker_dice.api.openapi.describing import NEEDS_TOKEN, SHOWN_FIRST, all_problems, links
from poker_dice.api.problems.schemas import Problem
from poker_dice.api.socket import schemas as socket
from poker_dice.api.stream.schemas import StreamMessage, StreamPing
from poker_dice.api.webhooks.payload import Webhook

_Operations = dict[str, tuple[str, dict[str, Any]]]


def operation_id(route: APIRoute) -> str:
    return to_camel(route.name)


def make_document(app: FastAPI, own_routes: Iterable[APIRoute]) -> dict[str, Any]:
    tags = tomllib.loads(_text("tags.toml"))
    document = get_openapi(
        title="Poker Dice",
        version=version("poker-dice"),
        description=_text("guide.md"),
        tags=[{"name": name, "description": text} for name, text in tags.items()],
        routes=app.routes,
        servers=[{"url": "http://localhost:8000"}],
    )
    # Only the operations that say so read a token.
    document["security"] = []
    everything = {
        operation["operationId"]: (path, operation)
        for path, methods in document["paths"].items()
        for operation in methods.values()
    }
    # A host may have added routes, which stay as FastAPI describes them.
    own = [operation_id(route) for route in own_routes if route.include_in_schema]
    own.sort(key=lambda name: _position(everything[name][1], list(tags)))
    operations = {name: everything[name] for name in own}
    for path, operation in operations.values():
        _tidy(path, operation)
    _link_new_game(operations)
    _add_examples(document, operations)
    operations["streamGame"][1]["description"] += f"\n\n{_text('socket.md')}"
    paths = document["paths"]
    document["paths"] = {path: paths[path] for path, _ in operations.values()} | paths
    document["components"]["schemas"] = _schemas(document["components"]["schemas"])
    if everything.keys() == operations.keys():
        for unused in ("HTTPValidationError", "ValidationError"):
            document["components"]["schemas"].pop(unused, None)
    # FastAPI's own models turn every bound into a float.
    whole: dict[str, Any] = json.loads(json.dumps(document), parse_float=_whole_if_it_is)
    return whole


def _text(name: str) -> str:
    return files("poker_dice.api.openapi").joinpath(name).read_text("utf-8")


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _position(operation: dict[str, Any], sections: list[str]) -> tuple[int, bool]:
    """Operations with the same position keep the order of their routes."""
    is_first = SHOWN_FIRST.items() <= operation.items()
    return sections.index(operation["tags"][0]), not is_first


def _link_new_game(operations: _Operations) -> None:
    in_a_game = [name for name, (path, _) in operations.items() if path.startswith("/games/{id}")]
    created = operations["createGame"][1]["responses"]["201"]
    created |= links(*in_a_game)
    created["links"]["join"]["description"] = "Send `invites[0].invite` as `invite`."


def _tidy(path: str, operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    # FastAPI gives any route with a parameter a 422 of its own shape, which is never sent.
    if "application/json" in responses.get("422", {}).get("content", {}):
        del responses["422"]
    responses |= {str(status): each for status, each in all_problems(path, operation).items()}
    operation["responses"] = dict(sorted(responses.items()))
    if "security" in operation and not NEEDS_TOKEN.items() <= operation.items():
        operation["security"].append({})
    for mark in (*SHOWN_FIRST, *NEEDS_TOKEN):
        operation.pop(mark, None)
    for parameter in operation.get("parameters", ()):
        # A parameter that is left out is absent, not null.
        schema = parameter["schema"]
        parameter["schema"] = schema.pop("anyOf", [{}])[0] | schema
    if body := operation.get("requestBody"):
        body["content"]["application/json"]["schema"].pop("default", None)


def _add_examples(document: dict[str, Any], operations: _Operations) -> None:
    for name, bodies in tomllib.loads(_text("requests.toml")).items():
        operations[name][1]["requestBody"]["content"]["application/json"]["examples"] = bodies
    # Real responses, which `make openapi` records. Most problems are shared between operations.
    recorded = json.loads(_text("examples.json"))
    document["components"]["examples"] = recorded["problems"]
    for name, by_status in recorded["operations"].items():
        for status, own in by_status.items():
            (content,) = operations[name][1]["responses"][status]["content"].values()
            content["examples"] = content.get("examples", {}) | own


def _schemas(from_routes: dict[str, Any]) -> dict[str, Any]:
    from_clients = tuple[socket.SocketMove, socket.SocketHello, socket.SocketReact]
    replies = tuple[socket.SocketUpdate, socket.SocketPresence, socket.SocketReaction]
    sockets = tuple[from_clients, replies, socket.SocketProblem, socket.SocketPing]
    unrouted: TypeAdapter[Any] = TypeAdapter(
        tuple[Problem, StreamMessage, StreamPing, Webhook, sockets]
    )
    more = unrouted.json_schema(ref_template="#/components/schemas/{model}", mode="serialization")
    schemas = more["$defs"] | from_routes
    schemas["UnknownEvent"] = _unknown_event(schemas)
    schemas["Event"]["oneOf"].append({"$ref": "#/components/schemas/UnknownEvent"})
    for schema in schemas.values():
        # Titles made from field names only clutter Swagger UI and generated clients.
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
            # As FastAPI does for bodies. Generators treat a field with a default as required.
            if field.get("default", "") is None:
                del field["default"]
    return dict(sorted(schemas.items()))


def _unknown_event(schemas: dict[str, Any]) -> dict[str, Any]:
    """Without this, a generated client raises an error on any event type that is added later."""
    known = list(schemas["Event"]["discriminator"]["mapping"])
    common = schemas["CreatedEvent"]
    return {
        **common,
        "title": "UnknownEvent",
        "description": "Stands for any type of event that a later release adds. Skip it.",
        "properties": common["properties"] | {"type": {"type": "string", "not": {"enum": known}}},
    }
