"""Time, behind an interface so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970, in UTC."""

    def call_at(self, when: int, callback: Callable[[], None]) -> Alarm: ...


class SystemClock:
    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def call_at(self, when: int, callback: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later((when - self.now()) / 1000, callback)


class MonotonicClock(SystemClock):
    """For intervals, because it is never stepped. Only differences of its times mean anything."""

    def now(self) -> int:
        return time.monotonic_ns() // 1_000_000


class SoonestAlarm:
    """Rings once, at the soonest time that was set. Keeping an alarm that is too early is cheaper
    than a new one for each change, so the callback must set the next."""

    __slots__ = ("_clock", "_pending")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending: tuple[int, Alarm] | None = None

    def set(self, when: int, callback: Callable[[], None]) -> None:
        if self._pending and self._pending[0] <= when:
            return
        self.cancel()
        self._pending = when, self._clock.call_at(when, partial(self._ring, callback))

    def cancel(self) -> None:
        if self._pending:
            self._pending[1].cancel()
            self._pending = None

    def _ring(self, callback: Callable[[], None]) -> None:
        self._pending = None
        callback()


def expiry(now: int, ttl_seconds: int) -> int | None:
    """A TTL of 0 means that it never expires."""
    return now + ttl_seconds * 1000 if ttl_seconds else None
