"""The `Repository` that keeps everything in a database."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import TypeVar

from poker_dice.game.events import Event
from poker_dice.play.live.notifier import Notifier
from poker_dice.play.records import GameFilter, Message, Profile, Rating, Replay, StoredGame
from poker_dice.play.repository import Commit
from poker_dice.store import format
from poker_dice.store.catalog import TOP, filter_page, id_after, scope_of
from poker_dice.store.database import Database, Row, Session
from poker_dice.store.sql import catalog, games, messages, players
from poker_dice.store.sql.batching import Batcher
from poker_dice.store.sql.committing import Committer
from poker_dice.store.sql.gateway import DEFAULT_TIMEOUTS, Gateway, Timeouts
from poker_dice.store.sql.health import Health
from poker_dice.store.sql.storage_limit import StorageLimit

Key = TypeVar("Key")
T = TypeVar("T")

_LARGEST = 2**63 - 1


class SqlRepository:
    def __init__(
        self,
        connect: Callable[[Notifier], AbstractAsyncContextManager[Database]],
        timeouts: Timeouts = DEFAULT_TIMEOUTS,
        storage_limit: StorageLimit | None = None,
    ) -> None:
        self.notifier = Notifier()
        self._connect = connect
        self._secret: bytes | None = None
        self._gateway = Gateway(timeouts)
        self._committer = Committer(self._gateway, self.notifier, storage_limit)
        self._health = Health(self._gateway)
        self._games = self._make_batcher(games.read)
        self._records = self._make_batcher(games.read_records)
        self._profiles = self._make_batcher(players.read_profiles)
        self._users = self._make_batcher(players.read_users)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with self._connect(self.notifier) as database, self._gateway.connected_to(database):
            yield

    async def commit(self, commit: Commit) -> None:
        await self._committer.commit(commit)

    async def load_secret(self) -> bytes:
        if self._secret is None:
            ((secret,),) = await self._select(
                "SELECT secret FROM poker_dice_v4_secret WHERE id = 1"
            )
            self._secret = bytes.fromhex(secret)
        return self._secret

    async def load(self, game_id: str) -> StoredGame | None:
        row = await self._games.submit(_key(game_id))
        if row is None:
            return None
        _, rules, setup, state = row
        return format.decode_state(format.decode_setup(game_id, rules, setup), state)

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        rows = await self._select(games.EVENTS, game_id, after, until)
        return format.decode_events([text for (text,) in rows], after)

    async def load_replay(self, stored: StoredGame, key: str) -> Replay | None:
        record = await self._records.submit((stored.id, key))
        if record is None:
            return None
        request, after, then = format.decode_replay(stored.game.setup, record)
        events = await self.load_events(stored.id, after, then.version)
        return Replay(request, then, tuple(events))

    async def due_games(self, until: int, limit: int) -> list[str]:
        return [game_id for (game_id,) in await self._select(games.DUE, until, limit)]

    async def waiting_game(self, pool: str) -> str | None:
        rows = await self._select(games.WAITING, pool)
        return rows[0][0] if rows else None

    async def find_games(
        self, wanted: GameFilter, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[int, str]]:
        below = before or TOP
        if (prefix := wanted.id_prefix) is not None:
            entries = await self._select(catalog.BETWEEN_IDS, prefix, id_after(prefix))
            return filter_page(entries, wanted, below, limit)
        query = catalog.PAGES[wanted.is_open]
        return await self._select(query, scope_of(wanted.pool), *below, limit)

    async def load_profile(self, player_id: str) -> Profile | None:
        return await self._profiles.submit(_key(player_id))

    async def load_user(self, user_id: str) -> Profile | None:
        return await self._users.submit(user_id)

    async def latest_ratings(self, player_id: str, limit: int) -> list[Rating]:
        rows = await self._select(players.LATEST_RATINGS, player_id, limit)
        return list(map(players.as_rating, rows))

    async def ratings_in(self, pool: str, player_ids: Sequence[str]) -> dict[str, Rating | None]:
        ids = list(map(_key, player_ids))
        return await self._gateway.read(partial(players.read_ratings, _key(pool), ids))

    async def leaderboard(
        self, pool: str, after: tuple[int, str] | None, limit: int, now: int
    ) -> list[tuple[Rating, str]]:
        points, player_id = after or (_LARGEST, "")
        rows = await self._select(players.LEADERBOARD, pool, points, player_id, now, limit)
        return [(players.as_rating(row), format.from_text(row[-1])) for row in rows]

    async def count_above(self, pool: str, points: int, now: int) -> int:
        ((count,),) = await self._select(players.COUNT_ABOVE, pool, points, now)
        return int(count)

    async def matches_of(self, player_id: str) -> dict[str, str]:
        return dict(await self._select(players.MATCHES, player_id))

    async def listed_games(
        self, player_id: str, is_open: bool | None, before: int | None, limit: int
    ) -> list[tuple[int, str]]:
        below = _LARGEST if before is None else before
        return await self._select(players.LISTED[is_open], player_id, below, limit)

    async def claim_messages(self, now: int, until: int, limit: int) -> list[Message]:
        return await self._gateway.write(partial(messages.claim, now, until, limit))

    async def reschedule_messages(self, due_at: Mapping[str, int | None]) -> None:
        await self._gateway.write(partial(messages.reschedule, due_at))

    async def count_messages(self) -> int:
        ((count,),) = await self._select(messages.COUNT)
        return int(count)

    async def remove_expired(self, now: int) -> int:
        removed = await self._gateway.write(partial(games.delete_expired, now))
        return removed + await self._gateway.write(partial(players.delete_expired, now))

    async def heartbeat(self, now: int, at_most: int | None) -> int:
        return await self._health.beat(now, at_most)

    async def check(self) -> None:
        await self._health.checks.submit(None)

    async def _select(self, query: str, *values: str | int) -> list[Row]:
        bound = [_key(each) if isinstance(each, str) else _bigint(each) for each in values]
        return await self._gateway.read(lambda session: session.select(query, *bound))

    def _make_batcher(self, read: Callable[[list[Key], Session], list[T]]) -> Batcher[Key, T]:
        return Batcher(self._gateway, lambda keys, database: database.read(partial(read, keys)))


def _key(text: str) -> str:
    """Ids and pools are ASCII. Other text can match none, and a database might reject it."""
    return text if text.isascii() and text.isprintable() else ""


def _bigint(number: int) -> int:
    return max(-_LARGEST, min(number, _LARGEST))
