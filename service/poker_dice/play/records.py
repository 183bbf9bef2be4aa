"""What a store keeps: games with their bookkeeping, players, and webhooks' messages."""

from typing import NamedTuple

from msgspec.structs import replace

from poker_dice.game.events import Event
from poker_dice.game.lobby import Occupant
from poker_dice.game.moves import extend_deadline
from poker_dice.game.state import Game, Skill, Stored


class StoredGame(Stored, frozen=True):
    """A game, and the service's bookkeeping about it, which the rules never see.

    A store needs only `expires_at` and the properties.
    """

    game: Game
    expires_at: int | None = None
    downtime: int = 0  # how much of the store's downtime has been added to the game's deadline
    deadline_moved: bool = False  # whether the deadline has changed since this version was saved
    renewed_at: int = 0  # when the game last extended its players' expiry
    keys_used: tuple[int, ...] = ()  # by seat: how many idempotency records it has made

    @property
    def id(self) -> str:
        return self.game.setup.id

    @property
    def version(self) -> int:
        return self.game.version

    @property
    def created_at(self) -> int:
        return self.game.setup.created_at

    @property
    def pool(self) -> str | None:
        return self.game.setup.pool

    @property
    def is_open(self) -> bool:
        return self.game.result is None

    @property
    def waiting_pool(self) -> str | None:
        return self.game.waiting_pool

    @property
    def due_at(self) -> int | None:
        """The deadline less the downtime in it, so no outage or clock step changes this value."""
        deadline = self.game.deadline
        return None if deadline is None else deadline - self.downtime

    def with_downtime(self, downtime: int) -> "StoredGame":
        if downtime == self.downtime:
            return self
        return replace(self.with_more_time(downtime - self.downtime), downtime=downtime)

    def with_more_time(self, extra: int) -> "StoredGame":
        if self.game.deadline is None:
            return self
        return replace(self, game=extend_deadline(self.game, extra), deadline_moved=True)


# A game's `created_at` and id. Neither changes, so play cannot move a game to another page.
Position = tuple[int, str]


class GameFilter(NamedTuple):
    """Which games to find. None matches every game."""

    is_open: bool | None = None
    pool: str | None = None
    id_prefix: str | None = None  # six or more lower-case hex digits, so few games have it


class IdempotencyRecord(NamedTuple):
    """Digests of an idempotency key and of the request that came with it."""

    key: str
    request: str
    slot: int = 0  # the record replaces the game's earlier one with the same slot


class GameChange(NamedTuple):
    """A game as it is after these events. A change with no events keeps the version."""

    stored: StoredGame
    events: tuple[Event, ...]
    idempotency: IdempotencyRecord | None = None

    @property
    def version_before(self) -> int:
        """0 for a new game."""
        return self.stored.game.version - len(self.events)


class Replay(NamedTuple):
    """The digest of the request that first used an idempotency key, and what that request did."""

    request: str
    stored: StoredGame
    events: tuple[Event, ...]


class Profile(NamedTuple):
    id: str
    name: str
    token_digest: str  # "" for a user, who has no token
    created_at: int
    expires_at: int | None
    version: int = 1
    user_id: str | None = None  # any Unicode text, NUL included; it never changes

    def as_occupant(self) -> Occupant:
        return Occupant(self.name, player_id=self.id, user_id=self.user_id)


class Rating(NamedTuple):
    """One player's rating in one pool."""

    pool: str
    player_id: str
    skill: Skill
    rated_games: int
    wins: int
    rated_at: int

    @property
    def points(self) -> int:
        return round(40 * self.skill.mu)


class Listing(NamedTuple):
    """An entry in a player's list of games."""

    player_id: str
    game_id: str
    is_open: bool
    pool: str | None  # set only while the player is waiting or playing in a match


class Message(NamedTuple):
    """A webhook that is waiting to be delivered."""

    id: str
    body: str  # JSON, in ASCII
    created_at: int
    attempts: int = 0
