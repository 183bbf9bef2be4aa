"""Finding out whether a move could be saved, and keeping count of the time in which none could."""

import secrets
from functools import partial

from poker_dice.store.database import Change, Session
from poker_dice.store.downtime import Downtime
from poker_dice.store.sql import games
from poker_dice.store.sql.batching import Batcher
from poker_dice.store.sql.gateway import CALL_SECONDS, Gateway

# Larger than any move, so that a nearly full disk that refuses moves refuses the probe too.
_PROBE_BYTES = 65_536

_Beat = tuple[int, int | None]


class Health:
    """A heartbeat rewrites one row, which a full disk may still allow. So a process that finds the
    store full says so in that row, and no process's heartbeat counts until a probe has passed."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._beats = Batcher(self._beat, CALL_SECONDS)
        self._checks = Batcher(self._probe, CALL_SECONDS)

    async def heartbeat(self, now: int, at_most: int | None) -> int:
        return await self._gateway.in_time(self._beats.submit((now, at_most)))

    async def check(self) -> None:
        await self._checks.submit(None)

    async def _beat(self, beats: list[_Beat], deadline: float) -> list[int]:
        write = self._gateway.write_at_once
        if self._gateway.found_full:
            await write(partial(_set_found_full, True), deadline)
            self._gateway.found_full = False
        while (downtime := await write(partial(_record, beats), deadline)) is None:
            await self._probe([], deadline)
            await write(partial(_set_found_full, False), deadline)
        return [downtime] * len(beats)

    async def _probe(self, askers: list[None], deadline: float) -> list[None]:
        """Writes and removes a game that is born expired: a full or read-only store still reads."""
        padding = secrets.token_hex(_PROBE_BYTES // 2)
        probe = Change(f"probe-{padding[:16]}", 0, 1, 0, padding, [], rules="", setup="")
        await self._gateway.write_at_once(partial(games.save_all, [probe]), deadline)
        await self._gateway.write_at_once(partial(games.delete_expired, 0), deadline)
        return askers


def _record(beats: list[_Beat], session: Session) -> int | None:
    """Returns the downtime so far, or None if the store was found full."""
    session.save_games([])  # needs every lock and right that a move does
    query = f"SELECT last_at, downtime, found_full FROM poker_dice_heartbeat {session.for_update}"
    ((last_at, total, found_full),) = session.select(query)
    if found_full:
        return None
    downtime = Downtime(last_at, total)
    for now, at_most in beats:
        downtime = downtime.after_heartbeat(now, at_most)
    # The count makes it a real write even if the clock stands still: SQLite skips any other.
    session.change(
        "UPDATE poker_dice_heartbeat SET last_at = $1, downtime = $2, beats = beats + 1", *downtime
    )
    return downtime.total


def _set_found_full(found_full: bool, session: Session) -> None:
    session.change("UPDATE poker_dice_heartbeat SET found_full = $1", int(found_full))
