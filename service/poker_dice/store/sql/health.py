"""The readiness check and the heartbeat, which both fail whenever a move would."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from poker_dice.play.repository import LONGEST_SILENCE
from poker_dice.store.database import Database, GameRow, Session
from poker_dice.store.sql import games
from poker_dice.store.sql.batching import Batcher
from poker_dice.store.sql.gateway import Gateway

T = TypeVar("T")

# Larger than any move, so that a nearly full disk that refuses moves refuses the probe too.
_PROBE_BYTES = 65_536
_SHORT_LOCK_SECONDS = 0.25

# SQLite skips an update that changes nothing, so `beats` forces a write on a stopped clock.
_BEAT = """
    UPDATE poker_dice_v3_heartbeat SET
        downtime = downtime + CASE
            WHEN last_at IS NULL OR {now:d} - last_at <= {short} OR {longest:d} <= {short} THEN 0
            WHEN {now:d} - last_at < {longest:d} THEN {now:d} - last_at
            ELSE {longest:d}
        END,
        last_at = CASE WHEN last_at > {now:d} THEN last_at ELSE {now:d} END,
        beats = beats + 1
    WHERE found_full = 0
"""
_DOWNTIME = "SELECT downtime, found_full FROM poker_dice_v3_heartbeat"

_Beat = tuple[int, int | None]


class Health:
    """A heartbeat updates one row, which a full disk may still allow. So a process that finds the
    store full sets a flag in that row, and no process's heartbeat counts until a probe succeeds."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self.beats = Batcher(gateway, self._beat)
        self.checks = Batcher(gateway, self._probe)

    async def _beat(self, beats: list[_Beat], database: Database) -> list[int]:
        if self._gateway.found_full:
            await self._write(database, partial(_set_found_full, True))
            self._gateway.found_full = False
        while (downtime := await self._write(database, partial(_record, beats))) is None:
            await self._probe([], database)
            await self._write(database, partial(_set_found_full, False))
        return [downtime] * len(beats)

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
        return await self._gateway.when_unlocked(attempt, _SHORT_LOCK_SECONDS)


def _record(beats: list[_Beat], session: Session) -> int | None:
    """Returns the downtime so far, or None if the store was found full."""
    session.save_games([])  # takes the same locks and privileges as a move
    for now, at_most in beats:
        longest = now if at_most is None else at_most
        # Every process updates this row, so none may hold its lock across a round trip.
        session.change_and_commit(_BEAT.format(now=now, longest=longest, short=LONGEST_SILENCE))
    ((downtime, found_full),) = session.select(_DOWNTIME)
    return None if found_full else int(downtime)


def _set_found_full(found_full: bool, session: Session) -> None:
    session.change("UPDATE poker_dice_v3_heartbeat SET found_full = $1", int(found_full))
