"""The memory store's index for finding games."""

import heapq
import sys
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from poker_dice.play.records import GameFilter, Position, StoredGame
from poker_dice.store import catalog
from poker_dice.store.catalog import Entry
from poker_dice.store.memory.sorted_list import SortedList

_ENTRY_BYTES = 100


class Catalog:
    def __init__(self, load: Callable[[str], StoredGame]) -> None:
        self._load = load
        self._ids = SortedList[str]()
        self._entries = SortedList[Entry]()

    def add(self, stored: StoredGame) -> int:
        """Returns the bytes that this adds."""
        self._ids.add(stored.id)
        entries = _entries_of(stored)
        for entry in entries:
            self._entries.add(entry)
        pool_bytes = sys.getsizeof(catalog.scope_of(stored.pool)) if stored.pool else 0
        return _ENTRY_BYTES * len(entries) + pool_bytes

    def remove(self, stored: StoredGame) -> None:
        self._ids.remove(stored.id)
        for entry in _entries_of(stored):
            self._entries.remove(entry)

    def replace(self, old: StoredGame, new: StoredGame) -> None:
        for entry in _entries_of(old):
            self._entries.remove(entry)
        for entry in _entries_of(new):
            self._entries.add(entry)

    def find(self, wanted: GameFilter, before: Position, limit: int) -> list[Position]:
        if wanted.id_prefix is not None:
            return catalog.filter_page(self._with_prefix(wanted.id_prefix), wanted, before, limit)
        scope = catalog.scope_of(wanted.pool)
        statuses = (True, False) if wanted.is_open is None else (wanted.is_open,)
        runs = [self._newest_first(scope, is_open, before) for is_open in statuses]
        return list(islice(heapq.merge(*runs, reverse=True), limit))

    def _with_prefix(self, prefix: str) -> Iterator[Entry]:
        ids = self._ids.below(catalog.id_after(prefix))
        for game_id in takewhile(lambda each: each.startswith(prefix), ids):
            yield from _entries_of(self._load(game_id))

    def _newest_first(self, scope: str, is_open: bool, before: Position) -> Iterator[Position]:
        for entry in self._entries.below((scope, is_open, *before)):
            if entry[:2] != (scope, is_open):
                return
            yield entry[2:]


def _entries_of(stored: StoredGame) -> list[Entry]:
    scopes = catalog.scopes_of_game(stored.pool)
    return [(scope, stored.is_open, stored.created_at, stored.id) for scope in scopes]
