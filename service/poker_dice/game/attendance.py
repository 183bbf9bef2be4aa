"""Who has turned up: a human's own moves, and those that are made for one who missed a deadline."""

from msgspec.structs import replace

from poker_dice.game.actions import Bet, Call, Fold, Move, Reroll, Roll
from poker_dice.game.events import Missed
from poker_dice.game.modes import MODES
from poker_dice.game.state import MIN_BET, Game, Phase


def await_first_moves(game: Game) -> Game:
    """Called as play begins."""
    if not (game.setup.by_owner or game.setup.grace_moves):
        return game
    seats = [replace(each, yet_to_move=each.is_human) for each in game.seats]
    return replace(game, seats=tuple(seats))


def count_own_move(game: Game, seat: int) -> Game:
    own = game.seats[seat]
    if own.yet_to_move or own.misses:
        game = game.with_seat(seat, replace(own, yet_to_move=False, misses=0))
    return _fix_who_is_rated(game) if game.awaits_first_move else game


def has_grace(game: Game, seat: int) -> bool:
    return game.seats[seat].misses < game.setup.grace_moves


def count_miss(game: Game, seat: int) -> tuple[Game, Missed]:
    own = game.seats[seat]
    own = replace(own, misses=own.misses + 1)
    return game.with_seat(seat, own), Missed(game.setup.grace_moves - own.misses)


def passive_move(game: Game) -> Move:
    """The move that risks least for the seat on turn."""
    if betting := MODES[game.setup.mode].betting(game):
        return Fold() if betting.to_call else Call()
    if game.phase is Phase.BET:
        return Bet(MIN_BET)
    return Roll() if game.phase is Phase.ROLL else Reroll(())


def _fix_who_is_rated(game: Game) -> Game:
    """From a human's first move on, leaving is a rated loss. Until then it costs nothing."""
    seats = [each if each.is_in_game else replace(each, unrated=True) for each in game.seats]
    rated = sum(each.is_human and each.is_in_game for each in seats) >= 2
    return replace(game, seats=tuple(seats), rated=rated, awaits_first_move=False)
