"""All that SQLite and PostgreSQL share: the tables, the queries and the repository over them."""

from poker_dice.store.sql.repository import SqlRepository

__all__ = ["SqlRepository"]
