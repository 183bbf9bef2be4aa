"""The PostgreSQL database, shared by any number of processes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from poker_dice.store import schema
from poker_dice.store.database import CannotOpenStore, Change, DatabaseDown, DatabaseFull, GameRow
from poker_dice.store.expiry import BATCH_EVENTS, BATCH_GAMES
from poker_dice.store.news import NewsDesk
from poker_dice.store.postgres_news import CHANNEL, FAILURES, listening

_POOL_SIZE = 8
_SECONDS_TO_CONNECT = 5
_SETUP_LOCK = int.from_bytes(b"pokrdice")

_SESSION = """
    -- So that a process that has given up, or is cut off, does not go on holding games locked.
    SET statement_timeout = 3000;
    SET idle_in_transaction_session_timeout = 3000;
    -- The version check counts on a blocked update seeing the row as its rival left it.
    SET default_transaction_isolation = 'read committed';
    -- Every query is by key. Without these, a plan made while a table was small would outlive that.
    SET enable_seqscan = off;
    SET enable_mergejoin = off;
    SET plan_cache_mode = force_generic_plan;
    SET jit = off;
"""

_READ_GAMES = "SELECT id, rules, setup, state FROM poker_dice_games WHERE id = ANY($1::text[])"
_READ_RETRIES = """
    SELECT asked.game_id, asked.key,
           (SELECT record FROM poker_dice_retries WHERE game_id = asked.game_id AND key = asked.key)
    FROM unnest($1::text[], $2::text[]) AS asked (game_id, key)
"""
_READ_EVENTS = """
    SELECT event FROM poker_dice_events WHERE game_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq
"""

# One statement for a whole batch. Rows are locked and added in the order of their ids, or two
# processes' batches could deadlock. NOTIFY is delivered only at the commit.
_WRITE = f"""
    WITH change AS (
        SELECT * FROM unnest(
            $1::text[], $2::int[], $3::int[], $4::bigint[], $5::text[],
            $6::text[], $7::text[], $8::text[], $9::text[], $10::text[]
        ) AS change (id, before, version, expires_at, state, events, rules, setup, key, retry)
    ), locked AS (
        SELECT id FROM poker_dice_games WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE
    ), updated AS (
        UPDATE poker_dice_games AS game
        SET version = change.version, expires_at = change.expires_at, state = change.state
        FROM change
        WHERE game.id = ANY(ARRAY(SELECT id FROM locked))
            AND game.id = change.id AND game.version = change.before
        RETURNING game.id, change.before
    ), added AS (
        INSERT INTO poker_dice_games
        SELECT id, version, expires_at, rules, setup, state FROM change WHERE before = 0 ORDER BY id
        ON CONFLICT DO NOTHING
        RETURNING id, 0 AS before
    ), saved AS (
        SELECT change.* FROM change
        JOIN (TABLE updated UNION ALL TABLE added) AS won USING (id, before)
    ), events AS (
        INSERT INTO poker_dice_events
        SELECT id, before + n, event
        FROM saved, unnest(string_to_array(events, E'\\n')) WITH ORDINALITY AS each (event, n)
    ), retries AS (
        INSERT INTO poker_dice_retries
        SELECT id, key, retry FROM saved WHERE retry IS NOT NULL
        ON CONFLICT DO NOTHING
    )
    SELECT array_agg(id), array_agg(before), pg_notify('{CHANNEL}', string_agg(id, ' '))
    FROM saved HAVING count(*) > 0
"""
_DELETE_EXPIRED = f"""
    WITH due AS (
        SELECT id, version FROM poker_dice_games WHERE expires_at <= $1
        LIMIT {BATCH_GAMES} FOR UPDATE SKIP LOCKED
    ), sized AS (
        SELECT id, sum(version) OVER (ORDER BY id) - version AS events_before FROM due
    )
    DELETE FROM poker_dice_games
    WHERE id = ANY(ARRAY(SELECT id FROM sized WHERE events_before < {BATCH_EVENTS}))
    RETURNING id
"""
_OUR_TABLES = """
    SELECT tablename FROM pg_tables
    WHERE schemaname = current_schema() AND starts_with(tablename, $1)
"""


class PostgresDatabase:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    async def read_games(self, ids: list[str]) -> dict[str, GameRow]:
        rows = await self._fetch(_READ_GAMES, ids)
        return {game_id: GameRow(*columns) for game_id, *columns in rows}

    async def read_retries(self, keys: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
        rows = await self._fetch(_READ_RETRIES, *zip(*keys, strict=True))
        return {(game_id, key): record for game_id, key, record in rows if record is not None}

    async def read_events(self, game_id: str, after: int, until: int) -> list[str]:
        return [event for (event,) in await self._fetch(_READ_EVENTS, game_id, after, until)]

    async def write(self, changes: list[Change]) -> set[tuple[str, int]]:
        columns = dict(zip(Change._fields, zip(*changes, strict=True), strict=True))
        # An array of arrays cannot be ragged. Stored JSON has no line breaks, so lines will do.
        columns["events"] = tuple(map("\n".join, columns["events"]))
        # The commit is sent apart. Left to the server, a statement that was stuck when its request
        # was refused would still commit once it was free.
        async with self._connection() as connection:
            await connection.execute("BEGIN")
            rows = await connection.fetch(_WRITE, *columns.values())
            await connection.execute("COMMIT")
        return {pair for ids, befores, _ in rows for pair in zip(ids, befores, strict=True)}

    async def delete_expired(self, now: int) -> int:
        return len(await self._fetch(_DELETE_EXPIRED, now))

    async def _fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        async with self._connection() as connection:
            return await connection.fetch(query, *arguments)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["PoolConnectionProxy[asyncpg.Record]"]:
        try:
            async with self._pool.acquire() as connection:
                try:
                    yield connection
                except BaseException:
                    # This rolls back at once, where the pool would wait on a server that may hang.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
        except asyncpg.DiskFullError as error:
            raise DatabaseFull(str(error)) from error
        except FAILURES as error:
            raise DatabaseDown(str(error)) from error


@asynccontextmanager
async def open_postgres(url: str, news: NewsDesk) -> AsyncIterator[PostgresDatabase]:
    try:
        await _set_up(url)
    except (CannotOpenStore, ValueError, *FAILURES) as error:
        why = " ".join(str(error).split()) or "it did not answer in time."
        raise CannotOpenStore(f"Cannot use the PostgreSQL database: {why}") from None
    pool = await asyncpg.create_pool(
        url, min_size=0, max_size=_POOL_SIZE, init=_begin_session, reset=_leave_as_it_is
    )
    try:
        async with listening(url, news):
            yield PostgresDatabase(pool)
    finally:
        pool.terminate()


async def _set_up(url: str) -> None:
    connection = await asyncpg.connect(url, timeout=_SECONDS_TO_CONNECT)
    try:
        # Read committed, so that a replica that waited for the lock sees the tables made meanwhile.
        async with connection.transaction(isolation="read_committed"):
            await connection.execute("SELECT pg_advisory_xact_lock($1)", _SETUP_LOCK)
            tables = [name for (name,) in await connection.fetch(_OUR_TABLES, schema.TABLE_PREFIX)]
            rows = (
                await connection.fetch(schema.READ_FORMAT) if schema.FORMAT_TABLE in tables else []
            )
            for migration in schema.migrations_due(tables, [version for (version,) in rows]):
                for statement in migration.postgres:
                    await connection.execute(statement)
    finally:
        await connection.close(timeout=_SECONDS_TO_CONNECT)


async def _begin_session(connection: Any) -> None:
    try:
        await connection.execute(_SESSION)
    except asyncio.CancelledError:
        connection.terminate()
        raise


async def _leave_as_it_is(connection: Any) -> None:
    """The pool's own reset would cost a round trip after each query and undo the session."""
