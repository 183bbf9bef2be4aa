"""Running blocking work on a thread, for a caller that may give up on it."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TypeVar

from poker_dice.store.database import DatabaseDown

T = TypeVar("T")

# Work that is merely no longer wanted ends by itself in this time, and keeps its connection.
_SECONDS_OF_GRACE = 0.1


class Job:
    """A commit is sent only while the caller still waits, so a refused move seldom lands later."""

    def __init__(self, in_doubt: Callable[[], None] | None = None) -> None:
        self.began_commit = False
        self.was_interrupted = False
        self._is_abandoned = False
        self._in_doubt = in_doubt
        self._interrupt: Callable[[], None] | None = None
        self._lock = threading.Lock()

    async def run(self, executor: Executor, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        try:
            future = executor.submit(work)
        except RuntimeError:
            raise DatabaseDown("it has been closed") from None
        try:
            return await asyncio.wrap_future(future)
        except BaseException:
            with self._lock:
                self._is_abandoned = True
            if self._interrupt:
                loop.call_later(_SECONDS_OF_GRACE, self._interrupt_if_running)
            if self.began_commit and (in_doubt := self._in_doubt):
                future.add_done_callback(lambda _: loop.call_soon_threadsafe(in_doubt))
            raise

    def begin_commit(self) -> None:
        with self._lock:
            self._require_caller()
            self.began_commit = True

    @contextmanager
    def interruptible(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Within this, giving up calls `interrupt` from the caller's thread."""
        with self._lock:
            self._require_caller()
            self._interrupt = interrupt
        try:
            yield
        finally:
            with self._lock:
                self._interrupt = None

    def _interrupt_if_running(self) -> None:
        with self._lock:
            if self._interrupt:
                self.was_interrupted = True
                self._interrupt()

    def _require_caller(self) -> None:
        if self._is_abandoned:
            raise TimeoutError
