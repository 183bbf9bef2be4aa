"""What goes on with nobody asking: heartbeats, deadlines and expiry."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from poker_dice.errors import Unavailable
from poker_dice.play.games import Games
from poker_dice.play.repository import Repository
from poker_dice.play.uptime import HEARTBEAT_SECONDS

_SECONDS_BETWEEN_LOOKS = 0.5
_DUE_AT_ONCE = 100

log = logging.getLogger(__name__)


@asynccontextmanager
async def upkeep(games: Games) -> AsyncIterator[None]:
    shortest_life = min(filter(None, [games.game_ttl_seconds, games.player_ttl_seconds, 600]))
    deadlines = _Deadlines(games)
    games.uptime.is_steady = True
    # Before any request, so that none is shown a deadline that does not allow for a restart.
    await _attempt(games.uptime.beat)
    tasks = [
        asyncio.create_task(_every(seconds, work))
        for seconds, work in [
            (HEARTBEAT_SECONDS, games.uptime.beat),
            (_SECONDS_BETWEEN_LOOKS, deadlines.pass_all),
            (max(shortest_life / 10, 1), lambda: sweep(games.repository, games.clock.now())),
        ]
    ]
    try:
        yield
    finally:
        tasks += deadlines.passing.values()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await games.uptime.stop()


async def sweep(repository: Repository, now: int) -> None:
    removed = 1
    while removed:
        removed = await repository.remove_expired(now)
        await asyncio.sleep(0)  # lets requests in between batches


class _Deadlines:
    """Reading a game makes its deadline take effect. Each has a task, as a bot may think long."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self.passing: dict[str, asyncio.Task[None]] = {}

    async def pass_all(self) -> None:
        games, tried = self._games, set[str]()
        while True:
            until = games.clock.now() - games.uptime.downtime
            due = await games.repository.due_games(until, len(self.passing) + _DUE_AT_ONCE)
            fresh = [each for each in due if each not in self.passing and each not in tried]
            if not fresh:
                return
            tried.update(fresh)
            for game_id in fresh:
                self.passing[game_id] = asyncio.create_task(self._pass(game_id))
            await asyncio.wait(map(self.passing.__getitem__, fresh), timeout=_SECONDS_BETWEEN_LOOKS)

    async def _pass(self, game_id: str) -> None:
        try:
            await _attempt(partial(self._games.find, game_id))
        finally:
            del self.passing[game_id]


async def _every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await _attempt(work)


async def _attempt(work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except Unavailable:
        pass  # the store has logged the outage, and the next attempt catches up
    except Exception:
        log.exception("Background work failed")
