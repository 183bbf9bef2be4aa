"""How long one request may wait for the store, over all the calls that it makes."""

import math
from collections.abc import Awaitable
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

REQUEST_SECONDS = 4.5

_deadline = ContextVar("deadline", default=math.inf)


class RequestDeadline:
    """Within it the time starts anew. A class, as a generator would cost several times as much."""

    def __enter__(self) -> None:
        self._token = _deadline.set(monotonic() + REQUEST_SECONDS)

    def __exit__(self, *_: object) -> None:
        _deadline.reset(self._token)


def restart_deadline() -> None:
    _deadline.set(monotonic() + REQUEST_SECONDS)


async def uncounted(work: Awaitable[T]) -> T:
    """For a wait that is not the store's doing, such as one in a queue."""
    began = monotonic()
    try:
        return await work
    finally:
        _deadline.set(_deadline.get() + monotonic() - began)


def seconds_left() -> float:
    return _deadline.get() - monotonic()
