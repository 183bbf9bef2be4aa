"""SQLite's dialect, and how it saves games."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from poker_dice.store.database import GameRow, Row, SaveResult

_ADD = """
    INSERT INTO poker_dice_v4_games
        (version, expires_at, state, due_at, waiting_pool, id, rules, setup)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
"""
_UPDATE = """
    UPDATE poker_dice_v4_games
    SET version = ?, expires_at = ?, state = ?, due_at = ?, waiting_pool = ?
    WHERE id = ? AND version = ?
"""
_ADD_TO_CATALOG = """
    INSERT INTO poker_dice_v4_catalog (game_id, scope, is_open, created_at) VALUES (?, ?, ?, ?)
"""
_FINISH_IN_CATALOG = "UPDATE poker_dice_v4_catalog SET is_open = 0 WHERE game_id = ?"
_ADD_EVENT = "INSERT INTO poker_dice_v4_events (game_id, seq, event) VALUES (?, ?, ?)"
_FREE_SLOT = "DELETE FROM poker_dice_v4_retries WHERE game_id = ? AND slot = ?"
_ADD_RECORD = "REPLACE INTO poker_dice_v4_retries (game_id, slot, key, record) VALUES (?, ?, ?, ?)"


class SqliteSession:
    among = "IN (SELECT value FROM json_each($1))"
    pairs = """
        SELECT json_extract(value, '$[0]') AS one, json_extract(value, '$[1]') AS other
        FROM json_each($1)
    """
    our_tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    # A write transaction locks the whole file.
    for_update = skip_locked = ""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def select(self, sql: str, *values: object) -> list[Row]:
        return self.connection.execute(sql, _named(values)).fetchall()

    def change(self, sql: str, *values: object) -> int:
        return self.connection.execute(sql, _named(values)).rowcount

    def change_many(self, sql: str, rows: Sequence[Row]) -> None:
        self.connection.executemany(sql, map(_named, rows))

    def change_and_commit(self, sql: str) -> None:
        """There is no round trip to save, so this leaves the commit to the transaction's end."""
        self.connection.execute(sql)

    def save_games(self, changes: list[GameRow]) -> list[SaveResult]:
        results = [
            SaveResult.SAVED if self._put(change) else SaveResult.STALE for change in changes
        ]
        saved = [
            change
            for change, result in zip(changes, results, strict=True)
            if result is SaveResult.SAVED
        ]
        events = [
            (change.id, seq, event)
            for change in saved
            for seq, event in enumerate(change.events, change.version_before + 1)
        ]
        records = [(c.id, c.record_slot, c.record_key, c.record) for c in saved if c.record]
        self.connection.executemany(_ADD_EVENT, events)
        self.connection.executemany(_FREE_SLOT, [record[:2] for record in records])
        self.connection.executemany(_ADD_RECORD, records)
        self._update_catalog(saved)
        return results

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.connection.execute("COMMIT")
        finally:
            # Some errors roll back by themselves, and then a second rollback does nothing.
            self.connection.rollback()

    def _update_catalog(self, saved: list[GameRow]) -> None:
        for change in saved:
            for scope in change.scopes:
                entry = change.id, scope, change.is_open, change.created_at
                self.connection.execute(_ADD_TO_CATALOG, entry)
            if not change.is_open:
                self.connection.execute(_FINISH_IN_CATALOG, (change.id,))

    def _put(self, change: GameRow) -> bool:
        row = change.version, change.expires_at, change.state, change.due_at, change.waiting_pool
        if change.version_before == 0:
            cursor = self.connection.execute(_ADD, (*row, change.id, change.rules, change.setup))
        else:
            cursor = self.connection.execute(_UPDATE, (*row, change.id, change.version_before))
        return cursor.rowcount == 1


def _named(values: Row) -> dict[str, object]:
    """To SQLite, $1 is a parameter with the name "1"."""
    return {str(number): value for number, value in enumerate(values, 1)}
