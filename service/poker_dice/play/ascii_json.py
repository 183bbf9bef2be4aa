"""JSON for whatever is stored: games, events and webhooks' bodies."""

import json

import msgspec


def to_text(value: object) -> str:
    """JSON in ASCII, so that any name fits a database of any encoding."""
    text = msgspec.json.encode(value).decode()
    if text.isascii():
        return text
    # Decoded again, since `value` may have parts that only msgspec can encode.
    return json.dumps(msgspec.json.decode(text), separators=(",", ":"))
