"""Connections, and the threads that use them."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import psycopg
from psycopg import errors

from poker_dice.store.database import DatabaseBusy, DatabaseDown, DatabaseFull
from poker_dice.store.postgres.connection import Connection
from poker_dice.store.sql.threads import Job

T = TypeVar("T")

_SIZE = 8


class Pool:
    def __init__(self, parameters: dict[str, str]) -> None:
        self._parameters = parameters
        self._executor = ThreadPoolExecutor(_SIZE, "postgres")
        self._idle: deque[Connection] = deque()

    async def run(self, job: Job, work: Callable[[Connection], T]) -> T:
        try:
            return await job.run(self._executor, partial(self._on_a_connection, job, work))
        except errors.DiskFull as error:
            raise DatabaseFull(_summary(error)) from error
        except (errors.LockNotAvailable, errors.DeadlockDetected) as error:
            raise DatabaseBusy(_summary(error)) from error
        except (psycopg.Error, OSError) as error:
            raise DatabaseDown(_summary(error)) from error

    async def close(self) -> None:
        await asyncio.to_thread(self._executor.shutdown, cancel_futures=True)
        self._close_idle()

    def _on_a_connection(self, job: Job, work: Callable[[Connection], T]) -> T:
        try:
            connection = self._idle.pop()
        except IndexError:
            return self._use(Connection(self._parameters), job, work)
        try:
            return self._use(connection, job, work)
        except psycopg.Error:
            if not connection.raw.closed or job.began_commit or job.is_abandoned:
                raise
        # It had died while idle, as all do when the server restarts.
        return self._use(Connection(self._parameters), job, work)

    def _use(self, connection: Connection, job: Job, work: Callable[[Connection], T]) -> T:
        was_used = False
        try:
            with job.interruptible(connection.interrupt):
                was_used = True
                if not connection.is_ready:
                    connection.get_ready()
                try:
                    return work(connection)
                except errors.ReadOnlySqlTransaction:
                    connection.raw.close()  # another of the URL's hosts may be the primary by now
                    raise
        finally:
            if was_used and (job.is_abandoned or connection.raw.closed):
                connection.close()
                self._close_idle()  # what befell one has likely befallen all
            else:
                self._idle.append(connection)

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _summary(error: Exception) -> str:
    """Leaves out a server's detail and context, which may quote a row and so a game's seed."""
    primary = error.diag.message_primary if isinstance(error, psycopg.Error) else None
    return primary or str(error)
