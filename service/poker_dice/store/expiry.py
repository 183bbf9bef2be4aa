"""Removing expired games in the background."""

import asyncio
import logging
from contextlib import suppress

from poker_dice.play.clock import Clock
from poker_dice.play.repository import GameRepository, StoreFull, StoreUnavailable

# One batch: this many games, or fewer if they have this many events between them.
BATCH_GAMES = 200
BATCH_EVENTS = 10_000

log = logging.getLogger(__name__)


async def sweep_forever(repository: GameRepository, clock: Clock, ttl_seconds: int) -> None:
    interval = min(max(ttl_seconds / 10, 1), 60) if ttl_seconds else 60
    while True:
        await asyncio.sleep(interval)
        try:
            # The store has logged an outage already, and the next sweep catches up.
            with suppress(StoreUnavailable, StoreFull):
                await sweep(repository, clock.now())
        except Exception:
            log.exception("Could not remove expired games")


async def sweep(repository: GameRepository, now: int) -> None:
    removed = 1
    while removed:
        removed = await repository.remove_expired(now)
        await asyncio.sleep(0)  # lets requests in between batches
