"""The memory store's games."""

import heapq
import sys
from collections.abc import Sequence

from poker_dice.game.state import Game
from poker_dice.play.records import GameChange, StoredGame
from poker_dice.play.repository import BATCH_EVENTS, BATCH_GAMES
from poker_dice.rules.catalog import RULESETS
from poker_dice.store import format
from poker_dice.store.memory.catalog import Catalog
from poker_dice.store.memory.idempotency import IdempotencyRecords
from poker_dice.store.memory.index import Index
from poker_dice.store.memory.packed import PackedLines
from poker_dice.store.memory.quota import Account, Quota

# Overheads on top of the encoded text, fitted to the process's size in the memory benchmark.
_GAME_BYTES = 1750
_SEAT_BYTES = 500
_HOUSE_RULES_BYTES = 1000


class GameEntry(Account):
    """History is kept as text: its size is known, and the garbage collector need not walk it."""

    __slots__ = ("events", "listed_by", "records", "stored")

    def __init__(self, stored: StoredGame) -> None:
        super().__init__()
        self.stored = stored
        self.events = PackedLines(page_lines=8)  # a page is a kilobyte or two before compression
        self.records = IdempotencyRecords()
        self.listed_by: tuple[str, ...] = ()


class GameTable:
    def __init__(self, quota: Quota) -> None:
        self.by_id: dict[str, GameEntry] = {}
        self.waiting: dict[str, str] = {}  # ids by pool
        self.due = Index()
        self.catalog = Catalog(lambda game_id: self.by_id[game_id].stored)
        self._quota = quota
        # A heap of (time, id). A move does not update it: a stale item is pushed again when popped.
        self._expiries: list[tuple[int, str]] = []

    def accepts(self, changes: Sequence[GameChange]) -> bool:
        pools = []
        for change in changes:
            entry = self.by_id.get(change.stored.id)
            if (entry.stored.version if entry else 0) != change.version_before:
                return False
            if pool := change.stored.waiting_pool:
                pools.append(pool)
        if not pools:
            return True
        changed = {change.stored.id for change in changes}
        holders = {self.waiting[pool] for pool in pools if pool in self.waiting}
        return holders <= changed and len(set(pools)) == len(pools)

    def save(self, change: GameChange, client: str) -> None:
        new, events, record = change
        game = new.game
        game_id = new.id
        if entry := self.by_id.get(game_id):
            old = entry.stored
            entry.stored = new
            added = 0
            if game.result is not old.game.result:
                self.catalog.replace(old, new)
        else:
            old = None
            entry = self.by_id[game_id] = GameEntry(new)
            added = _initial_bytes(game) + self.catalog.add(new)
        if game.setup.pool or game.turn_deadline or (old and old.game.turn_deadline):
            self._reindex(game_id, old, new)
        known_expiry = old.expires_at if old else None
        if new.expires_at is not None and (known_expiry is None or new.expires_at < known_expiry):
            heapq.heappush(self._expiries, (new.expires_at, game_id))
        size_before = entry.events.size
        for event in events:
            entry.events.append(format.encode_event(event))
        if record:
            text = format.encode_replay(record.request, change)
            added += entry.records.put(record.slot, record.key, text)
        self._quota.charge(entry, client, added + entry.events.size - size_before)

    def remove_expired(self, now: int) -> list[GameEntry]:
        removed: list[GameEntry] = []
        events = 0
        heap = self._expiries
        while heap and heap[0][0] <= now and len(removed) < BATCH_GAMES and events < BATCH_EVENTS:
            _, game_id = heapq.heappop(heap)
            entry = self.by_id.get(game_id)
            if entry is None or entry.stored.expires_at is None:
                continue
            if entry.stored.expires_at > now:
                heapq.heappush(heap, (entry.stored.expires_at, game_id))
                continue
            del self.by_id[game_id]
            self.catalog.remove(entry.stored)
            self._reindex(game_id, entry.stored, None)
            self._quota.close(entry)
            removed.append(entry)
            events += entry.stored.version
        return removed

    def _reindex(self, game_id: str, old: StoredGame | None, new: StoredGame | None) -> None:
        self.due.move(game_id, old.due_at if old else None, new.due_at if new else None)
        if old and (pool := old.waiting_pool) and self.waiting[pool] == game_id:
            del self.waiting[pool]
        if new and (pool := new.waiting_pool):
            self.waiting[pool] = game_id


def _initial_bytes(game: Game) -> int:
    setup = game.setup
    given = [*setup.script, *setup.metadata, *(text for pair in setup.metadata for text in pair)]
    rules = 0 if setup.ruleset.id in RULESETS else _HOUSE_RULES_BYTES
    return _GAME_BYTES + _SEAT_BYTES * len(game.seats) + rules + sum(map(sys.getsizeof, given))
