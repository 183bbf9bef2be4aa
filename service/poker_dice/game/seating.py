"""Creating a game, joining one, and setting up its rematch."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from poker_dice.errors import GameFull, refuse_any
from poker_dice.game import legality, lobby
from poker_dice.game.dice import server_seed_from
from poker_dice.game.events import Created, Rematched, Step, record
from poker_dice.game.lobby import Occupant
from poker_dice.game.modes import MODES
from poker_dice.game.option_checks import option_flaws
from poker_dice.game.options import Options, SeatOptions
from poker_dice.game.state import MAX_TURN_SECONDS, Access, Game, Kind, Phase, Seat, Setup, Status


class Secrets(NamedTuple):
    """The unguessable parts of a new game."""

    id: str
    server_seed: bytes
    secret: bytes


def create(
    options: Options,
    secrets: Secrets,
    access: Access | None,
    now: int,
    players: Mapping[int, Occupant] | None = None,
    *,
    by_owner: bool = False,
) -> Step:
    """`players` are seated at once. They are the creator, or the users whom the owner named."""
    refuse_any(option_flaws(options))
    setup = replace(new_setup(options, secrets, now), by_owner=by_owner)
    players = players or {}
    several_bots = sum(each.kind is Kind.BOT for each in options.seats) > 1

    def new_seat(seat: int, wanted: SeatOptions) -> Seat:
        player = players.get(seat, Occupant())
        is_bot = wanted.kind is Kind.BOT
        default = lobby.bot_name(seat, several_bots) if is_bot else lobby.default_name(seat)
        return Seat(
            name=wanted.name or player.name or default,
            kind=wanted.kind,
            seated=wanted.kind is not Kind.REMOTE or seat in players,
            credits=setup.purse_of(seat),
            level=wanted.level,
            player_id=player.player_id,
            user_id=player.user_id,
        )

    seats = tuple(new_seat(seat, wanted) for seat, wanted in enumerate(options.seats))
    return open_game(Game(setup, seats, access=access), now)


def new_setup(options: Options, secrets: Secrets, now: int) -> Setup:
    defaults = MODES[options.mode].options
    seed = options.seed
    credits = options.credits or defaults.get("credits")
    purses = tuple(each.credits or credits or 0 for each in options.seats)
    if len(set(purses)) == 1:
        # Equal purses are simply the game's credits, which a solo game does not have.
        credits = purses[0] or None
        purses = ()
    default_turn_seconds = MAX_TURN_SECONDS if options.has_remote_seat else None
    return Setup(
        id=secrets.id,
        ruleset=options.ruleset,
        mode=options.mode,
        rounds=options.rounds,
        starting_credits=credits,
        turn_seconds=options.turn_seconds or default_turn_seconds,
        server_seed=secrets.server_seed if seed is None else server_seed_from(seed),
        seeded=seed is not None,
        secret=secrets.secret,
        created_at=now,
        wins=options.wins,
        ante=options.ante or defaults.get("ante"),
        raise_limit=options.raise_limit or defaults.get("raise_limit"),
        metadata=options.metadata,
        script=options.script,
        hidden=bool(options.hidden),
        purses=purses,
        grace_moves=options.grace_moves,
        pool=options.pool,
    )


def open_game(game: Game, now: int) -> Step:
    after, started = lobby.start_if_full(game)
    return record(game, after, [(None, Created()), *started], now)


def join(
    game: Game, occupant: Occupant, now: int, choose: Callable[[list[int]], int] = min
) -> tuple[Step, int]:
    """Returns the step and the seat that was taken, which `choose` picks from those free."""
    if game.phase is Phase.FINISHED:
        raise legality.finished_error(game, "It cannot be joined, so ask for a new invite.")
    if not game.has_remote_seat:
        raise GameFull('This game has no seat to join. Create one with a "remote" player.')
    free = lobby.free_seats(game)
    if not free:
        raise GameFull(
            "Play has started, and no seat is free. If you joined before, repeat that with the "
            "same Idempotency-Key to get your token again. Anyone may still watch the game."
        )
    seat = choose(free)
    return record(game, *lobby.sit(game, seat, occupant), now), seat


def rematch(
    game: Game, asker: int | None, secrets: Secrets, now: int, deleted: Collection[str] = ()
) -> tuple[Step, Step]:
    """Returns two steps: one links the finished game to its rematch, and one creates that.

    The rematch has neither the ids nor the names of the `deleted` players. Those who were users
    lose their seats' tokens too, so that the owner can shut a user out.
    """
    setup = replace(
        game.setup,
        **secrets._asdict(),
        turn_seconds=game.turn_seconds,
        created_at=now,
        previous_game_id=game.setup.id,
        seeded=False,
        script=(),
        pool=None,
        bots_fill_in=False,
        by_owner=False,
    )
    access = game.access
    is_online = game.has_remote_seat
    has_lobby = is_online and MODES[setup.mode].has_lobby
    # A local game's token plays all its seats, so whoever asked with it is the game's player.
    by_own_token = access is not None and not is_online
    if access is not None and has_lobby:
        access = replace(access, invite="")
    seats = []
    for seat, each in enumerate(game.seats):
        is_deleted = each.player_id in deleted
        seats.append(
            Seat(
                name=lobby.default_name(seat) if is_deleted else each.name,
                kind=each.kind,
                seated=not (has_lobby and each.is_human),
                credits=setup.purse_of(seat),
                level=each.level,
                player_id=None if is_deleted else each.player_id,
                user_id=None if is_deleted else each.user_id,
                absent=not has_lobby and not by_own_token and each.player_id is not None,
            )
        )
    new = Game(setup, tuple(seats), access=access)
    for seat, each in enumerate(game.seats):
        if each.user_id and each.player_id in deleted:
            new = lobby.set_token(new, seat, "")
    following = open_game(_empty_unclaimable_seats(new), now)
    linked = replace(game, next_game_id=setup.id)
    return record(game, linked, [(asker, Rematched(setup.id))], now), following


def sit_again(game: Game, seat: int, now: int) -> Step | None:
    """Seats a player of the previous table in its rematch, unless they have sat down already."""
    if game.phase is not Phase.WAITING or game.seats[seat].seated:
        return None
    return record(game, *lobby.sit(game, seat, Occupant()), now)


def _empty_unclaimable_seats(game: Game) -> Game:
    """Empties the seats that nobody can take, unless the table would then start with one seat."""
    seats = [
        each if not each.is_human or lobby.is_member(game, seat) else lobby.mark_empty(each)
        for seat, each in enumerate(game.seats)
    ]
    can_start = sum(each.status is not Status.EMPTY for each in seats) > 1
    return replace(game, seats=tuple(seats)) if can_start else game
