"""Pydantic's errors as sentences that say what was sent and what would work."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from poker_dice.api.fields import EXPECTED
from poker_dice.errors import MAX_FLAWS, Flaw, Path

_EXCERPT = 24
_MOST_LOOKED_AT = 1000

_SENTENCES = {
    "string_type": "Use text in double quotes.",
    "string_unicode": "Use valid Unicode: this has half of a surrogate pair.",
    "string_too_short": "Use {min_length} or more characters.",
    "string_too_long": "Use at most {max_length} characters.",
    "int_parsing": "Use a whole number.",
    "int_parsing_size": "Use a smaller number.",
    "greater_than_equal": "Use {ge} or more.",
    "less_than_equal": "Use {le} or less.",
}


def body_flaws(error: ValidationError, model: type[BaseModel]) -> Iterator[Flaw]:
    if error.error_count() > _MOST_LOOKED_AT:
        # Pydantic can only describe all of them, which would hold up other requests.
        fields = ", ".join(model.model_fields)
        yield Flaw(
            (), f"Got {error.error_count():,} unknown or bad fields. The fields are: {fields}."
        )
        return
    for each in error.errors(include_url=False)[:MAX_FLAWS]:
        path = tuple(step if isinstance(step, int) else _cut(step) for step in each["loc"])
        yield Flaw(path, _body_detail(each, path, model))


def parameter_flaw(error: ValidationError, name: str) -> Flaw:
    first = error.errors(include_url=False)[0]
    # A key is as good as a token to a joiner, so the value is not repeated.
    return Flaw(name, _what_would_work(first))


def _body_detail(error: ErrorDetails, path: Path, model: type[BaseModel]) -> str:
    match error["type"]:
        case "missing":
            return _missing(str(path[-1]), _model_at(model, path[:-1]))
        case "extra_forbidden":
            return _unknown(str(path[-1]), _model_at(model, path[:-1]))
        case "model_type":
            fields = ", ".join(_model_at(model, path).model_fields)
            return f"Got {_excerpt(error['input'])}. Send an object; its fields are: {fields}."
    if path and path[-1] in ("invite", "seed"):
        return _what_would_work(error)
    return f"Got {_excerpt(error['input'])}. {_what_would_work(error)}"


def _what_would_work(error: ErrorDetails) -> str:
    if error["type"] == EXPECTED:
        return error["msg"]
    return _SENTENCES.get(error["type"], "{msg}.").format(msg=error["msg"], **error.get("ctx", {}))


def _missing(name: str, model: type[BaseModel]) -> str:
    description = (model.model_fields[name].description or "").replace("**", "")
    return f'"{name}" is required. {description}'.rstrip()


def _unknown(name: str, model: type[BaseModel]) -> str:
    fields = list(model.model_fields)
    guesses = get_close_matches(name.lower(), fields, n=1)
    advice = f'Did you mean "{guesses[0]}"?' if guesses else f"The fields are: {', '.join(fields)}."
    return f"{_excerpt(name)} is not a field here. {advice}"


def _model_at(model: type[BaseModel], path: Path) -> type[BaseModel]:
    for step in path:
        if isinstance(step, str):
            model = next(_models_in(model.model_fields[step].annotation))
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _excerpt(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, str):
        shown = _cut(value)
        return json.dumps(shown, ensure_ascii=not shown.isprintable())
    return _cut(json.dumps(value))


def _cut(text: str) -> str:
    # Lone surrogates cannot be written as UTF-8.
    short = text[:_EXCERPT].encode(errors="replace").decode()
    return short if len(text) <= _EXCERPT else f"{short}…"
