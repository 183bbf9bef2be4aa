"""The SQLite database: one file, for one process."""

from poker_dice.store.sqlite.database import open_sqlite

__all__ = ["open_sqlite"]
