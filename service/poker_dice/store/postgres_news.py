"""News from every process on one PostgreSQL database, by LISTEN."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from poker_dice.store.news import NewsDesk

CHANNEL = "poker_dice_games"

# OSError takes in TimeoutError. A connection that dies in mid-query can raise any of the others.
FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_SECONDS_TO_ANSWER = 3
_SECONDS_BETWEEN_HEARTBEATS = 5
_SECONDS_BETWEEN_ATTEMPTS = 1
_ATTEMPTS_BETWEEN_WARNINGS = 60

log = logging.getLogger(__name__)


@asynccontextmanager
async def listening(url: str, news: NewsDesk) -> AsyncIterator[None]:
    task = asyncio.create_task(_listen_forever(url, news))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _listen_forever(url: str, news: NewsDesk) -> None:
    failures = 0
    while True:
        try:
            await _listen_until_lost(url, news)
            failures = 0
        except FAILURES as error:
            if failures % _ATTEMPTS_BETWEEN_WARNINGS == 0:
                log.warning("Cannot listen for changes, so streams will lag: %r", error)
            failures += 1
            # Other connections may still work, and then games move on unannounced.
            news.announce_all()
            await asyncio.sleep(_SECONDS_BETWEEN_ATTEMPTS)


async def _listen_until_lost(url: str, news: NewsDesk) -> None:
    def hear(_connection: object, _pid: int, _channel: str, game_ids: object) -> None:
        for game_id in str(game_ids).split():
            news.announce(game_id)

    lost = asyncio.Event()
    connection = await asyncpg.connect(
        url, timeout=_SECONDS_TO_ANSWER, command_timeout=_SECONDS_TO_ANSWER
    )
    try:
        connection.add_termination_listener(lambda _: lost.set())
        await connection.add_listener(CHANNEL, hear)
        # PostgreSQL keeps nothing for a listener that was away, so every watcher must look.
        news.announce_all()
        while not lost.is_set():
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_HEARTBEATS):
                    await lost.wait()
            except TimeoutError:
                # A connection that the network dropped in silence shows only when it is used.
                await connection.execute("SELECT 1")
    finally:
        connection.terminate()
