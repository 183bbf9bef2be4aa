"""The `Repository` that keeps everything in memory."""

import heapq
import secrets
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext

from poker_dice.errors import StoreFull
from poker_dice.game.events import Event
from poker_dice.play.downtime import Beat, next_beat
from poker_dice.play.live.notifier import Notifier
from poker_dice.play.records import GameFilter, Message, Profile, Rating, Replay, StoredGame
from poker_dice.play.repository import Commit, VersionConflict
from poker_dice.store import catalog, format
from poker_dice.store.memory.games import GameTable
from poker_dice.store.memory.messages import MessageTable
from poker_dice.store.memory.players import PlayerTable
from poker_dice.store.memory.quota import MOVE, NEW, Need, Quota


class MemoryRepository:
    """Nothing may be awaited between a commit's checks and its changes."""

    def __init__(self, limit_bytes: int) -> None:
        self.notifier = Notifier()
        self.notifier.relay.hears_all = True  # there is no other process
        self._quota = Quota(limit_bytes)
        self._games = GameTable(self._quota)
        self._players = PlayerTable(self._quota, self._games.by_id)
        self._messages = MessageTable(self._quota, limit_bytes // 10)
        self._last_beat: Beat | None = None
        self._secret = secrets.token_bytes(32)

    def open(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def load_secret(self) -> bytes:
        return self._secret

    async def load(self, game_id: str) -> StoredGame | None:
        entry = self._games.by_id.get(game_id)
        return entry.stored if entry else None

    async def commit(self, commit: Commit) -> None:
        if self._quota.is_crowded and not commit.essential:
            self._require_room(NEW if commit.creates else MOVE, commit.client, _time_of(commit))
        has_players = commit.changes_players
        if not self._games.accepts(commit.games):
            raise VersionConflict
        if has_players and not self._players.accepts(commit):
            raise VersionConflict

        for change in commit.games:
            self._games.save(change, commit.client)
        if has_players:
            self._players.save(commit)
        for message in commit.messages:
            self._messages.add(message, commit.client)
        for change in commit.games:
            self.notifier.notify(change.stored.id, change)

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        entry = self._games.by_id.get(game_id)
        return format.decode_events(entry.events.read(after, until), after) if entry else []

    async def load_replay(self, stored: StoredGame, key: str) -> Replay | None:
        entry = self._games.by_id.get(stored.id)
        record = entry.records.get(key) if entry else None
        if record is None:
            return None
        request, after, then = format.decode_replay(stored.game.setup, record)
        events = await self.load_events(stored.id, after, then.version)
        return Replay(request, then, tuple(events))

    async def due_games(self, until: int, limit: int) -> list[str]:
        return self._games.due.lowest(until, limit)

    async def waiting_game(self, pool: str) -> str | None:
        return self._games.waiting.get(pool)

    async def find_games(
        self, wanted: GameFilter, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[int, str]]:
        return self._games.catalog.find(wanted, before or catalog.TOP, limit)

    async def load_profile(self, player_id: str) -> Profile | None:
        player = self._players.by_id.get(player_id)
        return player.profile if player else None

    async def load_user(self, user_id: str) -> Profile | None:
        player = self._players.by_user.get(user_id)
        return player.profile if player else None

    async def latest_ratings(self, player_id: str, limit: int) -> list[Rating]:
        player = self._players.by_id.get(player_id)
        ratings = player.ratings.values() if player else ()
        return heapq.nlargest(limit, ratings, key=lambda each: (each.rated_at, each.pool))

    async def ratings_in(self, pool: str, player_ids: Sequence[str]) -> dict[str, Rating | None]:
        players = self._players.by_id
        return {each: players[each].ratings.get(pool) for each in player_ids if each in players}

    async def leaderboard(
        self, pool: str, after: tuple[int, str] | None, limit: int, now: int
    ) -> list[tuple[Rating, str]]:
        return self._players.leaderboard(pool, after, limit, now)

    async def count_above(self, pool: str, points: int, now: int) -> int:
        return self._players.count_above(pool, points, now)

    async def matches_of(self, player_id: str) -> dict[str, str]:
        player = self._players.by_id.get(player_id)
        oldest_first = sorted(player.matches.items(), key=lambda item: item[1]) if player else []
        return {pool: game_id for game_id, (_, pool) in oldest_first}

    async def listed_games(
        self, player_id: str, is_open: bool | None, before: int | None, limit: int
    ) -> list[tuple[int, str]]:
        player = self._players.by_id.get(player_id)
        return player.page(is_open, before, limit) if player else []

    async def claim_messages(self, now: int, until: int, limit: int) -> list[Message]:
        return self._messages.claim(now, until, limit)

    async def reschedule_messages(self, due_at: Mapping[str, int | None]) -> None:
        self._messages.reschedule(due_at)

    async def count_messages(self) -> int:
        return len(self._messages.by_id)

    async def heartbeat(self, now: int, at_most: int | None) -> int:
        try:
            self._require_room(MOVE, None, now)
        except StoreFull:
            # Counted as downtime but not raised, since reading and quitting must still work.
            self._last_beat = next_beat(self._last_beat, now, at_most, tolerated=0)
        else:
            self._last_beat = next_beat(self._last_beat, now, at_most)
        return self._last_beat.downtime

    async def check(self) -> None:
        if refusal := self._quota.refusal(MOVE, None):
            raise refusal

    async def remove_expired(self, now: int) -> int:
        return self._remove_expired(now)

    def _remove_expired(self, now: int) -> int:
        games = self._games.remove_expired(now)
        for removed in games:
            self._players.forget_game(removed)
        return len(games) + self._players.remove_expired(now)

    def _require_room(self, need: Need, client: str | None, now: int) -> None:
        """Removes expired games first, since an app whose lifespan is not run has no sweep."""
        while refusal := self._quota.refusal(need, client):
            if not self._remove_expired(now):
                raise refusal


def _time_of(commit: Commit) -> int:
    """The store has no clock, so it takes the latest time in the commit as the time now."""
    times = [event.at for change in commit.games for event in change.events]
    return max([*times, *(profile.created_at for profile in commit.profiles)], default=0)
