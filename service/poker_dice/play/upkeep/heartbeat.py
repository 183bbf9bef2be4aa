"""Keeps outages, and steps of the wall clock, off the players' clocks.

Every process writes heartbeats to the store, which adds up the gaps between them as downtime. A
game records how much downtime its deadline includes, and gets the rest added when it is loaded.
"""

import asyncio
import contextvars
import logging
from collections import deque
from contextlib import suppress
from time import monotonic

from poker_dice.errors import StoreUnavailable, Unavailable
from poker_dice.play.clock import Clock
from poker_dice.play.downtime import LONGEST_SILENCE
from poker_dice.play.limits.store_deadline import REQUEST_SECONDS, seconds_left
from poker_dice.play.records import StoredGame
from poker_dice.play.repository import Repository
from poker_dice.play.upkeep.clock_steps import ClockSteps

HEARTBEAT_SECONDS = 0.5
_SHORT_TIMEOUT_SECONDS = 0.25
_SECONDS_BETWEEN_WARNINGS = 10

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, repository: Repository, clock: Clock, steps: ClockSteps) -> None:
        self.steps = steps
        # False in an app whose lifespan is not run. A gap between heartbeats then means nothing.
        self.is_running = False
        self._repository = repository
        self._clock = clock
        self._saved_downtime = 0
        self._saved_steps = 0  # how much of `steps.total()` the saved downtime includes
        self._confirmed_uptime = -1
        self._last_beat: float | None = None
        self._recent_durations: deque[float] = deque(maxlen=20)
        self._unreported_outage: int | None = None
        self._report_after = 0.0
        self._beating: asyncio.Task[None] | None = None

    @property
    def downtime(self) -> int:
        """A step of the clock counts at once, before a heartbeat has saved it."""
        return self._saved_downtime + self.steps.total() - self._saved_steps

    @property
    def settled_steps(self) -> int:
        """How much of `steps.total()` needs no further heartbeat."""
        return self._saved_steps if self.is_running else self.steps.total()

    def uptime(self) -> int:
        """The time that a game's `due_at` is in. It leaves out outages and steps of the clock."""
        return self._clock.now() - self.downtime

    async def adjust_for_downtime(self, stored: StoredGame, now: int) -> StoredGame:
        """Moves the game's deadline by any new downtime. If it is still at or before `now`, a
        heartbeat has confirmed that no outage is to blame."""
        due_at = stored.due_at
        if due_at is not None and self._is_overdue():
            # An outage may have just ended. The timeout is short in case it is still going on.
            with suppress(Unavailable):
                await self.beat(_SHORT_TIMEOUT_SECONDS)
        downtime = self.downtime
        if due_at is not None and due_at <= now - downtime:
            while self._confirmed_uptime < due_at <= min(now, self._clock.now()) - self.downtime:
                await self.beat(seconds_left())
            downtime = self.downtime
        return stored.with_downtime(downtime)

    async def beat(self, timeout_seconds: float = REQUEST_SECONDS) -> None:
        if self._beating is None or self._beating.done():
            # Requests share the task, so it must not inherit one request's timeout.
            self._beating = asyncio.create_task(self._beat(), context=contextvars.Context())
            self._beating.add_done_callback(lambda task: task.cancelled() or task.exception())
        beating = self._beating
        await asyncio.wait([beating], timeout=min(timeout_seconds, REQUEST_SECONDS))
        if not beating.done():
            raise StoreUnavailable("The server cannot use its store just now.")
        beating.result()

    async def stop(self) -> None:
        self.is_running = False
        if self._beating:
            self._beating.cancel()
            await asyncio.wait([self._beating])

    def _is_overdue(self) -> bool:
        due_since = monotonic() - LONGEST_SILENCE / 1000
        return self.is_running and (self._last_beat is None or self._last_beat < due_since)

    async def _beat(self) -> None:
        now = self._clock.now()
        began = monotonic()
        steps = self.steps.total()
        if not self.is_running:
            # A store cannot tell a step from a long gap, so unsaved steps are left out of `now`.
            now -= steps - self._saved_steps
            steps = self._saved_steps
        step = steps - self._saved_steps
        downtime = await self._repository.heartbeat(now, self._max_downtime(began, step))
        self._recent_durations.append(monotonic() - began)

        added = downtime - self._saved_downtime
        self._saved_downtime = downtime
        self._saved_steps = steps
        self._confirmed_uptime = now - downtime
        self._last_beat = began
        if added:
            self._repository.notifier.notify_all()
        self._report(added, step)

    def _max_downtime(self, until: float, step: int) -> int | None:
        """The most that may count as downtime: the time since the last heartbeat, plus any step.

        It is measured in real time, so a jump of a host's own clock does not count. A heartbeat's
        usual duration is subtracted, so a distant database's latency does not count either.
        """
        if not self.is_running:
            return 0
        if self._last_beat is None:
            return None
        seconds = until - self._last_beat - min(self._recent_durations)
        return max(round(1000 * seconds) + step, 0)

    def _report(self, added: int, step: int) -> None:
        if self._unreported_outage is None:
            self._unreported_outage = 0
            if added > 0:
                log.info("Downtime so far, restarts included: %.1f s", added / 1000)
        elif step:
            self._unreported_outage = 0
            log.warning("The clock jumped by %+.1f s, and deadlines moved with it", step / 1000)
        elif added > 0:
            self._unreported_outage += added
        # A smaller amount only means that this process adopted another's count of downtime.
        if self._unreported_outage > LONGEST_SILENCE and monotonic() >= self._report_after:
            log.warning(
                "No move could be saved for %.1f s, so deadlines are that much later",
                self._unreported_outage / 1000,
            )
            self._unreported_outage = 0
            self._report_after = monotonic() + _SECONDS_BETWEEN_WARNINGS
