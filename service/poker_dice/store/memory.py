"""Games in this process's memory."""

import heapq
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field

from poker_dice.game.events import Event, Step
from poker_dice.game.state import Game
from poker_dice.play.repository import RETRIES_KEPT, Replay, Retry, StoreFull, VersionConflict
from poker_dice.store import format
from poker_dice.store.expiry import BATCH_EVENTS, BATCH_GAMES
from poker_dice.store.news import NewsDesk

# Bytes beyond the stored text, fitted to the process's size in the memory benchmark.
_GAME_OVERHEAD = 1500
_EVENT_OVERHEAD = 72
_RETRY_OVERHEAD = 200

# New games stop here, which leaves the rest for the games under way.
_SHARE_FOR_NEW_GAMES = 0.9


@dataclass(slots=True)
class _Entry:
    """History is kept as text: its size is known, and the garbage collector need not walk it."""

    game: Game
    size: int = _GAME_OVERHEAD
    events: list[str] = field(default_factory=list)
    retries: dict[str, str] = field(default_factory=dict)


class MemoryRepository:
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
        entry = self._entries.get(game_id)
        return entry.game if entry else None

    async def save(self, step: Step, retry: Retry | None = None) -> None:
        game, game_id = step.game, step.game.setup.id
        entry = self._entries.get(game_id)
        if (entry.game.version if entry else 0) != step.version_before:
            raise VersionConflict
        events = list(map(format.write_event, step.events))
        if entry is None:
            self._require_room(self._limit * _SHARE_FOR_NEW_GAMES, "new games")
            entry = self._entries[game_id] = _Entry(game)
            self._size += entry.size
            if game.expires_at is not None:
                heapq.heappush(self._expiries, (game.expires_at, game_id))
        elif game.result is None:
            # A game may always end, or one past its deadline could not even be read.
            self._require_room(self._limit, "moves")

        growth = sum(map(len, events)) + _EVENT_OVERHEAD * len(events)
        if retry:
            growth += _remember(entry.retries, retry.key, format.write_retry(retry.request, step))
        entry.game = game
        entry.events += events
        entry.size += growth
        self._size += growth
        self.news.announce(game_id)

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        entry = self._entries.get(game_id)
        return format.read_events(entry.events[after:until], after) if entry else []

    async def load_replay(self, game: Game, key: str) -> Replay | None:
        entry = self._entries.get(game.setup.id)
        if entry is None or key not in entry.retries:
            return None
        request, after, then = format.read_retry(game.setup, entry.retries[key])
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


def _remember(retries: dict[str, str], key: str, record: str) -> int:
    """Returns the change in size."""
    retries[key] = record
    if len(retries) > RETRIES_KEPT:
        return len(record) - len(retries.pop(next(iter(retries))))
    return len(record) + _RETRY_OVERHEAD
