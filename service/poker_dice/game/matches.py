"""Tables for strangers."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from poker_dice.errors import refuse_any
from poker_dice.game import lobby, seating
from poker_dice.game.events import Step
from poker_dice.game.option_checks import option_flaws
from poker_dice.game.options import Options
from poker_dice.game.state import DEFAULT_CREDITS, Access, Game, Kind, Mode, Seat
from poker_dice.rules.catalog import FIVE_DICE
from poker_dice.rules.ruleset import Ruleset

# A pool that the owner names has no dot, so it is never a match's.
NAMED_POOL = "[a-z0-9-]{1,40}"
_MATCH_POOL = r"[a-z0-9.-]{1,150}\.s[0-9](\.[a-z][0-9]{1,7}){7}(\.h1)?(\.g[0-9]{1,2})?"


class Pool(NamedTuple):
    """What callers must agree on to be seated together."""

    ruleset: Ruleset = FIVE_DICE
    seats: int = 2
    rounds: int | None = None
    wins: int | None = None
    credits: int = DEFAULT_CREDITS
    ante: int = 1
    raise_limit: int = 0
    turn_seconds: int = 30
    bots: bool = True
    hidden: bool = False
    grace_moves: int = 0

    @property
    def options(self) -> Options:
        # Two rounds for each seat, so that all lead equally often.
        rounds = self.rounds or (None if self.wins else 2 * self.seats)
        return Options(
            self.ruleset,
            Mode.TABLE,
            credits=self.credits,
            rounds=rounds,
            turn_seconds=self.turn_seconds,
            wins=self.wins,
            ante=self.ante,
            raise_limit=self.raise_limit,
            grace_moves=self.grace_moves,
        )

    @property
    def name(self) -> str:
        """Ratings are stored under this name, so its format must never change."""
        return (
            f"{self.ruleset.id}.s{self.seats}.r{self.options.rounds or 0}.w{self.wins or 0}"
            f".c{self.credits}.a{self.ante}.l{self.raise_limit}.t{self.turn_seconds}.b{self.bots:d}"
            f"{'.h1' if self.hidden else ''}"
            f"{f'.g{self.grace_moves}' if self.grace_moves else ''}"
        )


def is_pool_name(text: str) -> bool:
    return bool(re.fullmatch(f"{NAMED_POOL}|{_MATCH_POOL}", text))


def check_pool(pool: Pool) -> None:
    refuse_any(option_flaws(pool.options))


def open_match(pool: Pool, secrets: seating.Secrets, now: int) -> Step:
    """Creates a match with every seat free."""
    setup = seating.new_setup(pool.options, secrets, now)
    seats = tuple(
        Seat(lobby.default_name(seat), Kind.REMOTE, seated=False, credits=pool.credits)
        for seat in range(pool.seats)
    )
    # `hidden` is set here because `option_flaws` would count the default seats as local ones.
    setup = replace(setup, pool=pool.name, bots_fill_in=pool.bots, hidden=pool.hidden)
    return seating.open_game(Game(setup, seats, access=Access("", ())), now)
