"""The options of a new game."""

from typing import NamedTuple

from poker_dice.game.modes import MODES
from poker_dice.game.state import Kind, Level, Mode
from poker_dice.rules.ruleset import Dice, Ruleset


class SeatOptions(NamedTuple):
    name: str | None = None
    kind: Kind = Kind.LOCAL
    level: Level | None = None
    user_id: str | None = None
    credits: int | None = None


class Options(NamedTuple):
    """None means the default."""

    ruleset: Ruleset
    mode: Mode = Mode.SOLO
    players: tuple[SeatOptions, ...] | None = None
    credits: int | None = None
    rounds: int | None = None
    turn_seconds: int | None = None
    seed: str | None = None
    wins: int | None = None
    ante: int | None = None
    raise_limit: int | None = None
    metadata: tuple[tuple[str, str], ...] = ()
    script: tuple[Dice, ...] = ()
    token_required: bool | None = None
    hidden: bool | None = None
    grace_moves: int = 0
    pool: str | None = None  # a name of the owner's

    @property
    def seats(self) -> tuple[SeatOptions, ...]:
        return self.players or (SeatOptions(),) * MODES[self.mode].seats[0]

    @property
    def has_remote_seat(self) -> bool:
        return any(player.kind is Kind.REMOTE for player in self.seats)

    @property
    def names_users(self) -> bool:
        return any(player.user_id for player in self.seats)

    @property
    def always_needs_token(self) -> bool:
        return bool(self.has_remote_seat or self.hidden or self.names_users)
