"""What SQLite and PostgreSQL each provide: threads that run SQL, and a fast way to save games."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = tuple[Any, ...]


class CannotOpenStore(Exception):
    """The message is one line for the operator, and holds no password."""


class DatabaseDown(Exception):
    pass


class DatabaseFull(Exception):
    pass


class DatabaseBusy(DatabaseDown):
    """Something holds a lock that this needs. Nothing was saved."""


@dataclass
class Change:
    """One game's step. `rules` and `setup` are given only for a new game, from version 0."""

    id: str
    version_before: int
    version: int
    expires_at: int | None
    state: str
    events: list[str]
    due_at: int | None = None
    waiting_pool: str | None = None
    rules: str | None = None
    setup: str | None = None
    retry_key: str | None = None
    retry_slot: int | None = None
    retry: str | None = None


class Outcome(Enum):
    SAVED = auto()
    STALE = auto()
    LOCKED = auto()


class Session(Protocol):
    """A connection, on the thread that may use it. The attributes are its dialect."""

    among: str  # follows a column, and is true if its value is in the JSON list $1
    pairs: str  # selects the JSON list of pairs $1, in order, as `one` and `other`
    for_update: str
    skip_locked: str

    def select(self, sql: str, *values: object) -> list[Row]:
        """The values are $1, $2 and so on."""

    def change(self, sql: str, *values: object) -> int:
        """Counts the rows changed."""

    def save_games(self, changes: list[Change]) -> list[Outcome]:
        """Waits for no game's row. No two changes are to one game."""


class Database(Protocol):
    """A call may raise DatabaseDown or DatabaseFull, and is cancelled if it takes too long."""

    async def read(self, work: Callable[[Session], T]) -> T: ...

    async def write(self, work: Callable[[Session], T], in_doubt: Callable[[], None]) -> T:
        """Does the work in one transaction, which is rolled back if the work raises.

        If the call fails and yet may have committed, `in_doubt` is called on the event loop.
        """
