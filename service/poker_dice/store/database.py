"""The interface that SQLite and PostgreSQL each implement for the shared SQL code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = tuple[Any, ...]


class CannotOpenStore(Exception):
    """The message is one line for the operator, and holds no password."""


class DatabaseDown(Exception):
    """An outage. A mistake in our SQL is not one, and is raised as any other bug."""


class DatabaseFull(Exception):
    pass


class DatabaseBusy(DatabaseDown):
    """Another transaction holds a lock that this one needs. Nothing was saved."""


@dataclass
class GameRow:
    """A `GameChange` as column values. Only a new game has the fields `rules` to `scopes`."""

    id: str
    version_before: int
    version: int
    expires_at: int | None
    state: str
    events: list[str]
    due_at: int | None = None
    waiting_pool: str | None = None
    is_open: bool = True
    rules: str | None = None
    setup: str | None = None
    created_at: int | None = None
    scopes: Sequence[str] = ()
    record_key: str | None = None
    record_slot: int | None = None
    record: str | None = None


class SaveResult(Enum):
    SAVED = auto()
    STALE = auto()
    LOCKED = auto()


class Session(Protocol):
    """A connection, used on its own thread. The attributes are fragments of its SQL dialect."""

    among: str  # follows a column, and is true if its value is in the JSON list $1
    pairs: str  # selects the JSON list of pairs $1, in order, as `one` and `other`
    our_tables: str  # selects the names of the tables that should be ours
    for_update: str
    skip_locked: str

    def select(self, sql: str, *values: object) -> list[Row]:
        """The values are bound to $1, $2 and so on."""

    def change(self, sql: str, *values: object) -> int:
        """Returns the number of rows changed."""

    def change_many(self, sql: str, rows: Sequence[Row]) -> None:
        """Runs the statement once for each row of values."""

    def change_and_commit(self, sql: str) -> None:
        """Commits in the same round trip, which frees its locks, and begins a new transaction."""

    def save_games(self, changes: list[GameRow]) -> list[SaveResult]:
        """Skips a locked game and does not wait for it. Each change must be to a different game."""


class Database(Protocol):
    """A call may raise DatabaseDown or DatabaseFull, and is cancelled if it takes too long."""

    async def read(self, work: Callable[[Session], T]) -> T: ...

    async def write(self, work: Callable[[Session], T], game_ids: Sequence[str]) -> T:
        """Does the work in one transaction, which is rolled back if the work raises.

        If the call fails but may have committed, the watchers of these games are notified.
        """
