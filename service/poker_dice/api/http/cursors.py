"""The query parameters of a paginated list."""

import re
from typing import Annotated

from fastapi import Query

from poker_dice.errors import invalid

NUMBER = "([0-9]{1,15})"
ID = "([0-9a-f]{32})"

Limit = Annotated[int, Query(ge=1, le=100)]
Cursor = Annotated[str | None, Query(description="The `next_cursor` of the page before.")]


def write_cursor(*parts: object) -> str:
    return "_".join(map(str, parts))


def read_cursor(cursor: str, *patterns: str) -> tuple[str, ...]:
    """Each pattern must have exactly one group."""
    if found := re.fullmatch("_".join(patterns), cursor.strip()):
        return found.groups()
    detail = "Use this list's `next_cursor` as it came, or none for the first page."
    raise invalid("cursor", "malformed", detail)
