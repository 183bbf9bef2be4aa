"""The SQLite database: one file, one thread that writes and one that reads."""

import asyncio
import json
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from poker_dice.store import schema
from poker_dice.store.database import CannotOpenStore, Change, DatabaseDown, DatabaseFull, GameRow
from poker_dice.store.expiry import BATCH_EVENTS, BATCH_GAMES
from poker_dice.store.news import NewsDesk

T = TypeVar("T")

_SECONDS_TO_WAIT_FOR_A_LOCK = 2

_ADD = "INSERT INTO poker_dice_games VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
_UPDATE = """
    UPDATE poker_dice_games SET version = ?, expires_at = ?, state = ? WHERE id = ? AND version = ?
"""
_READ_GAMES = """
    SELECT id, rules, setup, state FROM poker_dice_games
    WHERE id IN (SELECT value FROM json_each(?))
"""
_READ_RETRY = "SELECT record FROM poker_dice_retries WHERE game_id = ? AND key = ?"
_READ_EVENTS = """
    SELECT event FROM poker_dice_events WHERE game_id = ? AND seq > ? AND seq <= ? ORDER BY seq
"""
_DELETE_EXPIRED = f"""
    DELETE FROM poker_dice_games WHERE id IN (
        SELECT id FROM (
            SELECT id, sum(version) OVER (ORDER BY id) - version AS events_before FROM (
                SELECT id, version FROM poker_dice_games WHERE expires_at <= ? LIMIT {BATCH_GAMES}
            )
        ) WHERE events_before < {BATCH_EVENTS}
    )
"""


class _Thread:
    """A connection and the one thread that uses it, so that no disk wait reaches the event loop."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._executor = ThreadPoolExecutor(1, "sqlite")

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await asyncio.wrap_future(self._executor.submit(work, self._connection))
        except sqlite3.DatabaseError as error:
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            raise (DatabaseFull if full else DatabaseDown)(str(error)) from error

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._executor.shutdown()


class SqliteDatabase:
    def __init__(self, reader: _Thread, writer: _Thread, news: NewsDesk) -> None:
        self._reader = reader
        self._writer = writer
        self._news = news

    async def read_games(self, ids: list[str]) -> dict[str, GameRow]:
        rows = await self._reader.run(
            lambda db: db.execute(_READ_GAMES, [json.dumps(ids)]).fetchall()
        )
        return {game_id: GameRow(*columns) for game_id, *columns in rows}

    async def read_retries(self, keys: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
        return await self._reader.run(
            lambda db: {key: record for key in keys for (record,) in db.execute(_READ_RETRY, key)}
        )

    async def read_events(self, game_id: str, after: int, until: int) -> list[str]:
        return await self._reader.run(
            lambda db: [event for (event,) in db.execute(_READ_EVENTS, (game_id, after, until))]
        )

    async def write(self, changes: list[Change]) -> set[tuple[str, int]]:
        loop, abandoned = asyncio.get_running_loop(), threading.Event()

        def commit(db: sqlite3.Connection) -> set[tuple[str, int]]:
            with _transaction(db):
                saved = _apply(db, changes)
                if abandoned.is_set():
                    raise TimeoutError
            # From here, since a commit that outlasts its caller's patience is still news.
            loop.call_soon_threadsafe(self._announce, saved)
            return {(change.id, change.version_before) for change in saved}

        try:
            return await self._writer.run(commit)
        finally:
            abandoned.set()

    async def delete_expired(self, now: int) -> int:
        return await self._writer.run(lambda db: db.execute(_DELETE_EXPIRED, [now]).rowcount)

    def _announce(self, changes: list[Change]) -> None:
        for change in changes:
            self._news.announce(change.id)


@asynccontextmanager
async def open_sqlite(path: Path, news: NewsDesk) -> AsyncIterator[SqliteDatabase]:
    async with AsyncExitStack() as stack:
        try:
            writer = _Thread(await asyncio.to_thread(_set_up, path))
            stack.push_async_callback(writer.close)
            reader = _Thread(await asyncio.to_thread(_connect, path, "ro"))
            stack.push_async_callback(reader.close)
        except (CannotOpenStore, sqlite3.Error, OSError) as error:
            raise CannotOpenStore(f"Cannot use {str(path)!r}: {_why(error)}") from None
        yield SqliteDatabase(reader, writer, news)


def _why(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
        return "it is not a Poker Dice store, so it was left untouched. Name a new file."
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist. Create that first."
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
        isolation_level=None,
        check_same_thread=False,
    )


def _set_up(path: Path) -> sqlite3.Connection:
    if not path.exists():
        # The file will hold the seeds of unfinished games.
        path.touch(mode=0o600)
    # Look before changing anything. Closing a writer would fold a leftover log into the file,
    # and a read-only connection would leave a new log behind.
    with closing(_connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as db:
        _migrations_due(db)
    db = _connect(path, "rw")
    try:
        # In WAL mode only synchronous=FULL syncs at each commit; macOS needs fullfsync as well.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        with _transaction(db):
            for migration in _migrations_due(db):
                for statement in migration.sqlite:
                    db.execute(statement)
    except BaseException:
        db.close()
        raise
    return db


def _migrations_due(db: sqlite3.Connection) -> list[schema.Migration]:
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = db.execute(schema.READ_FORMAT) if schema.FORMAT_TABLE in tables else ()
    return schema.migrations_due(tables, [version for (version,) in rows])


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        # Some errors roll back by themselves, and then a second rollback does nothing.
        db.rollback()


def _apply(db: sqlite3.Connection, changes: list[Change]) -> list[Change]:
    saved = [change for change in changes if _put_game(db, change)]
    db.executemany(
        "INSERT INTO poker_dice_events VALUES (?, ?, ?)",
        [
            (change.id, seq, event)
            for change in saved
            for seq, event in enumerate(change.events, change.version_before + 1)
        ],
    )
    db.executemany(
        "INSERT INTO poker_dice_retries VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [(change.id, change.retry_key, change.retry) for change in saved if change.retry],
    )
    return saved


def _put_game(db: sqlite3.Connection, change: Change) -> bool:
    game_id, version_before, version, expires_at, state, *_ = change
    if version_before == 0:
        cursor = db.execute(_ADD, (game_id, version, expires_at, change.rules, change.setup, state))
    else:
        cursor = db.execute(_UPDATE, (version, expires_at, state, game_id, version_before))
    return cursor.rowcount == 1
