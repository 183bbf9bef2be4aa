"""A game at one moment.

These are named tuples, not frozen dataclasses, because every move copies them and a tuple
copies several times faster. Times are whole milliseconds since 1970, in UTC.
"""

from enum import StrEnum
from typing import NamedTuple

from poker_dice.rules.ruleset import Dice, Ruleset

DEFAULT_CREDITS = 100
MAX_CREDITS = 1_000_000
MAX_ROUNDS = 10_000
MAX_TURN_SECONDS = 86_400
MIN_BET = 1
MAX_BET = 3
STAKE = 1


class Mode(StrEnum):
    SOLO = "solo"
    CREDITS = "credits"
    DUEL = "duel"

    @property
    def seats(self) -> int:
        return 2 if self is Mode.DUEL else 1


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


class Reason(StrEnum):
    OUT_OF_CREDITS = "out_of_credits"
    ROUNDS_PLAYED = "rounds_played"
    QUIT = "quit"
    TIMEOUT = "timeout"


class Setup(NamedTuple):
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


class Player(NamedTuple):
    name: str
    kind: Kind
    seated: bool  # false until a remote player joins
    credits: int = 0
    bet: int | None = None
    rounds_won: int = 0
    dice: Dice | None = None


class Access(NamedTuple):
    """Digests of the invite and of each seated player's token, by seat."""

    invite: str
    tokens: tuple[str, ...]


class RoundResult(NamedTuple):
    round: int
    hands: tuple[Dice, ...]
    winner: int | None = None
    bets: tuple[int, ...] | None = None
    credit_changes: tuple[int, ...] | None = None
    credits: tuple[int, ...] | None = None


class Result(NamedTuple):
    reason: Reason
    winner: int | None


class Game(NamedTuple):
    setup: Setup
    players: tuple[Player, ...]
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
    access: Access | None = None
    expires_at: int | None = None

    @property
    def lead(self) -> int:
        """The seat that bets and throws first in this round."""
        return (self.round - 1) % len(self.players)

    @property
    def all_seated(self) -> bool:
        return all(player.seated for player in self.players)

    def players_with(self, seat: int, player: Player) -> tuple[Player, ...]:
        return (*self.players[:seat], player, *self.players[seat + 1 :])
