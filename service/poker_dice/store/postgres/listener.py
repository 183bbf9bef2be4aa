"""Hearing of other processes' changes: by LISTEN where that works, and otherwise by asking."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from poker_dice.play.notifier import Notifier
from poker_dice.store.database import DatabaseDown, Session
from poker_dice.store.format.values import as_text
from poker_dice.store.postgres.connection import Connection
from poker_dice.store.postgres.pool import Pool
from poker_dice.store.sql.gateway import CALL_SECONDS
from poker_dice.store.sql.threads import Job

CHANNEL = "poker_dice_games"

_SECONDS_BETWEEN_POLLS = 0.25
_SECONDS_BETWEEN_PINGS = 5
_SECONDS_BETWEEN_ATTEMPTS = 1
_ATTEMPTS_BETWEEN_WARNINGS = 60

_Marks = dict[str, str]
_Read = Callable[[Callable[[Session], _Marks]], Awaitable[_Marks]]

log = logging.getLogger(__name__)


class Listener:
    """A notification is its sender's name and then game ids. This process ignores its own."""

    def __init__(self, parameters: dict[str, str], notifier: Notifier) -> None:
        self.sender = secrets.token_hex(8)
        self._pool = Pool(parameters, size=1)
        self._notifier = notifier
        self._is_listening = False

    def stop_ignoring(self) -> None:
        """For a commit of unknown outcome: its notification may be the only news of it."""
        self.sender = secrets.token_hex(8)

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
        marks: _Marks = {}
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
            if self._is_listening or not (watched := self._notifier.watched_games()):
                marks = {}
                continue
            with suppress(DatabaseDown, TimeoutError):
                async with asyncio.timeout(CALL_SECONDS):
                    before, marks = marks, await read(partial(_read_marks, watched))
                for game_id in watched:
                    if marks.get(game_id) != before.get(game_id):
                        self._notifier.notify(game_id)

    async def _listen_forever(self) -> None:
        failures = 0
        while True:
            try:
                await self._listen_until_lost()
            except (DatabaseDown, TimeoutError) as error:
                failures = 0 if self._is_listening else failures + 1
                self._is_listening = False
                if failures % _ATTEMPTS_BETWEEN_WARNINGS == 1:
                    why = " ".join(str(error).split()) or "it did not answer in time"
                    log.warning("Cannot listen for changes, so streams will poll: %s", why)
            await asyncio.sleep(_SECONDS_BETWEEN_ATTEMPTS if failures else 0)

    async def _listen_until_lost(self) -> None:
        listen = partial(self._listen_a_while, asyncio.get_running_loop())
        # Apart, so that a slow connection is kept for the next attempt and not cut off in mid-wait.
        async with asyncio.timeout(CALL_SECONDS):
            await self._pool.run(Job(), Connection.get_ready)
        while True:
            # A connection that the network dropped in silence shows only when it is used.
            async with asyncio.timeout(_SECONDS_BETWEEN_PINGS + CALL_SECONDS):
                await self._pool.run(Job(), listen)

    def _listen_a_while(self, loop: asyncio.AbstractEventLoop, connection: Connection) -> None:
        if not connection.is_direct:
            raise DatabaseDown("a pooler is in between")
        if connection.listen(CHANNEL):
            loop.call_soon_threadsafe(self._catch_up)
        for notification in connection.raw.notifies(timeout=_SECONDS_BETWEEN_PINGS):
            if not notification.payload.startswith(self.sender):
                loop.call_soon_threadsafe(self._pass_on, notification.payload.split()[1:])

    def _catch_up(self) -> None:
        """PostgreSQL keeps nothing for a listener that was away, so every watcher must look."""
        self._is_listening = True
        self._notifier.notify_all()

    def _pass_on(self, game_ids: list[str]) -> None:
        for game_id in game_ids:
            self._notifier.notify(game_id)


def _read_marks(ids: list[str], session: Session) -> _Marks:
    """`xmin` is the last transaction to write the row. It changes even if the version does not."""
    query = f"SELECT id, xmin::text FROM poker_dice_games WHERE id {session.among}"
    return dict(session.select(query, as_text(ids)))
