"""Learns of other processes' changes: by LISTEN where that works, and otherwise by polling."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from poker_dice.play.ascii_json import to_text
from poker_dice.play.live.notifier import Notifier
from poker_dice.store.database import DatabaseDown, Session
from poker_dice.store.postgres.channel import CHANNEL
from poker_dice.store.postgres.connection import Connection
from poker_dice.store.postgres.pool import ConnectionPool, QueryFailed
from poker_dice.store.postgres.relay import PostgresRelay
from poker_dice.store.sql.gateway import DEFAULT_TIMEOUTS
from poker_dice.store.sql.threads import Job

_SECONDS_BETWEEN_POLLS = 0.25
_SECONDS_BETWEEN_PINGS = 5
_SECONDS_BETWEEN_ATTEMPTS = 1
_ATTEMPTS_BETWEEN_WARNINGS = 60

_RowVersions = dict[str, str]
_Read = Callable[[Callable[[Session], _RowVersions]], Awaitable[_RowVersions]]

log = logging.getLogger(__name__)


class Listener:
    """A notification is a sender's name followed by game ids. A process ignores its own."""

    def __init__(
        self, parameters: dict[str, str], notifier: Notifier, relay: PostgresRelay
    ) -> None:
        self.sender = secrets.token_hex(8)
        self._pool = ConnectionPool(parameters, size=1)
        self._notifier = notifier
        self._relay = relay
        self._is_listening = False

    def on_unknown_result(self, game_ids: Sequence[str]) -> None:
        """The commit may yet succeed, so this process takes a new sender name. It then does not
        ignore that commit's notification as its own."""
        self.sender = secrets.token_hex(8)
        self._notifier.notify_each(game_ids)

    @asynccontextmanager
    async def running(self, read: _Read, *, may_listen: bool) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._poll_forever(read))]
        if may_listen:
            tasks.append(asyncio.create_task(self._listen_forever()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self._pool.close()

    async def _poll_forever(self, read: _Read) -> None:
        seen: _RowVersions = {}
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
            watched = [] if self._is_listening else self._notifier.watched_games()
            if not watched:
                seen = {}
                continue
            try:
                async with asyncio.timeout(DEFAULT_TIMEOUTS.call_seconds):
                    latest = await read(partial(_read_row_versions, watched))
            except (DatabaseDown, TimeoutError):
                pass  # the next poll catches up
            except QueryFailed:
                log.exception("Could not poll for changes")
            else:
                for game_id in watched:
                    if latest.get(game_id) != seen.get(game_id):
                        self._notifier.notify(game_id)
                seen = latest

    async def _listen_forever(self) -> None:
        failures = 0
        while True:
            try:
                await self._listen_until_lost()
            except (DatabaseDown, QueryFailed, TimeoutError) as error:
                failures = 0 if self._is_listening else failures + 1
                self._is_listening = False
                self._relay.set_listening(False)
                if failures % _ATTEMPTS_BETWEEN_WARNINGS == 1:
                    why = " ".join(str(error).split()) or "it did not answer in time"
                    log.warning("Cannot listen for changes, so streams will poll: %s", why)
            await asyncio.sleep(_SECONDS_BETWEEN_ATTEMPTS if failures else 0)

    async def _listen_until_lost(self) -> None:
        listen = partial(self._listen_a_while, asyncio.get_running_loop())
        # Connecting has its own timeout, so that a slow connect does not shorten the first wait.
        async with asyncio.timeout(DEFAULT_TIMEOUTS.call_seconds):
            await self._pool.run(Job(), Connection.get_ready)
        while True:
            # A connection that the network dropped in silence shows only when it is used.
            async with asyncio.timeout(_SECONDS_BETWEEN_PINGS + DEFAULT_TIMEOUTS.call_seconds):
                await self._pool.run(Job(), listen)

    def _listen_a_while(self, loop: asyncio.AbstractEventLoop, connection: Connection) -> None:
        if not connection.is_direct:
            raise DatabaseDown("a pooler is in between")
        if connection.listen(CHANNEL):
            loop.call_soon_threadsafe(self._catch_up)
        for notification in connection.raw.notifies(timeout=_SECONDS_BETWEEN_PINGS):
            payload = notification.payload
            if PostgresRelay.is_relay_payload(payload):
                loop.call_soon_threadsafe(self._relay.deliver, payload)
            elif not payload.startswith(self.sender):
                loop.call_soon_threadsafe(self._notifier.notify_each, payload.split()[1:])

    def _catch_up(self) -> None:
        """Notifications sent while nobody listened are lost, so every watcher must read again."""
        self._is_listening = True
        self._notifier.notify_all()
        self._relay.set_listening(True)


def _read_row_versions(ids: list[str], session: Session) -> _RowVersions:
    """`xmin` is the last transaction to write the row. It changes even if the version does not."""
    query = f"SELECT id, xmin::text FROM poker_dice_v4_games WHERE id {session.among}"
    return dict(session.select(query, to_text(ids)))
