"""What a new game may be asked to be."""

from collections.abc import Iterator
from typing import NamedTuple

from poker_dice.errors import Flaw
from poker_dice.game.state import Kind, Mode
from poker_dice.rules.checks import payout_flaws
from poker_dice.rules.ruleset import Ruleset


class SeatOptions(NamedTuple):
    name: str | None = None
    kind: Kind = Kind.LOCAL


class Options(NamedTuple):
    """None asks for the default."""

    ruleset: Ruleset
    mode: Mode = Mode.SOLO
    players: tuple[SeatOptions, ...] | None = None
    credits: int | None = None
    rounds: int | None = None
    turn_seconds: int | None = None
    seed: str | None = None

    @property
    def has_remote_seat(self) -> bool:
        return any(player.kind is Kind.REMOTE for player in self.players or ())


def modes_of(ruleset: Ruleset) -> list[Mode]:
    return [mode for mode in Mode if mode is not Mode.CREDITS or ruleset.has_payouts]


def option_flaws(options: Options) -> Iterator[Flaw]:
    mode, players = options.mode, options.players
    if mode is Mode.CREDITS:
        yield from payout_flaws(options.ruleset, 'The mode "credits"', ("mode",))
    if players is not None and len(players) != mode.seats:
        fix = (
            "List two; {} takes the defaults." if mode is Mode.DUEL else 'Two need "mode": "duel".'
        )
        yield Flaw(("players",), f"A {mode} game seats {mode.seats}, not {len(players)}. {fix}")
    if players and players[0].kind is not Kind.LOCAL:
        yield Flaw(
            ("players", 0, "kind"),
            f'Seat 0 is always "local". Put the {players[0].kind} player in seat 1 of a duel.',
        )
    if mode is Mode.SOLO and options.credits is not None:
        yield Flaw(
            ("credits",), 'A solo game has no credits. Leave this out, or set "mode": "credits".'
        )
    if options.turn_seconds is not None and not options.has_remote_seat:
        yield Flaw(
            ("turn_seconds",),
            'Only a duel with a "remote" player has a turn clock. Leave this out.',
        )
    if options.seed is not None and options.has_remote_seat:
        yield Flaw(
            ("seed",),
            "Whoever knows the seed knows the dice, so a game with a remote player cannot have "
            "one. Leave this out.",
        )
