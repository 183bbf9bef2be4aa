"""The PostgreSQL database, shared by any number of processes."""

from poker_dice.store.postgres.database import open_postgres

__all__ = ["open_postgres"]
