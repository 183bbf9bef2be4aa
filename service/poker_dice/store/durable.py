"""Games in a database."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar

from poker_dice.game.events import Event, Step
from poker_dice.game.state import Game
from poker_dice.play.patience import seconds_left
from poker_dice.play.repository import (
    Replay,
    Retry,
    StoreFull,
    StoreUnavailable,
    VersionConflict,
)
from poker_dice.store import format
from poker_dice.store.batching import Batcher
from poker_dice.store.database import Change, Database, DatabaseDown, DatabaseFull, GameRow
from poker_dice.store.news import NewsDesk

T = TypeVar("T")

# Seconds that one call waits for the database, its time in a queue included.
PATIENCE = 3.0

# Larger than any move, so that a nearly full disk that refuses moves refuses the probe too.
_PROBE_BYTES = 65_536

_SECONDS_BETWEEN_WARNINGS = 10

log = logging.getLogger(__name__)


class DurableRepository:
    _database: Database

    def __init__(
        self, connect: Callable[[NewsDesk], AbstractAsyncContextManager[Database]]
    ) -> None:
        self.news = NewsDesk()
        self._connect = connect
        self._games = Batcher(self._read_games, PATIENCE)
        self._retries = Batcher(self._read_retries, PATIENCE)
        self._changes = Batcher(self._write, PATIENCE)
        self._checks = Batcher(self._probe, PATIENCE)
        self._warn_after = 0.0

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with self._connect(self.news) as self._database:
            yield

    async def load(self, game_id: str) -> Game | None:
        row = await self._in_time(self._games.submit(game_id))
        if row is None:
            return None
        return format.read_state(format.read_setup(game_id, row.rules, row.setup), row.state)

    async def save(self, step: Step, retry: Retry | None = None) -> None:
        game, new = step.game, step.version_before == 0
        change = Change(
            id=game.setup.id,
            version_before=step.version_before,
            version=game.version,
            expires_at=game.expires_at,
            state=format.write_state(game),
            events=list(map(format.write_event, step.events)),
            rules=format.write_rules(game.setup.ruleset) if new else None,
            setup=format.write_setup(game.setup) if new else None,
            retry_key=retry.key if retry else None,
            retry=format.write_retry(retry.request, step) if retry else None,
        )
        if not await self._in_time(self._changes.submit(change)):
            raise VersionConflict

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        async with self._by(None):
            texts = await self._database.read_events(game_id, after, until)
        return format.read_events(texts, after)

    async def load_replay(self, game: Game, key: str) -> Replay | None:
        record = await self._in_time(self._retries.submit((game.setup.id, key)))
        if record is None:
            return None
        request, after, then = format.read_retry(game.setup, record)
        events = await self.load_events(game.setup.id, after, then.version)
        return Replay(request, Step(then, tuple(events)))

    async def remove_expired(self, now: int) -> int:
        async with self._by(None):
            return await self._database.delete_expired(now)

    async def check(self) -> None:
        await self._checks.submit(None)

    async def _read_games(self, ids: list[str], deadline: float) -> list[GameRow | None]:
        async with self._by(deadline):
            rows = await self._database.read_games(ids)
        return [rows.get(each) for each in ids]

    async def _read_retries(self, keys: list[tuple[str, str]], deadline: float) -> list[str | None]:
        async with self._by(deadline):
            records = await self._database.read_retries(keys)
        return [records.get(each) for each in keys]

    async def _write(self, changes: list[Change], deadline: float) -> list[bool]:
        # Of rivals for one version of one game, the first to arrive is the one that may win.
        firsts: dict[tuple[str, int], Change] = {}
        for change in changes:
            firsts.setdefault((change.id, change.version_before), change)
        async with self._by(deadline):
            saved = await self._database.write(list(firsts.values()))
        winners = {id(firsts[key]) for key in saved}
        return [id(change) in winners for change in changes]

    async def _probe(self, askers: list[None], deadline: float) -> list[None]:
        """Writes and removes a row that is born expired: a full or read-only store still reads."""
        padding = secrets.token_hex(_PROBE_BYTES // 2)
        probe = Change(f"probe-{padding[:16]}", 0, 1, 0, padding, [], rules="", setup="")
        async with self._by(deadline):
            await self._database.write([probe])
            await self._database.delete_expired(0)
        return askers

    async def _in_time(self, answer: Awaitable[T]) -> T:
        """A batch has its own limit, so a timer is needed only when the request's is nearer."""
        if seconds_left() >= PATIENCE:
            return await answer
        async with self._by(None):
            return await answer

    @asynccontextmanager
    async def _by(self, deadline: float | None) -> AsyncIterator[None]:
        """Bounds a call to the database, and turns its failures into refusals."""
        now = asyncio.get_running_loop().time()
        try:
            if deadline is not None and deadline <= now:
                raise TimeoutError
            async with asyncio.timeout_at(deadline or now + min(PATIENCE, seconds_left())):
                yield
        except DatabaseFull as error:
            self._warn(f"The store is full: {error}")
            raise StoreFull(
                "The server's database is out of space, and nothing was saved. Try again later."
            ) from None
        except (DatabaseDown, TimeoutError) as error:
            self._warn(f"The store is unavailable: {str(error) or 'it did not answer in time'}")
            raise StoreUnavailable("The server cannot use its database just now.") from None

    def _warn(self, message: str) -> None:
        now = asyncio.get_running_loop().time()
        if now >= self._warn_after:
            self._warn_after = now + _SECONDS_BETWEEN_WARNINGS
            log.warning("%s", " ".join(message.split()))
