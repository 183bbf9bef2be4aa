"""How many games, matches and players one client may create in a minute."""

from collections import OrderedDict
from math import ceil

from poker_dice.errors import RateLimited
from poker_dice.play.clock import Clock

_MINUTE = 60_000


class CreationLimit:
    """A client's minute starts with its first creation. A limit of 0 allows any number."""

    def __init__(self, per_minute: int, clock: Clock) -> None:
        self._per_minute = per_minute
        self._clock = clock
        # When each client's minute ends and what it has used, soonest first.
        self._minutes: OrderedDict[str, tuple[int, int]] = OrderedDict()

    def spend(self, client: str) -> None:
        if not self._per_minute:
            return
        now = self._clock.now()
        while self._minutes and next(iter(self._minutes.values()))[0] <= now:
            self._minutes.popitem(last=False)
        ends, used = self._minutes.get(client, (now + _MINUTE, 0))
        if used >= self._per_minute:
            wait = max(1, ceil((ends - now) / 1000))
            raise RateLimited(
                f"One address may create {self._per_minute} games, matches and players a minute. "
                f"Try again in {wait} s; games under way are not limited.",
                retry_after=wait,
            )
        self._minutes[client] = (ends, used + 1)
