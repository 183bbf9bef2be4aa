"""Counting each client's use in windows of time."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil

from poker_dice.play.clock import Clock


class FixedWindows:
    """A client's window starts with its first use."""

    def __init__(self, seconds: int, clock: Clock) -> None:
        self._length = seconds * 1000
        self._clock = clock
        # Each client's window end and count, soonest first.
        self._windows: OrderedDict[str, tuple[int, int]] = OrderedDict()

    def used(self, client: str) -> int:
        _, used = self._window(client)
        return used

    def seconds_left(self, client: str) -> int:
        ends, _ = self._window(client)
        return max(1, ceil((ends - self._clock.now()) / 1000))

    def add(self, client: str, amount: int) -> None:
        ends, used = self._window(client)
        self._windows[client] = ends, used + amount

    def _window(self, client: str) -> tuple[int, int]:
        now = self._clock.now()
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        return self._windows.get(client, (now + self._length, 0))


class SlidingWindows:
    """Allows a key `limit` uses within any stretch of that many seconds."""

    def __init__(self, limit: int, seconds: int, clock: Clock) -> None:
        self._limit = limit
        self._length = seconds * 1000
        self._clock = clock
        # When each key's latest uses stop counting. The key that was last used is last.
        self._ends: OrderedDict[Hashable, list[int]] = OrderedDict()

    def seconds_until_free(self, key: Hashable) -> int:
        ends = self._ends.get(key, [])
        if len(ends) < self._limit:
            return 0
        return max(0, ceil((ends[0] - self._clock.now()) / 1000))

    def add(self, key: Hashable) -> None:
        now = self._clock.now()
        ends = [*self._ends.pop(key, []), now + self._length]
        self._ends[key] = ends[-self._limit :]
        while next(iter(self._ends.values()))[-1] <= now:
            self._ends.popitem(last=False)
