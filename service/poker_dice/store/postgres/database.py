"""Opening the database, and running work in it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import TypeVar

from poker_dice.play.live.notifier import Notifier
from poker_dice.play.upkeep.tasks import repeating
from poker_dice.store.database import CannotOpenStore, DatabaseDown, DatabaseFull, Session
from poker_dice.store.postgres import privileges
from poker_dice.store.postgres.connection import BEGIN_WRITING, Connection
from poker_dice.store.postgres.listener import Listener
from poker_dice.store.postgres.pool import ConnectionPool, QueryFailed
from poker_dice.store.postgres.relay import PostgresRelay
from poker_dice.store.postgres.session import PostgresSession
from poker_dice.store.postgres.url import connection_parameters
from poker_dice.store.sql import migrations
from poker_dice.store.sql.gateway import DEFAULT_TIMEOUTS
from poker_dice.store.sql.threads import Job

T = TypeVar("T")

_POOL_SIZE = 8
_SECONDS_BETWEEN_GRANT_CHECKS = 60
_POOLER_REFUSES_SETTINGS = (
    "its pooler does not pass on server settings such as search_path. Take them out of the URL and "
    "PGOPTIONS, and set them on the role: ALTER ROLE name SET search_path = schema_name"
)

# A replica that starts during another's migration waits for it, with no timeout.
_LOCK_FOR_MIGRATION = f"""
    SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
    SET LOCAL enable_seqscan = on; SET LOCAL enable_sort = on;
    {privileges.LOCK_SCHEMA}
"""


class PostgresDatabase:
    def __init__(self, pool: ConnectionPool, listener: Listener) -> None:
        self._pool = pool
        self._listener = listener

    async def read(self, work: Callable[[Session], T]) -> T:
        def run(connection: Connection) -> T:
            with nullcontext() if connection.is_direct else connection.transaction("BEGIN;"):
                return work(PostgresSession(connection, self._listener.sender))

        return await self._pool.run(Job(), run)

    async def write(self, work: Callable[[Session], T], game_ids: Sequence[str]) -> T:
        job = Job(on_unknown_result=partial(self._listener.on_unknown_result, game_ids))

        def commit(connection: Connection) -> T:
            with connection.transaction(BEGIN_WRITING):
                result = work(PostgresSession(connection, self._listener.sender))
                job.begin_commit()
            return result

        return await self._pool.run(job, commit)


@asynccontextmanager
async def open_postgres(url: str, notifier: Notifier) -> AsyncIterator[PostgresDatabase]:
    async with AsyncExitStack() as stack:
        try:
            parameters = connection_parameters(url)
            pool = ConnectionPool(parameters, _POOL_SIZE)
            stack.push_async_callback(pool.close)
            is_direct = await pool.run(Job(), _set_up)
        except (CannotOpenStore, DatabaseDown, DatabaseFull, QueryFailed) as error:
            why = " ".join(str(error).split())
            if "unsupported startup parameter" in why:
                why = _POOLER_REFUSES_SETTINGS
            raise CannotOpenStore(f"Cannot use the PostgreSQL database: {why}") from None
        relay = PostgresRelay(notifier.relay)
        listener = Listener(parameters, notifier, relay)
        database = PostgresDatabase(pool, listener)
        async with (
            relay.sending(database),
            listener.running(database.read, may_listen=is_direct),
            repeating(_SECONDS_BETWEEN_GRANT_CHECKS, partial(_revoke_grants, database)),
        ):
            yield database


def _set_up(connection: Connection) -> bool:
    """Migrates the tables. Returns whether the connection is direct, and not through a pooler."""
    with connection.transaction(BEGIN_WRITING):
        connection.cursor.execute(_LOCK_FOR_MIGRATION, prepare=False)
        session = PostgresSession(connection, sender="")
        migrations.migrate(session, lambda each: each.postgres)
        # Before the commit, so that no other role ever sees a new table.
        privileges.revoke_foreign_grants(session)
        privileges.warn_of_foreign_grants(session)
    return connection.is_direct


async def _revoke_grants(database: PostgresDatabase) -> None:
    """A host's own migration may run GRANT ALL ON ALL TABLES at any time."""
    # After an outage, the next check tries again.
    with suppress(DatabaseDown, DatabaseFull, TimeoutError):
        async with asyncio.timeout(DEFAULT_TIMEOUTS.call_seconds):
            await database.write(privileges.revoke_foreign_grants, ())
