"""What SQLite and PostgreSQL each provide: rows of the stored format, in batches."""

from typing import NamedTuple, Protocol


class CannotOpenStore(Exception):
    """The message is one line for the operator, and holds no password."""


class DatabaseDown(Exception):
    pass


class DatabaseFull(Exception):
    pass


class Change(NamedTuple):
    """One save. `rules` and `setup` are given only for a new game, from version 0."""

    id: str
    version_before: int
    version: int
    expires_at: int | None
    state: str
    events: list[str]
    rules: str | None = None
    setup: str | None = None
    retry_key: str | None = None
    retry: str | None = None


class GameRow(NamedTuple):
    rules: str
    setup: str
    state: str


class Database(Protocol):
    """Any method may raise DatabaseDown or DatabaseFull, and is cancelled if it takes too long."""

    async def read_games(self, ids: list[str]) -> dict[str, GameRow]: ...

    async def read_retries(self, keys: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
        """Retry records by game id and key."""

    async def read_events(self, game_id: str, after: int, until: int) -> list[str]: ...

    async def write(self, changes: list[Change]) -> set[tuple[str, int]]:
        """Commits the changes whose `version_before` holds, and then announces them.

        No two changes share an id and `version_before`. Returns that pair for each one saved.
        """

    async def delete_expired(self, now: int) -> int: ...
