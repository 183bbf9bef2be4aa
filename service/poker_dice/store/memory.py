"""Games in this process's memory."""

import asyncio
import heapq
from contextlib import AbstractAsyncContextManager, nullcontext

from poker_dice.game.events import Event, Step
from poker_dice.game.state import Game
from poker_dice.play.repository import Replay, Retry, StoreFull, VersionConflict
from poker_dice.store import format
from poker_dice.store.expiry import BATCH_EVENTS, BATCH_GAMES
from poker_dice.store.news import NewsDesk
from poker_dice.store.packed import PackedLines

# Bytes beyond the stored text, fitted to the process's size in the memory benchmark.
_GAME_OVERHEAD = 1800
_KEY_OVERHEAD = 180

# New games stop here, which leaves the rest for the games under way.
_SHARE_FOR_NEW_GAMES = 0.9


class _Entry:
    """History is kept as text: its size is known, and the garbage collector need not walk it."""

    __slots__ = ("events", "game", "retries", "retry_by_key")

    def __init__(self, game: Game) -> None:
        self.game = game
        # A page of either is one or two kilobytes before it is packed.
        self.events = PackedLines(page_lines=8)
        self.retries = PackedLines(page_lines=4)
        self.retry_by_key: dict[str, int] = {}

    @property
    def size(self) -> int:
        keys = _KEY_OVERHEAD * len(self.retry_by_key)
        return _GAME_OVERHEAD + keys + self.events.size + self.retries.size

    def add(self, step: Step, retry: Retry | None) -> None:
        events = list(map(format.write_event, step.events))
        if retry:
            self.retries.append(format.write_retry(retry.request, step))
            self.retry_by_key[retry.key] = len(self.retries) - 1
        for event in events:
            self.events.append(event)
        self.game = step.game


class MemoryRepository:
    """A load and a save each give way to other requests, as a database's do.

    Under load, requests then pass through each stage of a move together, which is measurably
    faster than taking each from start to end. Nothing may be awaited between a save's check of
    the version and its change.
    """

    def __init__(self, limit_bytes: int) -> None:
        self.news = NewsDesk()
        self._limit = limit_bytes
        self._size = 0
        self._entries: dict[str, _Entry] = {}
        # A heap of (time, id). A move leaves its game's item behind, to be put right when due.
        self._expiries: list[tuple[int, str]] = []

    def open(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def load(self, game_id: str) -> Game | None:
        await asyncio.sleep(0)
        entry = self._entries.get(game_id)
        return entry.game if entry else None

    async def save(self, step: Step, retry: Retry | None = None) -> None:
        game, game_id = step.game, step.game.setup.id
        entry = self._entries.get(game_id)
        if (entry.game.version if entry else 0) != step.version_before:
            raise VersionConflict
        if entry is None:
            self._require_room(self._limit * _SHARE_FOR_NEW_GAMES, "new games")
            entry = self._entries[game_id] = _Entry(game)
            self._size += entry.size
            if game.expires_at is not None:
                heapq.heappush(self._expiries, (game.expires_at, game_id))
        elif game.result is None:
            # A game may always end, or one past its deadline could not even be read.
            self._require_room(self._limit, "moves")

        size_before = entry.size
        entry.add(step, retry)
        self._size += entry.size - size_before
        self.news.announce(game_id)
        await asyncio.sleep(0)

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        entry = self._entries.get(game_id)
        return format.read_events(entry.events.read(after, until), after) if entry else []

    async def load_replay(self, game: Game, key: str) -> Replay | None:
        entry = self._entries.get(game.setup.id)
        if entry is None or (index := entry.retry_by_key.get(key)) is None:
            return None
        (record,) = entry.retries.read(index, index + 1)
        request, after, then = format.read_retry(game.setup, record)
        events = await self.load_events(game.setup.id, after, then.version)
        return Replay(request, Step(then, tuple(events)))

    async def remove_expired(self, now: int) -> int:
        games = events = 0
        due = self._expiries
        while due and due[0][0] <= now and games < BATCH_GAMES and events < BATCH_EVENTS:
            _, game_id = heapq.heappop(due)
            entry = self._entries[game_id]
            if entry.game.expires_at is None:
                continue
            if entry.game.expires_at > now:
                heapq.heappush(due, (entry.game.expires_at, game_id))
                continue
            del self._entries[game_id]
            self._size -= entry.size
            games, events = games + 1, events + entry.game.version
        return games

    async def check(self) -> None:
        self._require_room(self._limit, "moves")

    def _require_room(self, limit: float, what: str) -> None:
        if self._size >= limit:
            raise StoreFull(
                f"The server's memory has no room for {what} until some games expire. Try again "
                "later. Its operator can raise POKER_DICE_MEMORY_LIMIT_MB or use a database."
            )
