"""Keeping time in which no move could have been saved off the players' clocks.

Every process leaves heartbeats in the store, which adds up the silences between them. A game
notes how much of that downtime its deadline allows for, and is given the rest when it is read.
"""

import asyncio
from contextlib import suppress
from contextvars import Context
from time import monotonic

from poker_dice.errors import StoreUnavailable, Unavailable
from poker_dice.game.moves import with_more_time
from poker_dice.game.state import Game
from poker_dice.play.clock import Clock
from poker_dice.play.deadline import REQUEST_SECONDS, seconds_left
from poker_dice.play.repository import LONGEST_SILENCE, Repository

HEARTBEAT_SECONDS = 0.5
_SECONDS_FOR_A_GLANCE = 0.25


class Uptime:
    def __init__(self, repository: Repository, clock: Clock) -> None:
        self.downtime = 0
        # Without steady heartbeats, as in an app whose lifespan is not run, silence means nothing.
        self.is_steady = False
        self._repository = repository
        self._clock = clock
        self._known_until = -1
        self._last_beat: float | None = None
        self._beating: asyncio.Task[None] | None = None

    def allow_for(self, game: Game) -> Game:
        if self.downtime <= game.downtime:
            return game
        return with_more_time(game, self.downtime - game.downtime)._replace(downtime=self.downtime)

    async def confirmed(self, game: Game, now: int) -> Game:
        """The game, with a deadline that has passed only if it truly has."""
        if self._is_stale():
            # An outage may have just ended, but a read should not wait out one that has not.
            with suppress(Unavailable):
                await self.beat(_SECONDS_FOR_A_GLANCE)
        while self._known_until < ((game := self.allow_for(game)).deadline or 0) <= now:
            await self.beat(seconds_left())
        return game

    async def beat(self, seconds: float = REQUEST_SECONDS) -> None:
        if self._beating is None or self._beating.done():
            # It is shared, so it runs under no one request's deadline.
            self._beating = asyncio.create_task(self._beat(), context=Context())
            self._beating.add_done_callback(lambda task: task.cancelled() or task.exception())
        beating = self._beating
        await asyncio.wait([beating], timeout=min(seconds, REQUEST_SECONDS))
        if not beating.done():
            raise StoreUnavailable("The server cannot use its store just now.")
        beating.result()

    async def stop(self) -> None:
        self.is_steady = False
        if self._beating:
            self._beating.cancel()
            await asyncio.wait([self._beating])

    def _is_stale(self) -> bool:
        silent_since = monotonic() - LONGEST_SILENCE / 1000
        return self.is_steady and (self._last_beat is None or self._last_beat < silent_since)

    async def _beat(self) -> None:
        now, began = self._clock.now(), monotonic()
        # Cut to the time that really passed, so that a clock that jumps ahead is no outage.
        passed = None if self._last_beat is None else round(1000 * (began - self._last_beat))
        downtime = await self._repository.heartbeat(now, passed if self.is_steady else 0)
        self._known_until, self._last_beat = now, began
        if downtime > self.downtime:
            self.downtime = downtime
            self._repository.notifier.notify_all()
