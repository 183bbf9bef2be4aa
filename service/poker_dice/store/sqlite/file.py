"""Opening the file, and migrating it."""

import logging
import os
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path

from poker_dice.store.database import CannotOpenStore
from poker_dice.store.sql import migrations
from poker_dice.store.sqlite.session import SqliteSession

_LOCK_TIMEOUT_SECONDS = 2
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO

log = logging.getLogger(__name__)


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
    _require_writable(path)
    if not path.exists():
        # The file will hold the seeds of unfinished games.
        path.touch(mode=0o600)
    # Check that the file is ours without changing it. Closing a writer would checkpoint a leftover
    # WAL into the file, and a read-only connection would leave a new WAL behind.
    with closing(connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as db:
        migrations.stored_format(SqliteSession(db))
    if sys.platform != "win32":
        _make_private(path)
    db = connect(path, "rw")
    try:
        # In WAL mode only synchronous=FULL syncs at each commit; macOS needs fullfsync as well.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        session = SqliteSession(db)
        # A row that is not UTF-8 then fails as JSON, and does not fail the query for its batch.
        db.text_factory = lambda data: data.decode(errors="surrogateescape")
        with session.transaction():
            migrations.migrate(session, lambda each: each.sqlite)
        db.text_factory = str
        # From here on a write that meets a lock fails fast, which frees the thread until its retry.
        db.execute("PRAGMA busy_timeout = 50")
    except BaseException:
        db.close()
        raise
    return db


def _files_of(path: Path) -> list[Path]:
    """SQLite keeps the -wal and the -shm beside a link's target."""
    return [Path(f"{os.path.realpath(path)}{suffix}") for suffix in ("", "-wal", "-shm")]


def _require_writable(path: Path) -> None:
    """SQLite would open a file that it may not write to, and then fail at every move."""
    files = _files_of(path)
    effective_ids = os.access in os.supports_effective_ids
    for part in (files[0].parent, *files):
        if part.exists() and not os.access(part, os.W_OK, effective_ids=effective_ids):
            raise CannotOpenStore(
                f"the service's user may not write to {str(part)!r}. Make it writable for that "
                "user, or choose another path. For a volume on Railway, set RAILWAY_RUN_UID=0."
            )


def _make_private(path: Path) -> None:
    """SQLite gives the file's mode to a new -wal and -shm, but not to those that a crash left."""
    for file in _files_of(path):
        try:
            with suppress(FileNotFoundError):
                mode = file.stat().st_mode
                if mode & _GROUP_AND_OTHERS:
                    file.chmod(mode & stat.S_IRWXU)
        except OSError as error:
            log.warning(
                "Other users can open %s, which holds the dice's seeds, and its mode cannot be "
                "changed: %s. Make the service's user its owner.",
                file,
                error.strerror,
            )
