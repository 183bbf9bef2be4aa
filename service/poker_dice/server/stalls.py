"""Timeouts for slow clients, and a per-process limit on the bytes buffered for them."""

import asyncio
import weakref
from collections.abc import Callable
from typing import Protocol

STALL_SECONDS = 10.0
# A client that moves this much in that time is slow, but has not stalled.
MIN_PROGRESS_BYTES = 32 * 1024
MAX_BUFFERED_BYTES = 64 * 2**20


class Holder(Protocol):
    def drop(self) -> None:
        """Closes the connection at once, and frees its buffers."""


class BufferBudget:
    """Counts the bytes buffered for slow clients. Over the limit, it drops the oldest holder."""

    def __init__(self) -> None:
        self._held: dict[Holder, int] = {}
        self._total = 0

    def hold(self, holder: Holder, size: int) -> None:
        self._held[holder] = self._held.get(holder, 0) + size
        self._total += size
        while self._total > MAX_BUFFERED_BYTES:
            next(iter(self._held)).drop()

    def release(self, holder: Holder) -> int:
        size = self._held.pop(holder, 0)
        self._total -= size
        return size


class StallTimer:
    """Drops a connection that stalls in one direction. Progress is a change in `buffered()`."""

    def __init__(self, connection: Holder, budget: BufferBudget, buffered: Callable[[], int]):
        # A cycle would leave each closed connection to a full collection, which stops every game.
        self._connection: Holder = weakref.proxy(connection)
        self._budget = budget
        self._buffered = buffered
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, held_bytes: int) -> None:
        """Charges the bytes to the budget. A timer that is already running keeps its deadline."""
        if self._timer is None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(STALL_SECONDS, self._check, self._buffered())
        self._budget.hold(self, held_bytes)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._budget.release(self)

    def drop(self) -> None:
        self._connection.drop()

    def _check(self, buffered_before: int) -> None:
        if abs(self._buffered() - buffered_before) < MIN_PROGRESS_BYTES:
            self.drop()
        else:
            self._timer = None
            self.start(self._budget.release(self))
