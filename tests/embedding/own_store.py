"""A store as a user would write one, with dictionaries where a database's tables would be.

It keeps games and events as text, and imports only names that docs/embedding.md shows. No method
awaits between reading and writing, which stands in for a database's transactions.
"""

import secrets
from contextlib import nullcontext
from itertools import count
from typing import NamedTuple

from poker_dice.play.downtime import next_beat
from poker_dice.play.live.notifier import Notifier
from poker_dice.play.records import Replay
from poker_dice.play.repository import (
    BATCH_EVENTS,
    BATCH_GAMES,
    BATCH_PLAYERS,
    Repository,
    VersionConflict,
)
from poker_dice.store.format import decode_events, decode_game, encode_event, encode_game


class GameRow(NamedTuple):
    version: int
    expires_at: int | None
    due_at: int | None
    waiting_pool: str | None
    created_at: int
    pool: str | None
    is_open: bool
    text: str


class RecordRow(NamedTuple):
    slot: int
    request: str
    version_before: int
    text: str


class OwnStore(Repository):
    def __init__(self):
        self.games = {}  # game id: GameRow
        self.events = {}  # game id: [text]
        self.records = {}  # (game id, key): RecordRow
        self.profiles = {}  # player id: Profile
        self.ratings = {}  # (player id, pool): Rating
        self.listings = {}  # (player id, game id): (position, Listing)
        self.messages = {}  # message id: (due_at, Message)
        self.positions = count(1)
        self.last_beat = None
        self.own_downtime = None  # not a table: each process keeps its own
        self.secret = secrets.token_bytes(32)
        self._notifier = Notifier()

    @property
    def notifier(self):
        return self._notifier

    def open(self):
        return nullcontext()

    async def check(self):
        """A store with a database would try a write here."""

    async def commit(self, commit):
        if not (self._accepts_games(commit.games) and self._accepts_players(commit)):
            raise VersionConflict
        for change in commit.games:
            self._save_game(change)
        self._save_players(commit)
        self.messages |= {message.id: (0, message) for message in commit.messages}
        for change in commit.games:
            self.notifier.notify(change.stored.id, change)

    async def load_secret(self):
        return self.secret

    async def load(self, game_id):
        row = self.games.get(game_id)
        return row and decode_game(row.text)

    async def load_events(self, game_id, after, until):
        return decode_events(self.events.get(game_id, [])[after:until], after)

    async def load_replay(self, stored, key):
        if (row := self.records.get((stored.id, key))) is None:
            return None
        then = decode_game(row.text)
        events = await self.load_events(stored.id, row.version_before, then.version)
        return Replay(row.request, then, tuple(events))

    async def due_games(self, until, limit):
        timed = [(row.due_at, id) for id, row in self.games.items() if row.due_at is not None]
        return [id for due_at, id in sorted(timed) if due_at <= until][:limit]

    async def waiting_game(self, pool):
        return next((id for id, row in self.games.items() if row.waiting_pool == pool), None)

    async def find_games(self, wanted, before, limit):
        found = [
            (row.created_at, id)
            for id, row in self.games.items()
            if wanted.is_open in (None, row.is_open)
            and wanted.pool in (None, row.pool)
            and id.startswith(wanted.id_prefix or "")
        ]
        below = [each for each in found if before is None or each < before]
        return sorted(below, reverse=True)[:limit]

    async def load_profile(self, player_id):
        return self.profiles.get(player_id)

    async def load_user(self, user_id):
        return next((each for each in self.profiles.values() if each.user_id == user_id), None)

    async def latest_ratings(self, player_id, limit):
        own = [rating for rating in self.ratings.values() if rating.player_id == player_id]
        return sorted(own, key=lambda rating: rating.rated_at, reverse=True)[:limit]

    async def ratings_in(self, pool, player_ids):
        return {id: self.ratings.get((id, pool)) for id in player_ids if id in self.profiles}

    async def leaderboard(self, pool, after, limit, now):
        ranked = {
            (rating.points, id): (rating, self.profiles[id].name)
            for (id, its_pool), rating in self.ratings.items()
            if its_pool == pool and not has_expired(self.profiles[id], now)
        }
        keys = [key for key in sorted(ranked, reverse=True) if after is None or key < after]
        return [ranked[key] for key in keys[:limit]]

    async def count_above(self, pool, points, now):
        board = await self.leaderboard(pool, None, len(self.ratings), now)
        return sum(rating.points > points for rating, _ in board)

    async def matches_of(self, player_id):
        return {each.pool: each.game_id for _, each in self._listings_of(player_id) if each.pool}

    async def listed_games(self, player_id, is_open, before, limit):
        return [
            (position, each.game_id)
            for position, each in reversed(self._listings_of(player_id))
            if is_open in (None, each.is_open) and (before is None or position < before)
        ][:limit]

    async def claim_messages(self, now, until, limit):
        due = [message for due_at, message in sorted(self.messages.values()) if due_at <= now]
        claimed = [message._replace(attempts=message.attempts + 1) for message in due[:limit]]
        self.messages |= {message.id: (until, message) for message in claimed}
        return claimed

    async def reschedule_messages(self, due_at):
        for id in due_at.keys() & self.messages.keys():
            _, message = self.messages.pop(id)
            if due_at[id] is not None:
                self.messages[id] = due_at[id], message

    async def count_messages(self):
        return len(self.messages)

    async def remove_expired(self, now):
        games, events = [], 0
        for id, row in self.games.items():
            if has_expired(row, now) and len(games) < BATCH_GAMES and events < BATCH_EVENTS:
                games.append(id)
                events += row.version
        players = [id for id, each in self.profiles.items() if has_expired(each, now)]
        for id in games:
            self._delete_game(id)
        for id in players[:BATCH_PLAYERS]:
            self._delete_player(id)
        return len(games) + len(players[:BATCH_PLAYERS])

    async def heartbeat(self, now, at_most):
        self.last_beat = next_beat(self.last_beat, now, at_most, self.own_downtime)
        self.own_downtime = self.last_beat.downtime
        return self.own_downtime

    def _accepts_games(self, changes):
        for change in changes:
            row = self.games.get(change.stored.id)
            if (row.version if row else 0) != change.version_before:
                return False
        after = self.games | {change.stored.id: change.stored for change in changes}
        pools = [each.waiting_pool for each in after.values() if each.waiting_pool]
        return len(pools) == len(set(pools))

    def _accepts_players(self, commit):
        def version(player_id):
            return self.profiles[player_id].version if player_id in self.profiles else 0

        def follows_stored(rating):
            old = self.ratings.get((rating.player_id, rating.pool))
            return rating.rated_games == (old.rated_games if old else 0) + 1

        after = self.profiles | {each.id: each for each in commit.profiles}
        users = [each.user_id for each in after.values() if each.user_id]
        return (
            len(users) == len(set(users))
            and all(version(each.id) == each.version - 1 for each in commit.profiles)
            and all(version(each.id) == each.version for each in commit.deleted)
            and all(version(each.player_id) and follows_stored(each) for each in commit.ratings)
        )

    def _save_game(self, change):
        stored, text = change.stored, encode_game(change.stored)
        self.games[stored.id] = row_of(stored, text)
        self.events.setdefault(stored.id, []).extend(map(encode_event, change.events))
        if record := change.idempotency:
            delete(self.records, lambda key, row: (key[0], row.slot) == (stored.id, record.slot))
            row = RecordRow(record.slot, record.request, change.version_before, text)
            self.records[stored.id, record.key] = row

    def _save_players(self, commit):
        for profile in commit.profiles:
            expires_at = self.profiles.get(profile.id, profile).expires_at
            self.profiles[profile.id] = profile._replace(expires_at=expires_at)
        for rating in commit.ratings:
            self.ratings[rating.player_id, rating.pool] = rating
        for listing in commit.unlisted:
            self.listings.pop((listing.player_id, listing.game_id), None)
        for listing in commit.relisted:
            if (key := (listing.player_id, listing.game_id)) in self.listings:
                self.listings[key] = self.listings[key][0], listing
        for listing in commit.listings:
            profile = self.profiles.get(listing.player_id)
            if profile and listing.game_id in self.games:
                self.profiles[profile.id] = profile._replace(expires_at=commit.players_expire_at)
                key = profile.id, listing.game_id
                position = self.listings[key][0] if key in self.listings else next(self.positions)
                self.listings[key] = position, listing
        for profile in commit.deleted:
            self._delete_player(profile.id)

    def _listings_of(self, player_id):
        return sorted(entry for key, entry in self.listings.items() if key[0] == player_id)

    def _delete_game(self, game_id):
        del self.games[game_id], self.events[game_id]
        delete(self.records, lambda key, _: key[0] == game_id)
        delete(self.listings, lambda key, _: key[1] == game_id)

    def _delete_player(self, player_id):
        del self.profiles[player_id]
        delete(self.ratings, lambda key, _: key[0] == player_id)
        delete(self.listings, lambda key, _: key[0] == player_id)


def row_of(stored, text):
    return GameRow(
        stored.version,
        stored.expires_at,
        stored.due_at,
        stored.waiting_pool,
        stored.created_at,
        stored.pool,
        stored.is_open,
        text,
    )


def has_expired(row, now):
    return row.expires_at is not None and row.expires_at <= now


def delete(table, where):
    for key in [key for key, row in table.items() if where(key, row)]:
        del table[key]
