"""Following a game as it changes.

A watch holds no queue. When woken it reads what it has not sent from the store, so a slow reader
costs nothing and news may be repeated or merged without harm.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from poker_dice.errors import Refusal
from poker_dice.game.events import Step
from poker_dice.game.state import Game
from poker_dice.play.games import GameNotFound, Games
from poker_dice.play.repository import StoreFull, StoreUnavailable

PING_INTERVAL = 15_000
MAX_EVENTS = 1000
_STORE_RETRY = 1000


class TooManyStreams(Refusal):
    pass


class Ping(NamedTuple):
    at: int


class Watch:
    def __init__(self, games: Games, game_id: str, after: int | None) -> None:
        self._games = games
        self._game_id = game_id
        self._after = after
        self._woken = asyncio.Event()
        self._stale = False
        self._ended = False

    def hear_news(self) -> None:
        self._stale = True
        self._woken.set()

    def end(self) -> None:
        self._ended = True
        self._woken.set()

    async def first(self) -> Step | None:
        """The game as it stands, or None if it is over and the watcher has seen all of it."""
        game = await self._games.get(self._game_id)
        after = game.version if self._after is None else self._after
        if game.result is not None and self._after is not None and after >= game.version:
            return None
        return await self._since(game, after)

    async def following(self, game: Game) -> AsyncGenerator[Step | Ping]:
        """Every change after `game` until it finishes or expires, and pings in between."""
        clock = self._games.clock
        ping_at, read_at = clock.now() + PING_INTERVAL, _changes_by_itself_at(game)
        while game.result is None:
            await self._sleep_until(ping_at if read_at is None else min(ping_at, read_at))
            if self._ended:
                return
            message: Step | Ping | None = None
            if self._stale or (read_at is not None and clock.now() >= read_at):
                self._stale = False
                try:
                    latest = await self._games.get(self._game_id)
                    if latest.version > game.version:
                        message = await self._since(latest, game.version)
                        game = latest
                    read_at = _changes_by_itself_at(latest)
                except GameNotFound:
                    return
                except (StoreUnavailable, StoreFull):
                    # Stay open: an EventSource that reconnects into a 503 gives up for good.
                    read_at = clock.now() + _STORE_RETRY
            if message is None and clock.now() >= ping_at:
                message = Ping(clock.now())
            if message is not None:
                ping_at = clock.now() + PING_INTERVAL
                yield message

    async def _since(self, game: Game, after: int) -> Step:
        after = max(after, game.version - MAX_EVENTS)
        return Step(game, tuple(await self._games.events(game, after, MAX_EVENTS)))

    async def _sleep_until(self, when: int) -> None:
        alarm = self._games.clock.call_at(when, self._woken.set)
        try:
            await self._woken.wait()
        finally:
            alarm.cancel()
        self._woken.clear()


class Watches:
    """The open watches of this process."""

    def __init__(self, games: Games, limit: int, on_count: Callable[[int], None]) -> None:
        self._games = games
        self._limit = limit
        self._on_count = on_count
        self._open: set[Watch] = set()
        self._ending = False

    @contextmanager
    def open(self, game_id: str, after: int | None) -> Iterator[Watch]:
        if len(self._open) >= self._limit:
            raise TooManyStreams(
                f"This server has its limit of {self._limit} streams open. Try again shortly, "
                "or poll the game with If-None-Match."
            )
        watch = Watch(self._games, game_id, after)
        if self._ending:
            watch.end()
        self._open.add(watch)
        self._on_count(len(self._open))
        try:
            # Subscribed before the first read, so that no change can fall between the two.
            with self._games.repository.news.subscribe(game_id, watch.hear_news):
                yield watch
        finally:
            self._open.remove(watch)
            self._on_count(len(self._open))

    def end_all(self) -> None:
        """Ends every watch, and any opened later, after its first message."""
        if not self._ending:
            self._ending = True
            for watch in self._open:
                watch.end()


def _changes_by_itself_at(game: Game) -> int | None:
    return min((at for at in (game.turn_deadline, game.expires_at) if at is not None), default=None)
