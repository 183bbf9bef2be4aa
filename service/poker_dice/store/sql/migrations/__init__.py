"""The tables, as the migrations from each format to the next.

To change the stored format, append a migration, and never edit a released one. All that are due run
in one transaction when the store is opened.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from poker_dice.store.database import CannotOpenStore, Session
from poker_dice.store.sql.migrations import format_1, format_2, format_3, format_4

FORMAT_TABLE = "poker_dice_format"
READ_FORMAT = f"SELECT version FROM {FORMAT_TABLE}"

_OLD_NAME = re.compile(r"(?:DROP TABLE|ALTER TABLE(?= \w+ RENAME TO)) (\w+)")
_NEW_NAME = re.compile(r"(?:CREATE TABLE|RENAME TO) (\w+)")


class Migration(NamedTuple):
    """Each database's statements, and then a function for what SQL alone cannot do."""

    sqlite: Sequence[str]
    postgres: Sequence[str]
    rewrite_rows: Callable[[Session], None] | None = None


# Item n leads from format n to format n + 1. Format 0 is an empty database.
MIGRATIONS = [
    Migration(format_1.SQLITE, format_1.POSTGRES),
    Migration(format_2.SQLITE, format_2.POSTGRES),
    Migration(format_3.STATEMENTS, format_3.STATEMENTS, format_3.rewrite_rows),
    Migration(format_4.SQLITE, format_4.POSTGRES, format_4.rewrite_rows),
]


def migrate(session: Session, statements_of: Callable[[Migration], Sequence[str]]) -> None:
    """Runs the migrations that are due, in the caller's transaction."""
    if due := MIGRATIONS[stored_format(session) :]:
        for migration in due:
            for statement in statements_of(migration):
                session.change(statement)
            if migration.rewrite_rows:
                migration.rewrite_rows(session)
        session.change(f"UPDATE {FORMAT_TABLE} SET version = {len(MIGRATIONS)}")


def table_names() -> list[str]:
    """The newest format's tables in PostgreSQL, where a host's own may have the same prefix."""
    names: set[str] = set()
    for migration in MIGRATIONS:
        for statement in migration.postgres:
            names -= set(_OLD_NAME.findall(statement))
            names |= set(_NEW_NAME.findall(statement))
    return sorted(names)


def stored_format(session: Session) -> int:
    """Raises CannotOpenStore unless the database is empty or in a format that this can read."""
    tables = [name for (name,) in session.select(session.our_tables)]
    versions = [each for (each,) in session.select(READ_FORMAT)] if FORMAT_TABLE in tables else []
    if not tables:
        version = 0
    elif len(versions) == 1 and isinstance(versions[0], int) and versions[0] > 0:
        version = versions[0]
    else:
        raise CannotOpenStore(
            f"it is not a Poker Dice store (it has the table {min(tables)!r} but no format "
            "version), so it was left untouched. Name a new or empty database."
        )
    if version > len(MIGRATIONS):
        raise CannotOpenStore(
            f"it is in format {version} and this release reads up to format {len(MIGRATIONS)}, "
            "so it was left untouched. Upgrade poker-dice."
        )
    return version
