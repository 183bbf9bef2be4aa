"""The readiness check and the heartbeat, which both fail whenever a move would."""

import secrets
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeVar

from poker_dice.play.downtime import Beat, next_beat
from poker_dice.store.database import Database, GameRow, Session
from poker_dice.store.sql import games
from poker_dice.store.sql.batching import Batcher
from poker_dice.store.sql.gateway import Gateway

T = TypeVar("T")

# Larger than any move, so that a nearly full disk that refuses moves refuses the probe too.
_PROBE_BYTES = 65_536
_SHORT_LOCK_SECONDS = 0.25

_LAST_BEAT = "SELECT last_at, downtime, found_full FROM poker_dice_v4_heartbeat"
# Another process may have raised the uptime since it was read. SQLite skips an update that changes
# nothing, so `beats` forces a write on a stopped clock.
_SAVE_BEAT = """
    UPDATE poker_dice_v4_heartbeat SET
        last_at = CASE
            WHEN last_at - downtime > {beat.uptime:d} THEN last_at - downtime + {beat.downtime:d}
            ELSE {beat.at:d}
        END,
        downtime = {beat.downtime:d},
        beats = beats + 1
    WHERE found_full = 0
"""


class _BeatCall(NamedTuple):
    now: int
    at_most: int | None
    began: float  # by `monotonic()`


class Health:
    """A heartbeat updates one row, which a full disk may still allow. So a process that finds the
    store full sets a flag in that row, and no process's heartbeat counts until a probe succeeds."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._downtime: int | None = None
        self._beats = Batcher(gateway, self._save_beat)
        self.checks = Batcher(gateway, self._probe)

    async def beat(self, now: int, at_most: int | None) -> int:
        return await self._beats.submit(_BeatCall(now, at_most, monotonic()))

    async def _save_beat(self, calls: list[_BeatCall], database: Database) -> list[int]:
        if self._gateway.found_full:
            await self._write(database, partial(_set_found_full, True))
            self._gateway.found_full = False
        record = partial(_record, calls[-1], self._downtime)
        while (downtime := await self._write(database, record)) is None:
            await self._probe([], database)
            await self._write(database, partial(_set_found_full, False))
        self._downtime = downtime
        return [downtime] * len(calls)

    async def _probe(self, callers: list[None], database: Database) -> list[None]:
        """Inserts and deletes a dummy game, since a full or read-only store can still be read."""
        padding = secrets.token_hex(_PROBE_BYTES // 2)
        probe = GameRow(f"probe-{padding[:16]}", 0, 1, 0, padding, [], rules="", setup="")
        await self._write(database, partial(games.save_all, [probe]))
        await self._write(database, partial(games.delete_expired, 0))
        return callers

    async def _write(self, database: Database, work: Callable[[Session], T]) -> T:
        """Skips the queue and waits only briefly for a lock, so success means writable now."""
        attempt = partial(database.write, work, ())
        return await self._gateway.retry_while_locked(attempt, _SHORT_LOCK_SECONDS)


def _record(call: _BeatCall, own_downtime: int | None, session: Session) -> int | None:
    """Returns the downtime so far, or None if the store was found full."""
    session.save_games([])  # takes the same locks and privileges as a move
    ((last_at, downtime, found_full),) = session.select(_LAST_BEAT)
    if found_full:
        return None
    last = None if last_at is None else Beat(last_at, downtime)
    delay = round(1000 * (monotonic() - call.began))
    beat = next_beat(last, call.now, call.at_most, own_downtime, delay=delay)
    # Every process updates this row, so none may hold its lock across a round trip.
    session.change_and_commit(_SAVE_BEAT.format(beat=beat))
    return beat.downtime


def _set_found_full(found_full: bool, session: Session) -> None:
    session.change("UPDATE poker_dice_v4_heartbeat SET found_full = $1", int(found_full))
