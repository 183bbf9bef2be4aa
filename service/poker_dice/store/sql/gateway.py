"""The way to the database: bounded in time and in number, with its failures as refusals."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic
from typing import TypeVar

from poker_dice.errors import StoreFull, StoreUnavailable
from poker_dice.play.deadline import seconds_left
from poker_dice.store.database import Database, DatabaseBusy, DatabaseDown, DatabaseFull, Session

T = TypeVar("T")

# How long one call waits for the database, its time in a queue included.
CALL_SECONDS = 3.0

# Calls outside the batches, of each kind. With more, they would hold up the batches of moves.
_CALLS_AT_ONCE = 3
_SECONDS_TO_WAIT_FOR_A_LOCK = 2.5
_MOMENT_SECONDS = 0.25
_FIRST_PAUSE, _LONGEST_PAUSE = 0.004, 0.2
_SECONDS_BETWEEN_WARNINGS = 10

log = logging.getLogger(__name__)


def _do_nothing() -> None:
    pass


class Gateway:
    def __init__(self) -> None:
        self.found_full = False
        self._database: Database | None = None
        self._needs_no_reminder = False
        self._warn_after = 0.0

    @asynccontextmanager
    async def to(self, database: Database) -> AsyncIterator[None]:
        self._reading = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._writing = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._database, self._needs_no_reminder = database, True
        try:
            yield
        finally:
            self._database = None

    async def read(self, work: Callable[[Session], T]) -> T:
        async with self.until(None) as database, self._reading:
            return await database.read(work)

    async def write(
        self, work: Callable[[Session], T], in_doubt: Callable[[], None] = _do_nothing
    ) -> T:
        async def attempt(database: Database) -> T:
            async with self._writing:
                return await database.write(work, in_doubt)

        async with self.until(None) as database:
            return await when_unlocked(lambda: attempt(database))

    async def write_at_once(self, work: Callable[[Session], T], deadline: float) -> T:
        """Joins no queue and waits out no long lock, so its success speaks for this moment."""
        async with self.until(deadline) as database:
            return await when_unlocked(lambda: database.write(work, _do_nothing), _MOMENT_SECONDS)

    async def in_time(self, answer: Awaitable[T]) -> T:
        """A batch has its own limit, so a timer is needed only when the request's is nearer."""
        if seconds_left() >= CALL_SECONDS:
            return await answer
        try:
            async with asyncio.timeout(seconds_left()):
                return await answer
        except TimeoutError as error:
            raise self.unavailable(error) from None

    @asynccontextmanager
    async def until(self, deadline: float | None) -> AsyncIterator[Database]:
        """`deadline` is the loop's time; without one, the request's applies."""
        if self._database is None:
            raise self._not_open()
        now = asyncio.get_running_loop().time()
        try:
            if deadline is not None and deadline <= now:
                raise TimeoutError
            async with asyncio.timeout_at(deadline or now + min(CALL_SECONDS, seconds_left())):
                yield self._database
        except DatabaseFull as error:
            self.found_full = True
            self._warn(f"The store is full: {error}")
            raise StoreFull(
                "The server's database is out of space, and nothing was saved. Try again later."
            ) from None
        except (DatabaseDown, TimeoutError) as error:
            raise self.unavailable(error) from None

    def unavailable(self, error: Exception) -> StoreUnavailable:
        self._warn(f"The store is unavailable: {str(error) or 'it did not answer in time'}")
        return StoreUnavailable("The server cannot use its database just now.")

    def _not_open(self) -> StoreUnavailable:
        if not self._needs_no_reminder:
            self._needs_no_reminder = True
            log.error(
                "The store was never opened, because the app's lifespan has not run. A host that "
                "mounts it must pass that on: FastAPI(lifespan=dice.router.lifespan_context)"
            )
        return StoreUnavailable("The server's database is not open.")

    def _warn(self, message: str) -> None:
        if monotonic() >= self._warn_after:
            self._warn_after = monotonic() + _SECONDS_BETWEEN_WARNINGS
            log.warning("%s", " ".join(message.split()))


async def when_unlocked(attempt: Callable[[], Awaitable[T]], seconds: float | None = None) -> T:
    """Waits for a lock here, where waiting holds up nobody else and cannot deadlock."""
    pause, give_up_at = _FIRST_PAUSE, monotonic() + (seconds or _SECONDS_TO_WAIT_FOR_A_LOCK)
    while True:
        try:
            return await attempt()
        except DatabaseBusy:
            if monotonic() >= give_up_at:
                raise
        await asyncio.sleep(random.uniform(pause / 2, pause))
        pause = min(pause * 2, _LONGEST_PAUSE)
