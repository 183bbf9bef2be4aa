"""The interface between the use cases and a store."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from msgspec import Struct

from poker_dice.errors import StoreFull as StoreFull
from poker_dice.errors import StoreUnavailable as StoreUnavailable
from poker_dice.errors import StoreUnsupported
from poker_dice.game.events import Event
from poker_dice.play.downtime import LONGEST_SILENCE as LONGEST_SILENCE
from poker_dice.play.live.notifier import Notifier
from poker_dice.play.records import (
    GameChange,
    GameFilter,
    Listing,
    Message,
    Profile,
    Rating,
    Replay,
    StoredGame,
)

# The most that one call to `remove_expired` deletes, so that it holds up no move. It takes no
# further game once those it has taken have BATCH_EVENTS events between them.
BATCH_GAMES = 200
BATCH_EVENTS = 10_000
BATCH_PLAYERS = 100


class VersionConflict(Exception):
    """Something changed after it was read, so nothing in the commit was saved."""


class Commit(Struct):
    """Changes to save in one transaction. Each of these is a VersionConflict:

    - a game that is not stored at the change's `version_before` (not at all, for 0);
    - a second game with the same `waiting_pool`;
    - a profile that is not stored at the version before its own (not at all, for version 1);
    - a second profile with the same `user_id`;
    - a deleted profile that is not stored at its own version;
    - a rating whose player is gone, or that is not stored with one rated game less (none, for 1).
    """

    games: Sequence[GameChange] = ()
    profiles: Sequence[Profile] = ()  # an update keeps the stored `expires_at`
    deleted: Sequence[Profile] = ()  # their ratings and listings are deleted too
    ratings: Sequence[Rating] = ()
    listings: Sequence[Listing] = ()  # added or replaced; skipped if the player or game is gone
    relisted: Sequence[Listing] = ()  # each replaces the one stored, and is skipped if none is
    unlisted: Sequence[Listing] = ()
    messages: Sequence[Message] = ()
    players_expire_at: int | None = None  # the new `expires_at` of the players in `listings`
    client: str = ""  # whose quota this counts against, in a store of limited size
    essential: bool = False  # a quit, a deletion or a deadline, which no quota may refuse

    @property
    def creates(self) -> bool:
        """Whether it adds a game or a player. Limits refuse those before they refuse moves."""
        adds_game = any(change.version_before == 0 for change in self.games)
        return adds_game or any(profile.version == 1 for profile in self.profiles)

    @property
    def changes_players(self) -> bool:
        changes_lists = self.listings or self.relisted or self.unlisted
        return bool(changes_lists or self.ratings or self.profiles or self.deleted)


class GameStore(Protocol):
    """Reads games, their events and their idempotency records."""

    async def load(self, game_id: str) -> StoredGame | None:
        """Also returns a game that has expired and is yet to be removed."""

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        """The events with `after < seq <= until`, in order."""

    async def load_replay(self, stored: StoredGame, key: str) -> Replay | None:
        """The change to this game that was saved with this idempotency key."""

    async def due_games(self, until: int, limit: int) -> list[str]:
        """The ids of games with `due_at <= until`, the earliest first."""

    async def waiting_game(self, pool: str) -> str | None:
        """The id of the game with this `waiting_pool`."""

    async def find_games(
        self, wanted: GameFilter, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[int, str]]:
        """The games that match, as `(created_at, id)`, descending, starting below `before`.

        May include games that have expired. Only the owner's list of games needs this method.
        """
        raise StoreUnsupported


class PlayerStore(Protocol):
    """Reads profiles, their ratings and their lists of games."""

    async def load_profile(self, player_id: str) -> Profile | None:
        """Also returns a profile that has expired and is yet to be removed."""

    async def load_user(self, user_id: str) -> Profile | None:
        """Like `load_profile`, for the profile with this `user_id`."""

    async def latest_ratings(self, player_id: str, limit: int) -> list[Rating]:
        """The player's ratings, by descending `rated_at`."""

    async def ratings_in(self, pool: str, player_ids: Sequence[str]) -> dict[str, Rating | None]:
        """An entry for each of these players who exists. It is None if they have no rating here."""

    async def leaderboard(
        self, pool: str, after: tuple[int, str] | None, limit: int, now: int
    ) -> list[tuple[Rating, str]]:
        """Ratings with their players' names, by descending `(points, player_id)`, starting below
        `after`. Players who have expired by `now` are left out."""

    async def count_above(self, pool: str, points: int, now: int) -> int:
        """How many entries of that leaderboard have more than these points."""

    async def matches_of(self, player_id: str) -> dict[str, str]:
        """Game ids by pool, from the player's listings that have a pool. The latest one wins."""

    async def listed_games(
        self, player_id: str, is_open: bool | None, before: int | None, limit: int
    ) -> list[tuple[int, str]]:
        """The player's listings as `(position, game_id)`, descending, starting below `before`.

        A new listing gets a higher position than any before it, and keeps that when it is replaced.
        """


class MessageStore(Protocol):
    """The queue of webhooks that are waiting to be delivered."""

    async def claim_messages(self, now: int, until: int, limit: int) -> list[Message]:
        """Takes messages that are due by `now`: new ones first, then the longest due.

        In one transaction, adds 1 to their `attempts` and makes them due again at `until`, so that
        no other process takes them meanwhile. Returns them with the new `attempts`.
        """

    async def reschedule_messages(self, due_at: Mapping[str, int | None]) -> None:
        """Sets when each message is next due, by id. None deletes it. An unknown id is skipped."""

    async def count_messages(self) -> int: ...


class StoreHealth(Protocol):
    """Reports whether a move could be saved, and counts the time when none could."""

    async def heartbeat(self, now: int, at_most: int | None) -> int:
        """Records that a move could be saved at `now`, or raises the error that a move would get.

        Replaces the store's latest heartbeat with what `next_beat` gives, and returns the downtime
        in that. No more than `at_most` of a gap is downtime, if that is given.
        """

    async def check(self) -> None:
        """Raises the error that a move would get now, if any."""


class Repository(GameStore, PlayerStore, MessageStore, StoreHealth, Protocol):
    """A whole store: the four parts above, and the members that they share.

    Any method may raise StoreUnavailable, and those that write may raise StoreFull.
    """

    @property
    def notifier(self) -> Notifier:
        """The store notifies it of each change to a game, by any process, once it is readable."""

    def open(self) -> AbstractAsyncContextManager[None]:
        """Holds the store's resources, such as connections, for the app's lifespan."""

    async def commit(self, commit: Commit) -> None: ...

    async def load_secret(self) -> bytes:
        """32 random bytes, made once for the store, and the same for every process that uses it."""

    async def remove_expired(self, now: int) -> int:
        """Deletes one batch of the games and players with `expires_at <= now`, and counts them.

        A game's events, idempotency records and listings are deleted with it.
        """
