"""SQLite's dialect, and how it saves games."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from poker_dice.store.database import Change, Outcome, Row

_ADD = """
    INSERT INTO poker_dice_games
        (version, expires_at, state, due_at, waiting_pool, id, rules, setup)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
"""
_UPDATE = """
    UPDATE poker_dice_games SET version = ?, expires_at = ?, state = ?, due_at = ?, waiting_pool = ?
    WHERE id = ? AND version = ?
"""
_ADD_EVENT = "INSERT INTO poker_dice_events (game_id, seq, event) VALUES (?, ?, ?)"
_FREE_SLOT = "DELETE FROM poker_dice_retries WHERE game_id = ? AND slot = ?"
_ADD_RETRY = "REPLACE INTO poker_dice_retries (game_id, slot, key, record) VALUES (?, ?, ?, ?)"


class SqliteSession:
    among = "IN (SELECT value FROM json_each($1))"
    pairs = """
        SELECT json_extract(value, '$[0]') AS one, json_extract(value, '$[1]') AS other
        FROM json_each($1)
    """
    # A transaction has the whole file to itself.
    for_update = skip_locked = ""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def select(self, sql: str, *values: object) -> list[Row]:
        return self._execute(sql, values).fetchall()

    def change(self, sql: str, *values: object) -> int:
        return self._execute(sql, values).rowcount

    def save_games(self, changes: list[Change]) -> list[Outcome]:
        outcomes = [Outcome.SAVED if self._put(change) else Outcome.STALE for change in changes]
        saved = [
            change
            for change, outcome in zip(changes, outcomes, strict=True)
            if outcome is Outcome.SAVED
        ]
        events = [
            (change.id, seq, event)
            for change in saved
            for seq, event in enumerate(change.events, change.version_before + 1)
        ]
        retries = [(c.id, c.retry_slot, c.retry_key, c.retry) for c in saved if c.retry]
        self.connection.executemany(_ADD_EVENT, events)
        self.connection.executemany(_FREE_SLOT, [retry[:2] for retry in retries])
        self.connection.executemany(_ADD_RETRY, retries)
        return outcomes

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.connection.execute("COMMIT")
        finally:
            # Some errors roll back by themselves, and then a second rollback does nothing.
            self.connection.rollback()

    def _put(self, change: Change) -> bool:
        row = change.version, change.expires_at, change.state, change.due_at, change.waiting_pool
        if change.version_before == 0:
            cursor = self.connection.execute(_ADD, (*row, change.id, change.rules, change.setup))
        else:
            cursor = self.connection.execute(_UPDATE, (*row, change.id, change.version_before))
        return cursor.rowcount == 1

    def _execute(self, sql: str, values: tuple[object, ...]) -> sqlite3.Cursor:
        # To SQLite, $1 is a parameter with the name "1".
        return self.connection.execute(sql, {str(n): each for n, each in enumerate(values, 1)})
