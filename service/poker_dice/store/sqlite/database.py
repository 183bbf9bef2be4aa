"""One thread that writes and one that reads, so that no disk wait reaches the event loop."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from poker_dice.play.live.notifier import Notifier
from poker_dice.store.database import (
    CannotOpenStore,
    DatabaseBusy,
    DatabaseDown,
    DatabaseFull,
    Session,
)
from poker_dice.store.sql.threads import Job
from poker_dice.store.sqlite import file
from poker_dice.store.sqlite.session import SqliteSession

T = TypeVar("T")

# By primary result code. Any other error, such as a misspelt column, is a bug.
_OUTAGES: dict[int, type[Exception]] = {
    sqlite3.SQLITE_FULL: DatabaseFull,
    sqlite3.SQLITE_BUSY: DatabaseBusy,
    sqlite3.SQLITE_CANTOPEN: DatabaseDown,
    sqlite3.SQLITE_CORRUPT: DatabaseDown,
    sqlite3.SQLITE_IOERR: DatabaseDown,
    sqlite3.SQLITE_NOLFS: DatabaseDown,
    sqlite3.SQLITE_NOTADB: DatabaseDown,
    sqlite3.SQLITE_PERM: DatabaseDown,
    sqlite3.SQLITE_PROTOCOL: DatabaseDown,
    sqlite3.SQLITE_READONLY: DatabaseDown,
}


class _Thread:
    """A connection and the one thread that uses it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._session = SqliteSession(connection)
        self._executor = ThreadPoolExecutor(1, "sqlite")

    async def run(self, job: Job, work: Callable[[SqliteSession], T]) -> T:
        try:
            return await job.run(self._executor, partial(work, self._session))
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if outage := _OUTAGES.get(primary_code):
                raise outage(str(error)) from error
            raise

    async def close(self) -> None:
        await self.run(Job(), lambda session: session.connection.close())
        self._executor.shutdown()


class SqliteDatabase:
    def __init__(self, reader: _Thread, writer: _Thread, notifier: Notifier) -> None:
        self._reader = reader
        self._writer = writer
        self._notifier = notifier

    async def read(self, work: Callable[[Session], T]) -> T:
        return await self._reader.run(Job(), work)

    async def write(self, work: Callable[[Session], T], game_ids: Sequence[str]) -> T:
        job = Job(on_unknown_result=partial(self._notifier.notify_each, game_ids))

        def commit(session: SqliteSession) -> T:
            with session.transaction():
                result = work(session)
                job.begin_commit()
            return result

        return await self._writer.run(job, commit)


@asynccontextmanager
async def open_sqlite(path: Path, notifier: Notifier) -> AsyncIterator[SqliteDatabase]:
    async with AsyncExitStack() as stack:
        try:
            writer = _Thread(await asyncio.to_thread(file.set_up, path))
            stack.push_async_callback(writer.close)
            reader = _Thread(await asyncio.to_thread(file.connect, path, "ro"))
            stack.push_async_callback(reader.close)
        except (CannotOpenStore, sqlite3.Error, OSError) as error:
            raise CannotOpenStore(f"Cannot use {str(path)!r}: {_explain(error)}") from None
        notifier.relay.hears_all = True  # a file is for one process
        yield SqliteDatabase(reader, writer, notifier)


def _explain(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
        return "it is not a Poker Dice store, so it was left untouched. Name a new file."
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist. Create that first."
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)
