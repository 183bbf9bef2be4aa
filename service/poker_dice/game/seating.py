"""How a game comes to be: created, joined or rematched."""

from typing import NamedTuple

from poker_dice.errors import refuse_any
from poker_dice.game.dice import server_seed_from
from poker_dice.game.events import Created, Joined, Rematched, Step, record
from poker_dice.game.legality import GameFinished, GameFull
from poker_dice.game.options import Options, SeatOptions, option_flaws
from poker_dice.game.rounds import begin_round
from poker_dice.game.state import (
    DEFAULT_CREDITS,
    MAX_TURN_SECONDS,
    Access,
    Game,
    Kind,
    Mode,
    Phase,
    Player,
    Setup,
)

REMOTE_SEAT = 1


class Secrets(NamedTuple):
    """The unguessable parts of a new game."""

    id: str
    server_seed: bytes
    secret: bytes


def create(options: Options, secrets: Secrets, access: Access | None, now: int) -> Step:
    refuse_any(option_flaws(options))
    seed, remote = options.seed, options.has_remote_seat
    credits = None if options.mode is Mode.SOLO else options.credits or DEFAULT_CREDITS
    setup = Setup(
        id=secrets.id,
        ruleset=options.ruleset,
        mode=options.mode,
        rounds=options.rounds,
        starting_credits=credits,
        turn_seconds=(options.turn_seconds or MAX_TURN_SECONDS) if remote else None,
        server_seed=secrets.server_seed if seed is None else server_seed_from(seed),
        seeded=seed is not None,
        secret=secrets.secret,
        created_at=now,
    )
    players = tuple(
        Player(
            name=name or ("Bot" if kind is Kind.BOT else f"Player {seat + 1}"),
            kind=kind,
            seated=kind is not Kind.REMOTE,
            credits=credits or 0,
        )
        for seat, (name, kind) in enumerate(options.players or [SeatOptions()] * options.mode.seats)
    )
    return _open(Game(setup, players, access=access), now)


def join(game: Game, name: str | None, token_digest: str, now: int) -> Step:
    if game.phase is Phase.FINISHED:
        raise GameFinished("This game is finished and cannot be joined. Ask for a new invite.")
    if game.access is None:
        raise GameFull('This game has no seat to join. Create a duel with a "remote" player.')
    if game.all_seated:
        raise GameFull(
            "This invite has been used. If that was you, repeat the join with the same "
            "Idempotency-Key to get your token again. Anyone may still watch the game."
        )
    player = game.players[REMOTE_SEAT]
    player = player._replace(name=name or player.name, seated=True)
    joined = game._replace(
        players=game.players_with(REMOTE_SEAT, player),
        access=game.access._replace(tokens=(*game.access.tokens, token_digest)),
    )
    return record(game, begin_round(joined, 1), [(REMOTE_SEAT, Joined(player.name))], now)


def rematch(game: Game, seat: int | None, secrets: Secrets, now: int) -> tuple[Step, Step]:
    """The finished game pointing to the next one, and the next one."""
    setup = game.setup._replace(**secrets._asdict(), seeded=False, created_at=now)
    players = tuple(
        Player(each.name, each.kind, seated=True, credits=setup.starting_credits or 0)
        for each in game.players
    )
    linked = game._replace(next_game_id=setup.id)
    return (
        record(game, linked, [(seat, Rematched(setup.id))], now),
        _open(Game(setup, players, access=game.access), now),
    )


def _open(game: Game, now: int) -> Step:
    return record(game, begin_round(game, 1) if game.all_seated else game, [(None, Created())], now)
