"""Validates a new game's options."""

from collections.abc import Iterable, Iterator

from poker_dice.errors import Flaw
from poker_dice.game.modes import MODES
from poker_dice.game.options import Options, SeatOptions
from poker_dice.game.state import Kind
from poker_dice.rules.checks import hand_flaws, payout_flaws


def option_flaws(options: Options) -> Iterator[Flaw]:
    mode = MODES[options.mode]
    if mode.needs_payouts:
        yield from payout_flaws(options.ruleset, f'The mode "{options.mode}"', ("mode",))
    if options.players is not None:
        yield from _seat_flaws(options, options.players)
        if options.names_users:
            yield from _user_flaws(options.players)
    for name in ("credits", "wins", "ante", "raise_limit", "hidden"):
        if name not in mode.options and getattr(options, name) is not None:
            others = _either(key for key, each in MODES.items() if name in each.options)
            fault = f"A {options.mode} game has no `{name}`."
            yield Flaw((name,), f'{fault} Leave this out, or set "mode" to {others}.')
    if options.raise_limit and not options.ruleset.rerolls:
        yield Flaw(
            ("raise_limit",),
            "These rules have no rerolls, so the roll decides and there is nothing to bet on. "
            "Set this to 0, or use rules with a reroll.",
        )
    if options.token_required is False and (options.has_remote_seat or options.hidden):
        what = "hidden dice" if options.hidden else 'a "remote" player'
        yield Flaw(("token_required",), f"A game with {what} always needs tokens. Leave this out.")
    if options.hidden and sum(each.kind is Kind.LOCAL for each in options.seats) > 1:
        yield Flaw(
            ("hidden",),
            "People at one screen see each other's dice. List `players`, and make all but the "
            'first "remote" or "bot".',
        )
    for index, throw in enumerate(options.script):
        yield from hand_flaws(options.ruleset, throw, ("script", index))


def foreknowledge_flaws(options: Options) -> Iterator[Flaw]:
    """Rejects options that would let a game's creator know a remote player's dice."""
    if options.has_remote_seat:
        for name in ("seed", "script"):
            if getattr(options, name):
                yield Flaw(
                    (name,),
                    f"Whoever knows the {name} knows the dice, so a game with a remote player "
                    "cannot have one. Leave this out, or start a server for tests with "
                    "POKER_DICE_TEST_GAMES=true.",
                )


def _seat_flaws(options: Options, players: tuple[SeatOptions, ...]) -> Iterator[Flaw]:
    seats, count = MODES[options.mode].seats, len(players)
    if count not in seats:
        allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else f"{seats[0]}"
        others = _either(key for key, each in MODES.items() if count in each.seats)
        yield Flaw(
            ("players",),
            f"A {options.mode} game seats {allowed}, not {count}. List {allowed} ({{}} takes the "
            f'defaults), or set "mode" to {others}.',
        )
    if players[0].kind is not Kind.LOCAL and not players[0].user_id:
        yield Flaw(
            ("players", 0, "kind"),
            f'Seat 0 is always "local". Put the {players[0].kind} player in a later seat of a '
            "duel or a table.",
        )
    for seat, player in enumerate(players):
        if seat and player.kind is Kind.LOCAL and options.has_remote_seat:
            yield Flaw(
                ("players", seat, "kind"),
                'In a game with a remote seat only seat 0 is local. Make this "remote" or "bot".',
            )
        if player.level is not None and player.kind is not Kind.BOT:
            yield Flaw(
                ("players", seat, "level"),
                'Only a bot has a level. Set "kind": "bot", or leave this out.',
            )
        if player.credits is not None and max(seats) == 1:
            yield Flaw(
                ("players", seat, "credits"),
                "Only in a duel or at a table does a seat have its own `credits`. Leave this out.",
            )


def _user_flaws(players: tuple[SeatOptions, ...]) -> Iterator[Flaw]:
    for seat, player in enumerate(players):
        where = ("players", seat, "user_id")
        if player.kind is Kind.BOT and player.user_id:
            yield Flaw(where, "A bot is no user. Leave this out.")
        elif player.kind is not Kind.BOT and not player.user_id:
            yield Flaw(where, "If one human has a `user_id`, all must. Name this seat's user.")
        elif player.user_id and player.user_id in [each.user_id for each in players[:seat]]:
            yield Flaw(where, "This user has an earlier seat. Name each user once.")


def _either(modes: Iterable[str]) -> str:
    return " or ".join(f'"{mode}"' for mode in modes)
