"""Reading a request's body as JSON, whatever its Content-Type says."""

import json

from pydantic_core import from_json
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from poker_dice.errors import Flaw, InvalidRequest, Refusal

MAX_BODY_BYTES = 1024 * 1024


class BodyTooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__("The body is over 1 MiB. Send less; a batch may be split into several.")


class MalformedJson(Refusal):
    def __init__(self, fault: str, line: int, column: int, advice: str) -> None:
        super().__init__(f"The body is not JSON: {fault} at line {line}, column {column}. {advice}")
        self.line = line
        self.column = column


async def read_body(receive: Receive, declared_length: bytes | None) -> bytes:
    if declared_length and declared_length.isdigit() and int(declared_length) > MAX_BODY_BYTES:
        raise BodyTooLarge
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise BodyTooLarge
        if not message.get("more_body"):
            return bytes(body)


def decode_json(body: bytes) -> object:
    """The body's value, or None if it is blank."""
    if not body:
        return None
    try:
        return from_json(body, cache_strings="keys")
    except ValueError:
        # The standard parser is slower, but reads UTF-16 and lone surrogates and says more.
        return _parse(_decode_text(body))


def _decode_text(body: bytes) -> str:
    try:
        return body.decode(json.detect_encoding(body))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        fault = f"invalid {error.encoding.upper()}"
        raise MalformedJson(fault, line, column, "Send it as UTF-8, not compressed.") from None


def _parse(text: str) -> object:
    if not text.strip():
        return None
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        advice = "Send an object, with names in plain double quotes and no trailing commas."
        raise MalformedJson(
            fault[0].lower() + fault[1:], error.lineno, error.colno, advice
        ) from None
    except RecursionError:
        detail = "The body is nested too deeply. No request needs more than three levels."
    except ValueError:
        detail = "The body holds a number with thousands of digits. Check the field's bounds."
    raise InvalidRequest(Flaw((), detail))
