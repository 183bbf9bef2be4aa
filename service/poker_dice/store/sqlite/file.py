"""Opening the file, and migrating it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from poker_dice.store.sql import migrations
from poker_dice.store.sqlite.session import SqliteSession

_LOCK_TIMEOUT_SECONDS = 2


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=_LOCK_TIMEOUT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def set_up(path: Path) -> sqlite3.Connection:
    """Returns the connection that writes."""
    if not path.exists():
        # The file will hold the seeds of unfinished games.
        path.touch(mode=0o600)
    # Check that the file is ours without changing it. Closing a writer would checkpoint a leftover
    # WAL into the file, and a read-only connection would leave a new WAL behind.
    with closing(connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as db:
        migrations.stored_format(SqliteSession(db))
    db = connect(path, "rw")
    try:
        # In WAL mode only synchronous=FULL syncs at each commit; macOS needs fullfsync as well.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        with (session := SqliteSession(db)).transaction():
            migrations.migrate(session, lambda each: each.sqlite)
        # From here on a write that meets a lock fails fast, which frees the thread until its retry.
        db.execute("PRAGMA busy_timeout = 50")
    except BaseException:
        db.close()
        raise
    return db
