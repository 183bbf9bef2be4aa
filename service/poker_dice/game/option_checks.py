"""Validates a new game's options."""

from collections.abc import Iterable, Iterator

from poker_dice.errors import Flaw, Path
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
    for name in ("credits", "wins", "ante", "raise_limit", "hidden", "pool"):
        if name not in mode.options and getattr(options, name) is not None:
            others = _either(key for key, each in MODES.items() if name in each.options)
            fault = f"A {options.mode} game has no `{name}`."
            yield _conflict((name,), "/mode", f'{fault} Leave this out, or set "mode" to {others}.')
    if options.raise_limit and not options.ruleset.rerolls:
        fault = "These rules have no rerolls, so the roll decides and there is nothing to bet on."
        remedy = "Set this to 0, or use rules with a reroll."
        yield Flaw(("raise_limit",), "rerolls_required", f"{fault} {remedy}")
    if options.token_required is False and options.always_needs_token:
        what = "hidden dice" if options.hidden else 'a "remote" player or a named user'
        detail = f"A game with {what} always needs tokens. Leave this out."
        yield _conflict(("token_required",), "/hidden" if options.hidden else "/players", detail)
    if options.hidden and sum(each.kind is Kind.LOCAL for each in options.seats) > 1:
        fault = "People at one screen see each other's dice."
        remedy = 'List `players`, and make all but the first "remote" or "bot".'
        yield _conflict(("hidden",), "/players", f"{fault} {remedy}")
    if options.grace_moves and not (options.turn_seconds or options.has_remote_seat):
        detail = "A game with no clock has no deadline to miss. Set `turn_seconds` too."
        yield _conflict(("grace_moves",), "/turn_seconds", detail)
    if options.pool:
        yield from _pool_flaws(options)
    for index, throw in enumerate(options.script):
        yield from hand_flaws(options.ruleset, throw, ("script", index))


def foreknowledge_flaws(options: Options) -> Iterator[Flaw]:
    """Rejects options that would let a game's creator know a remote player's dice."""
    remedy = "Leave this out, or start a server for tests with POKER_DICE_TEST_GAMES=true."
    for name in ("seed", "script"):
        # A game with a pool cannot have them on any server, which `option_flaws` says.
        if getattr(options, name) and options.has_remote_seat and not options.pool:
            fault = f"Whoever knows the {name} knows the dice, so a game with a remote player"
            yield _conflict((name,), "/players", f"{fault} cannot have one. {remedy}")


def _seat_flaws(options: Options, players: tuple[SeatOptions, ...]) -> Iterator[Flaw]:
    seats = MODES[options.mode].seats
    count = len(players)
    if count not in seats:
        allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else f"{seats[0]}"
        others = _either(key for key, each in MODES.items() if count in each.seats)
        fault = f"A {options.mode} game seats {allowed}, not {count}."
        remedy = f'List {allowed} ({{}} takes the defaults), or set "mode" to {others}.'
        yield Flaw(("players",), "wrong_count", f"{fault} {remedy}", min=seats[0], max=seats[-1])
    if players[0].kind is not Kind.LOCAL and not players[0].user_id:
        remedy = f"Put the {players[0].kind} player in a later seat of a duel or a table."
        detail = f'Seat 0 is always "local". {remedy}'
        yield Flaw(("players", 0, "kind"), "not_allowed", detail, allowed=["local"])
    for seat, player in enumerate(players):
        if seat and player.kind is Kind.LOCAL and options.has_remote_seat:
            fault = "In a game with a remote seat only seat 0 is local."
            detail = f'{fault} Make this "remote" or "bot".'
            yield Flaw(("players", seat, "kind"), "not_allowed", detail, allowed=["remote", "bot"])
        if player.level is not None and player.kind is not Kind.BOT:
            detail = 'Only a bot has a level. Set "kind": "bot", or leave this out.'
            yield _conflict(("players", seat, "level"), f"/players/{seat}/kind", detail)
        if player.credits is not None and max(seats) == 1:
            detail = "Only in a duel or at a table does a seat have its own `credits`."
            yield _conflict(("players", seat, "credits"), "/mode", f"{detail} Leave this out.")


def _user_flaws(players: tuple[SeatOptions, ...]) -> Iterator[Flaw]:
    for seat, player in enumerate(players):
        where = ("players", seat, "user_id")
        if player.kind is Kind.BOT and player.user_id:
            yield _conflict(where, f"/players/{seat}/kind", "A bot is no user. Leave this out.")
        elif player.kind is not Kind.BOT and not player.user_id:
            detail = "If one human has a `user_id`, all must. Name this seat's user."
            yield Flaw(where, "required", detail)
        elif player.user_id and player.user_id in [each.user_id for each in players[:seat]]:
            detail = "This user has an earlier seat. Name each user once."
            yield Flaw(where, "repeated", detail, value=player.user_id)


def _pool_flaws(options: Options) -> Iterator[Flaw]:
    if sum(bool(each.user_id) for each in options.seats) < 2:
        detail = "A pool rates users against each other. Give two or more `players` a `user_id`."
        yield _conflict(("pool",), "/players", detail)
    for name in ("seed", "script"):
        if getattr(options, name):
            fault = f"Whoever knows the {name} knows the dice, so a rated game cannot have one."
            yield _conflict((name,), "/pool", f"{fault} Leave out this or `pool`.")


def _conflict(where: Path, other: str, detail: str) -> Flaw:
    return Flaw(where, "conflict", detail, other=other)


def _either(modes: Iterable[str]) -> str:
    return " or ".join(f'"{mode}"' for mode in modes)
