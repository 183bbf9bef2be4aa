"""Opening the file, and bringing it to the current format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from poker_dice.store.sql import schema
from poker_dice.store.sqlite.session import SqliteSession

_SECONDS_TO_WAIT_FOR_A_LOCK = 2


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
        isolation_level=None,
        check_same_thread=False,
    )


def set_up(path: Path) -> sqlite3.Connection:
    """Returns the connection that writes."""
    if not path.exists():
        # The file will hold the seeds of unfinished games.
        path.touch(mode=0o600)
    # Look before changing anything. Closing a writer would fold a leftover log into the file,
    # and a read-only connection would leave a new log behind.
    with closing(connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as db:
        _migrations_due(db)
    db = connect(path, "rw")
    try:
        # In WAL mode only synchronous=FULL syncs at each commit; macOS needs fullfsync as well.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        with SqliteSession(db).transaction():
            for migration in _migrations_due(db):
                for statement in migration.sqlite:
                    db.execute(statement)
        # From here on a write that meets a lock gives way, and frees the thread until its next try.
        db.execute("PRAGMA busy_timeout = 50")
    except BaseException:
        db.close()
        raise
    return db


def _migrations_due(db: sqlite3.Connection) -> list[schema.Migration]:
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = db.execute(schema.READ_FORMAT) if schema.FORMAT_TABLE in tables else ()
    return schema.migrations_due(tables, [version for (version,) in rows])
