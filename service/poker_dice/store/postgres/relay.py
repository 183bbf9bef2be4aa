"""Carries a `Relay`'s messages by NOTIFY, which writes to no table."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from poker_dice.play.ascii_json import to_text
from poker_dice.play.live.relay import Relay
from poker_dice.store.database import Database, DatabaseDown, DatabaseFull, Session
from poker_dice.store.postgres.channel import CHANNEL
from poker_dice.store.postgres.pool import QueryFailed
from poker_dice.store.sql.gateway import DEFAULT_TIMEOUTS

# Commits with a NOTIFY queue for one lock, so frequent ones would slow the moves.
_SECONDS_BETWEEN_BATCHES = 0.1
# PostgreSQL keeps a payload under 8,000 bytes.
_MAX_PAYLOAD = 7900
_NOTIFY = (
    f"SELECT count(pg_notify({CHANNEL}, each)) FROM json_array_elements_text($1::json) AS each"
)

log = logging.getLogger(__name__)


class PostgresRelay:
    """A payload is a line that names the process and numbers the payload, and then the messages.

    Sending works through a pooler too, so the processes that can listen hear everyone.
    """

    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._process = secrets.token_hex(8)
        self._waiting: list[str] = []
        self._has_messages = asyncio.Event()

    @staticmethod
    def is_relay_payload(payload: str) -> bool:
        return "\n" in payload

    @asynccontextmanager
    async def sending(self, database: Database) -> AsyncIterator[None]:
        task = asyncio.create_task(self._send_forever(database))
        self._relay.send = self._enqueue
        try:
            yield
        finally:
            self._relay.send = None
            task.cancel()
            await asyncio.wait([task])

    def deliver(self, payload: str) -> None:
        heading, *messages = payload.split("\n")
        process, _ = heading.split()
        if process != self._process and self._relay.receiver:
            for message in messages:
                self._relay.receiver.receive(process, message)

    def set_listening(self, is_listening: bool) -> None:
        self._relay.hears_all = is_listening
        if is_listening and self._relay.receiver:
            self._relay.receiver.catch_up()

    def _enqueue(self, message: str) -> None:
        self._waiting.append(message)
        self._has_messages.set()

    async def _send_forever(self, database: Database) -> None:
        while await self._has_messages.wait():
            self._has_messages.clear()
            payloads = self._pack(self._waiting)
            self._waiting = []
            try:
                async with asyncio.timeout(DEFAULT_TIMEOUTS.call_seconds):
                    await database.write(partial(_notify, payloads), ())
            except (DatabaseDown, DatabaseFull, TimeoutError):
                pass  # reports are repeated, and a late reaction is worth nothing
            except QueryFailed:
                log.exception("Could not pass on presence and reactions")
            await asyncio.sleep(_SECONDS_BETWEEN_BATCHES)

    def _pack(self, messages: list[str]) -> list[str]:
        """The payloads are numbered, because PostgreSQL drops a transaction's duplicates."""
        payloads: list[str] = []
        for message in messages:
            if not payloads or len(payloads[-1]) + len(message) > _MAX_PAYLOAD:
                payloads.append(f"{self._process} {len(payloads)}")
            payloads[-1] += f"\n{message}"
        return payloads


def _notify(payloads: list[str], session: Session) -> None:
    session.select(_NOTIFY, to_text(payloads))
