"""A game at one moment. Times are whole milliseconds since 1970, in UTC."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from poker_dice.rules.ruleset import Dice, Ruleset

DEFAULT_CREDITS = 100
MAX_CREDITS = 1_000_000
MAX_ROUNDS = 10_000
MAX_WINS = 100
MAX_SEATS = 6
MAX_TURN_SECONDS = 86_400
MAX_GRACE_MOVES = 10
MIN_BET = 1
MAX_BET = 3
MAX_ANTE = 1000
MAX_RAISE_LIMIT = 1000


class Stored(Struct, frozen=True, omit_defaults=True, gc=False):
    """The base of everything that is saved as JSON.

    A field's name is its stored name, unless `field(name=...)` gives another. A value that equals
    its default is not written. So a released name or default never changes, and a new field needs
    a default that is right for games that were saved without it.
    """


class Mode(StrEnum):
    SOLO = "solo"
    CREDITS = "credits"
    DUEL = "duel"
    TABLE = "table"


class Kind(StrEnum):
    LOCAL = "local"
    REMOTE = "remote"
    BOT = "bot"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    BEST = "best"


class Phase(StrEnum):
    WAITING = "waiting"
    BET = "bet"
    ROLL = "roll"
    REROLL = "reroll"
    FINISHED = "finished"
    RAISE = "raise"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FOLDED = "folded"
    OUT = "out"
    LEFT = "left"
    EMPTY = "empty"


class Reason(StrEnum):
    OUT_OF_CREDITS = "out_of_credits"
    ROUNDS_PLAYED = "rounds_played"
    QUIT = "quit"
    TIMEOUT = "timeout"
    WINS_REACHED = "wins_reached"
    UNMATCHED = "unmatched"
    CANCELLED = "cancelled"


class Setup(Stored, frozen=True, cache_hash=True):
    """What never changes in a game."""

    id: str
    ruleset: Ruleset
    mode: Mode
    rounds: int | None
    starting_credits: int | None
    turn_seconds: int | None
    server_seed: bytes
    seeded: bool
    secret: bytes  # unlike server_seed, never shown
    created_at: int
    wins: int | None = None
    ante: int | None = None
    raise_limit: int | None = None
    metadata: tuple[tuple[str, str], ...] = ()
    script: tuple[Dice, ...] = ()
    previous_game_id: str | None = None
    pool: str | None = None  # where it is rated: a match's pool, or one that the owner named
    bots_fill_in: bool = False  # whether bots take the free seats when a match's wait is over
    by_owner: bool = False  # whether the service's owner created it
    hidden: bool = False  # whether each seat sees only its own dice
    purses: tuple[int, ...] = ()  # each seat's starting credits, only if they are not all equal
    grace_moves: int = 0  # how many deadlines in a row a seat may miss and still stay

    def purse_of(self, seat: int) -> int:
        return self.purses[seat] if self.purses else self.starting_credits or 0

    @property
    def is_rematch(self) -> bool:
        return self.previous_game_id is not None

    @property
    def is_match(self) -> bool:
        return self.pool is not None and not self.by_owner


class Skill(Stored, frozen=True, array_like=True):
    mu: float
    sigma: float


class Seat(Stored, frozen=True):
    name: str
    kind: Kind
    seated: bool  # false until someone sits down here
    credits: int = 0
    bet: int | None = None
    rounds_won: int = 0
    dice: Dice | None = None
    standing: Status = Status.PLAYING  # never WAITING: read `status`
    gone_order: int = 0  # 1 for the first seats to go out or leave, 2 for the next, and so on
    level: Level | None = None  # a bot without one is BEST
    player_id: str | None = None
    user_id: str | None = None  # only for webhooks: a seat belongs to its `player_id`
    skill: Skill | None = None  # the player's skill when this rated game began
    waits_until: int | None = None  # how long this player will wait for a match to fill
    sitting: int = 0  # tells this seat's occupants apart: `seats_freed` when it was taken
    absent: bool = False  # seated by someone else's rematch, and yet to move or ask for it
    unrated: bool = False  # left a rated game before any human had moved
    own_dice: Dice | None = None  # at a hidden table: like `dice`, but kept until its next roll
    misses: int = 0  # the deadlines that it has missed in a row
    yet_to_move: bool = False  # only set in a game that has grace or is the owner's

    @property
    def status(self) -> Status:
        if self.seated or self.standing is Status.EMPTY:
            return self.standing
        return Status.WAITING

    @property
    def is_contender(self) -> bool:
        return self.seated and self.standing is Status.PLAYING

    @property
    def is_in_game(self) -> bool:
        return self.seated and self.standing in (Status.PLAYING, Status.FOLDED)

    @property
    def is_human(self) -> bool:
        return self.kind is not Kind.BOT

    @property
    def missed_every_move(self) -> bool:
        return self.yet_to_move and self.misses > 0


class Access(Stored, frozen=True):
    """Digests of the invite and of the seats' tokens. A missing one is "" or left out."""

    invite: str
    tokens: tuple[str, ...]


class ShownHand(Stored, frozen=True, array_like=True):
    seat: int
    dice: Dice
    place: int
    won: int


class RoundResult(Stored, frozen=True, cache_hash=True):
    round: int
    hands: tuple[Dice, ...]
    winner: int | None = None
    bets: tuple[int, ...] | None = None
    credit_changes: tuple[int, ...] | None = None
    credits: tuple[int, ...] | None = None
    showdown: tuple[ShownHand, ...] | None = None


class Result(Stored, frozen=True):
    reason: Reason
    winner: int | None
    places: tuple[int | None, ...] | None
    ratings: tuple[tuple[int, int] | None, ...] = ()  # by seat: before and after a rated game


class Game(Stored, frozen=True):
    setup: Setup
    seats: tuple[Seat, ...] = field(name="players")
    version: int = 0
    phase: Phase = Phase.WAITING
    round: int = 1
    turn: int | None = None
    rerolls_left: int = 0
    client_seed: str = ""
    turn_deadline: int | None = None
    last_round: RoundResult | None = None
    result: Result | None = None
    next_game_id: str | None = None
    access: Access | None = None  # None if the game needs no token
    chosen_lead: int | None = field(default=None, name="lead")  # None: it rotates with the round
    raises: int = 0  # in this round
    to_answer: tuple[int, ...] = ()  # the seats yet to call, raise or fold, in turn order
    script_used: int = 0
    seats_freed: int = 0
    rated: bool = False
    # In a rated game, until a human has moved.
    awaits_first_move: bool = field(default=False, name="awaits_first_roll")
    against_bots: bool = False  # a match that started with one human

    @property
    def turn_seconds(self) -> int | None:
        """A match's short time limit protects other humans, so it is lifted against bots."""
        return MAX_TURN_SECONDS if self.against_bots else self.setup.turn_seconds

    @property
    def lead(self) -> int:
        """The seat that bets and throws first in this round."""
        if self.chosen_lead is not None:
            return self.chosen_lead
        return (self.round - 1) % len(self.seats)

    @property
    def has_remote_seat(self) -> bool:
        return Kind.REMOTE in [each.kind for each in self.seats]

    @property
    def all_seated(self) -> bool:
        return all(each.status is not Status.WAITING for each in self.seats)

    @property
    def pot(self) -> int:
        return sum([each.bet for each in self.seats if each.bet])

    @property
    def waiting_pool(self) -> str | None:
        """The pool of a match that still has free seats."""
        pool = self.setup.pool
        return pool if pool and self.phase is Phase.WAITING else None

    @property
    def starts_at(self) -> int | None:
        if self.setup.pool is None or self.phase is not Phase.WAITING:
            return None
        return min((each.waits_until for each in self.seats if each.waits_until), default=None)

    @property
    def deadline(self) -> int | None:
        """When the turn times out, or the match stops waiting."""
        return self.turn_deadline or self.starts_at

    def seats_with(self, seat: int, changed: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:seat], changed, *self.seats[seat + 1 :])

    def with_seat(self, seat: int, changed: Seat) -> "Game":
        return replace(self, seats=self.seats_with(seat, changed))

    def without_hands(self) -> "Game":
        return replace(self, seats=tuple([replace(each, dice=None) for each in self.seats]))
