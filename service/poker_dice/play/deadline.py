"""How long one request may wait for the store, over all the calls that it makes."""

import math
from contextvars import ContextVar
from time import monotonic

REQUEST_SECONDS = 4.5

_deadline = ContextVar("deadline", default=math.inf)


class RequestDeadline:
    """Within it the time starts anew. A class, as a generator would cost several times as much."""

    def __enter__(self) -> None:
        self._token = _deadline.set(monotonic() + REQUEST_SECONDS)

    def __exit__(self, *_: object) -> None:
        _deadline.reset(self._token)


def restart_deadline() -> None:
    """For after a wait in a queue, which is not the store's doing."""
    _deadline.set(monotonic() + REQUEST_SECONDS)


def seconds_left() -> float:
    return _deadline.get() - monotonic()
