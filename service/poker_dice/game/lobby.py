"""A game in phase `waiting`: sitting down, getting up and starting."""

from typing import NamedTuple

from msgspec.structs import replace

from poker_dice.game import attendance, ending
from poker_dice.game.events import Joined, Left, Outcome
from poker_dice.game.modes import MODES
from poker_dice.game.state import Access, Game, Kind, Level, Phase, Reason, Seat, Status


class Occupant(NamedTuple):
    """Whoever is about to take a seat."""

    name: str | None = None
    token_digest: str = ""
    player_id: str | None = None
    user_id: str | None = None
    waits_until: int | None = None


def free_seats(game: Game) -> list[int]:
    return [seat for seat, each in enumerate(game.seats) if each.status is Status.WAITING]


def is_member(game: Game, seat: int) -> bool:
    """Whether anyone is authorised to act for this seat, even if nobody is sitting in it."""
    if game.access is None or not game.has_remote_seat or game.seats[seat].player_id:
        return True
    return any(game.access.tokens[seat : seat + 1])


def has_creator(game: Game) -> bool:
    """Whether seat 0 created the game, and so may start it, remove guests or end it."""
    return not game.setup.is_rematch and game.setup.pool is None


def is_starter(game: Game, seat: int) -> bool:
    return seat == 0 or not has_creator(game)


def can_start(game: Game) -> bool:
    if not MODES[game.setup.mode].has_lobby or game.setup.pool is not None:
        return False
    return sum(each.seated for each in game.seats) >= 2


def is_guest(game: Game, seat: int) -> bool:
    """Whether a quit by this seat would only free the seat, and not end the game."""
    if game.phase is not Phase.WAITING or not MODES[game.setup.mode].has_lobby:
        return False
    return seat in _humans(game) and not (seat == 0 and has_creator(game))


def sit(game: Game, seat: int, occupant: Occupant) -> Outcome:
    """In a rematch the Occupant is empty, so the seat keeps its name, token and player."""
    own = game.seats[seat]
    own = replace(
        own,
        name=occupant.name or own.name,
        seated=True,
        player_id=occupant.player_id or own.player_id,
        user_id=occupant.user_id or own.user_id,
        waits_until=occupant.waits_until,
        sitting=game.seats_freed,
    )
    game = game.with_seat(seat, own)
    if occupant.token_digest:
        game = set_token(game, seat, occupant.token_digest)
    game, started = start_if_full(game)
    return game, [(seat, Joined(own.name)), *started]


def show_up(game: Game, seat: int) -> Game:
    return game.with_seat(seat, replace(game.seats[seat], absent=False))


def get_up(game: Game, seat: int) -> Outcome:
    own = game.seats[seat]
    if game.setup.is_rematch:
        game = game.with_seat(seat, replace(own, seated=False))
    else:
        vacant = Seat(default_name(seat), own.kind, seated=False, credits=own.credits)
        game = set_token(game.with_seat(seat, vacant), seat, "")
        game = replace(game, seats_freed=game.seats_freed + 1)
    left = (seat, Left(Reason.QUIT))
    if _humans(game):
        return game, [left]
    reason = Reason.QUIT if game.setup.pool is None else Reason.UNMATCHED
    game, finished = ending.finish(game, reason, leaver=seat)
    return game, [left, *finished]


def start(game: Game, asker: int | None) -> Outcome:
    """Seats that nobody has taken stay empty."""
    seats = [
        replace(each, waits_until=None) if each.seated else mark_empty(each) for each in game.seats
    ]
    game = attendance.await_first_moves(replace(game, seats=tuple(seats)))
    if game.setup.pool is not None:
        rated = len(_humans(game)) >= 2
        game = replace(game, rated=rated, awaits_first_move=rated, against_bots=not rated)
    return MODES[game.setup.mode].start(game, asker)


def start_if_full(game: Game) -> Outcome:
    if game.all_seated:
        return start(game, None)
    return game, []


def end_wait(game: Game) -> Outcome:
    """Starts or cancels a match whose waiting time ran out with seats still free."""
    if game.setup.bots_fill_in:
        game = _fill_with_bots(game)
    elif len(_humans(game)) < 2:
        return ending.finish(game, Reason.UNMATCHED)
    return start(game, None)


def _fill_with_bots(game: Game) -> Game:
    free = [seat for seat, each in enumerate(game.seats) if not each.seated]
    seats = list(game.seats)
    for seat in free:
        name = bot_name(seat, one_of_several=len(free) > 1)
        credits = seats[seat].credits
        seats[seat] = Seat(name, Kind.BOT, seated=True, credits=credits, level=Level.NORMAL)
    return replace(game, seats=tuple(seats))


def mark_empty(seat: Seat) -> Seat:
    return replace(seat, seated=False, standing=Status.EMPTY, credits=0)


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def bot_name(seat: int, one_of_several: bool) -> str:
    return f"Bot {seat + 1}" if one_of_several else "Bot"


def _humans(game: Game) -> list[int]:
    return [seat for seat, each in enumerate(game.seats) if each.seated and each.is_human]


def set_token(game: Game, seat: int, digest: str) -> Game:
    access = game.access or Access("", ())
    padded = [*access.tokens, *[""] * (len(game.seats) - len(access.tokens))]
    padded[seat] = digest
    return replace(game, access=Access(access.invite, tuple(padded)))
