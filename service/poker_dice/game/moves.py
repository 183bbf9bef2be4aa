"""The moves. Each takes a game and gives the next one, with its events."""

from msgspec.structs import replace

from poker_dice.game import attendance, lobby, throws
from poker_dice.game.actions import Move, Quit, Reroll, Roll, Start
from poker_dice.game.events import Outcome, Step, record
from poker_dice.game.legality import require_move
from poker_dice.game.modes import MODES
from poker_dice.game.state import Game, Reason


def make_move(game: Game, seat: int, move: Move, now: int) -> Step:
    require_move(game, seat, move)
    if seat == game.turn and not isinstance(move, Quit):
        game = attendance.count_own_move(game, seat)
    step = record(game, *_apply(game, seat, move), now)
    after = step.game
    if seat != game.turn and (after.round, after.turn) == (game.round, game.turn):
        # A move out of turn gives the seat on turn no more time.
        return Step(replace(after, turn_deadline=game.turn_deadline), step.events)
    return step


def bot_on_turn(game: Game) -> int | None:
    """The bot's seat, if the game is waiting for one."""
    return None if game.turn is None or game.seats[game.turn].is_human else game.turn


def make_bot_move(game: Game, seat: int, move: Move, now: int) -> Step:
    return record(game, *_apply(game, seat, move), now)


def pass_deadline(game: Game, now: int) -> Step:
    """The events are dated at the deadline, but the next turn's clock starts at `now`."""
    outcome = lobby.end_wait(game) if game.turn is None else _time_out(game, game.turn)
    after, events = record(game, *outcome, now)
    return Step(after, tuple(replace(event, at=game.deadline or now) for event in events))


def extend_deadline(game: Game, extra: int) -> Game:
    """Extends the game's deadline. The version stays, so a client's `If-Match` still holds."""
    seats = tuple(
        replace(each, waits_until=each.waits_until and each.waits_until + extra)
        for each in game.seats
    )
    deadline = game.turn_deadline and game.turn_deadline + extra
    return replace(game, seats=seats, turn_deadline=deadline)


def _time_out(game: Game, seat: int) -> Outcome:
    if not attendance.has_grace(game, seat):
        return MODES[game.setup.mode].leave(game, seat, Reason.TIMEOUT)
    game, missed = attendance.count_miss(game, seat)
    game, facts = _apply(game, seat, attendance.passive_move(game))
    return game, [(seat, missed), *facts]


def _apply(game: Game, seat: int, move: Move) -> Outcome:
    match move:
        case Roll():
            return throws.roll(game, seat, move)
        case Reroll():
            return throws.reroll(game, seat, move)
        case Start():
            return lobby.start(game, seat)
        case Quit() if lobby.is_guest(game, seat):
            return lobby.get_up(game, seat)
        case Quit():
            return MODES[game.setup.mode].leave(game, seat, Reason.QUIT)
        case _:
            return MODES[game.setup.mode].wager(game, seat, move)
