"""One connection to PostgreSQL, direct or through a pooler."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.rows import TupleRow

_SETTINGS = {
    # These release the row locks of a process that has timed out or lost its network.
    "statement_timeout": "3000",
    "idle_in_transaction_session_timeout": "3000",
    # Every query should use an index. Without these, a plan that was cached while a table was
    # small would scan it when it is large.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "enable_material": "off",
    "enable_sort": "off",
    "plan_cache_mode": "force_generic_plan",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",  # starting a worker costs more than it saves here
}
_SET_FOR_SESSION = "".join(f"SET {name} = {value};" for name, value in _SETTINGS.items())
_SET_FOR_TRANSACTION = _SET_FOR_SESSION.replace("SET ", "SET LOCAL ")

# Version checks need to see the latest committed row. A write that meets a lock fails fast and is
# retried, long before PostgreSQL would look for a deadlock.
BEGIN_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 50;"
# Commits with a NOTIFY queue for one server-wide lock. That wait cannot deadlock.
_COMMIT = "SET LOCAL lock_timeout = 0; COMMIT"
_NAME_AT_START = """
    SELECT reset_val FROM pg_settings WHERE name = 'application_name' AND source = 'client'
"""


class Connection:
    """A blocking connection, since psycopg's async one fails on Windows' default event loop.

    A pooler may hand the server's session to another client after each transaction, so through one
    nothing is set, prepared or listened for beyond a transaction.
    """

    def __init__(self, parameters: dict[str, str]) -> None:
        self.raw = psycopg.connect(
            make_conninfo("", **parameters), autocommit=True, prepare_threshold=None
        )
        self.cursor: psycopg.RawCursor[TupleRow] = psycopg.RawCursor(self.raw)
        self.is_direct = False
        self._is_ready = False
        self._has_listened = False
        # A duplicate, since libpq may close its descriptor at any time, and the number be reused.
        self._socket = socket.fromfd(self.raw.fileno(), socket.AF_INET, socket.SOCK_STREAM)

    def get_ready(self) -> None:
        if self._is_ready:
            return
        self.is_direct = self._has_real_backend_pid() or self._is_direct_to_neon()
        if self.is_direct:
            self.cursor.execute(_SET_FOR_SESSION)
            self.raw.prepare_threshold = 1
        self._is_ready = True

    @contextmanager
    def transaction(self, begin: str) -> Iterator[None]:
        try:
            self.cursor.execute(
                begin if self.is_direct else begin + _SET_FOR_TRANSACTION, prepare=False
            )
            yield
            self.cursor.execute(_COMMIT, prepare=False)
        except Exception:
            with suppress(psycopg.Error):
                self.cursor.execute("ROLLBACK", prepare=False)
            raise

    def listen(self, channel: str) -> bool:
        """Returns True the first time. Later calls serve as a ping.

        `channel` is an SQL expression, which LISTEN itself does not accept.
        """
        self.cursor.execute(f"DO $$ BEGIN EXECUTE 'LISTEN ' || {channel}; END $$", prepare=False)
        is_first = not self._has_listened
        self._has_listened = True
        return is_first

    def interrupt(self) -> None:
        """Makes a call that is waiting on another thread fail, even if the server hangs."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.raw.close()
        self._socket.close()

    def _has_real_backend_pid(self) -> bool:
        """A pooler reports a made-up process id when a client connects."""
        served_by = self.cursor.execute("SELECT pg_backend_pid()").fetchall()
        return served_by == [(self.raw.info.backend_pid,)]

    def _is_direct_to_neon(self) -> bool:
        """Neon makes up the id even without its pooler. Sharing a session by mistake would lose
        notifications, so the host's name and the session must both show that there is none."""
        host = self.raw.info.host.lower()
        if not host.endswith(".neon.tech") or "-pooler" in host:
            return False
        # Neon's pooler starts a session under its own name, and sets each client's later.
        started_as = self.cursor.execute(_NAME_AT_START).fetchall()
        return started_as == [(self.raw.info.get_parameters().get("application_name"),)]
