"""One game's changes, read and rendered once for all of this process's watchers."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from poker_dice.errors import GameNotFound, Unavailable
from poker_dice.game.state import Game
from poker_dice.play.caller import BACKGROUND, Caller
from poker_dice.play.clock import SoonestAlarm
from poker_dice.play.context import Context
from poker_dice.play.live.history import MAX_EVENTS, History
from poker_dice.play.live.waking import wake_each
from poker_dice.play.records import GameChange, StoredGame
from poker_dice.play.unit_of_work import read_and_advance

PING_INTERVAL = 15_000
LINGER_AFTER_FINISH = 300_000
_RETRY_DELAY = 1000
_CHANGES_KEPT = 8

log = logging.getLogger(__name__)


class Ending(Enum):
    OVER = auto()
    EXPIRED = auto()
    STOPPED = auto()


class Update(Struct, frozen=True, eq=False):
    """The game, its JSON, and the JSON of the events that follow the version `after`."""

    game: Game
    rendered_game: bytes
    after: int
    rendered_events: bytes


class Feed:
    """Only the last few changes are buffered. A watcher that is further behind reads history."""

    latest: Update

    def __init__(
        self,
        context: Context,
        history: History,
        render: Callable[[StoredGame], bytes],
        game_id: str,
    ) -> None:
        self.watchers: set[Callable[[], None]] = set()
        self.ending: Ending | None = None
        self.pinged_at = 0
        self._context = context
        self._history = history
        self._render = render
        self._id = game_id
        self._version = 0
        # Each change's rendered events, with the version before them.
        self._changes: list[tuple[int, bytes]] = []
        self._expires_at: int | None = None
        self._lock = asyncio.Lock()
        self._reads_begun = 0
        self._reads_done = 0
        self._stale = False
        self._reader: asyncio.Task[None] | None = None
        self._clock_steps = context.heartbeat.steps.total()
        # These times are on the monotonic clock.
        self._alarm = SoonestAlarm(context.monotonic)
        self._ping_at = 0
        self._read_at: int | None = None
        self._end_at: int | None = None

    def on_change(self, change: GameChange | None) -> None:
        if change is not None and change.version_before == self._version > 0:
            stored, events, _ = change
            if not events and stored.game.deadline == self.latest.game.deadline:
                return
            if stored.game.result and self._end_at is None:
                self._linger(finished_at=events[-1].at)
            self._publish(stored, self._history.render(stored.game, events), self._version)
        elif change is None or change.stored.version > self._version:
            self._stale = True
            if self._reader is None or self._reader.done():
                self._reader = asyncio.create_task(
                    self._read_while_stale(), context=contextvars.Context()
                )

    async def refresh(self, caller: Caller = BACKGROUND) -> None:
        """Waits for a read that began after this call. Concurrent callers share one read."""
        asked = self._reads_begun
        async with self._lock:
            if self._reads_done <= asked:
                self._reads_begun += 1
                await self._read(caller)
                self._reads_done = self._reads_begun

    def events_after(self, version: int) -> bytes | None:
        """Returns None if they are no longer buffered."""
        if version >= self._version:
            return b""
        pieces: list[bytes] = []
        for after, events in reversed(self._changes):
            pieces.insert(0, events)
            if after == version:
                return b",".join(pieces)
        return None

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending
        wake_each(list(self.watchers))

    def close(self) -> None:
        self._alarm.cancel()
        if self._reader:
            self._reader.cancel()

    async def _read(self, caller: Caller) -> None:
        stored = await read_and_advance(self._context, caller, self._id)
        game = stored.game
        if game.result and self._end_at is None:
            last = await self._context.repository.load_events(
                self._id, game.version - 1, game.version
            )
            self._linger(finished_at=last[0].at if last else 0)
        if not self._version:
            self._publish(stored, b"", game.version)
        elif game.version > self._version:
            after = max(self._version, game.version - MAX_EVENTS)
            events = await self._history.rendered(game, after, MAX_EVENTS, caller)
            if game.version > self._version:
                self._publish(stored, events, after)
        elif game.version == self._version and game.deadline != self.latest.game.deadline:
            self._publish(stored, b"", game.version)
        steps = self._context.heartbeat.steps.total()
        if steps != self._clock_steps:
            # Ping now, because clients set their countdowns by the time in the last ping.
            self._clock_steps = steps
            self._ping_at = self._context.monotonic.now()
        self._schedule_read()

    async def _read_while_stale(self) -> None:
        while self._stale:
            self._stale = False
            try:
                await self.refresh()
            except GameNotFound:
                self.end(Ending.EXPIRED)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("Could not read a watched game")
                # Stay open: an EventSource that reconnects into a 503 gives up for good.
                self._read_at = self._context.monotonic.now() + _RETRY_DELAY
                self._set_alarm()

    def _publish(self, stored: StoredGame, events: bytes, after: int) -> None:
        if after != self._version:
            self._changes.clear()
        if events:
            self._changes.append((after, events))
            del self._changes[:-_CHANGES_KEPT]
        self.latest = Update(stored.game, self._render(stored), after, events)
        self._version = stored.game.version
        self._expires_at = stored.expires_at
        self._ping_at = self._context.monotonic.now() + PING_INTERVAL
        self._schedule_read()
        wake_each(list(self.watchers))

    def _schedule_read(self) -> None:
        """No notification comes when a game expires, and the deadline sweep may be late or off."""
        soonest = self.latest.game.deadline
        expiry = self._expires_at
        if expiry and not (soonest and soonest <= expiry):
            expiry += self._context.heartbeat.steps.unconfirmed()
            soonest = min(soonest or expiry, expiry)
        self._read_at = soonest and self._to_monotonic(soonest)
        self._set_alarm()

    def _linger(self, finished_at: int) -> None:
        # The end is in the future if the clock has since been set back.
        finished_at = min(finished_at, self._context.clock.now())
        self._end_at = self._to_monotonic(finished_at + LINGER_AFTER_FINISH)

    def _to_monotonic(self, when: int) -> int:
        return when - self._context.clock.now() + self._context.monotonic.now()

    def _set_alarm(self) -> None:
        if not self._version or not self.watchers:
            return
        when = min(self._ping_at, self._read_at or self._ping_at)
        if self._end_at is not None and self.ending is None:
            when = min(when, self._end_at)
        self._alarm.set(when, self._on_alarm)

    def _on_alarm(self) -> None:
        now = self._context.monotonic.now()
        if self._end_at is not None and now >= self._end_at:
            self.end(Ending.OVER)
        if self._read_at is not None and now >= self._read_at:
            self._read_at = None
            self.on_change(None)
        if now >= self._ping_at:
            self.pinged_at = self._context.clock.now()
            self._ping_at = now + PING_INTERVAL
            wake_each(list(self.watchers))
        self._set_alarm()
