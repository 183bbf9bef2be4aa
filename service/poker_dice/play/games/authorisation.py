"""Which seats a caller may act for."""

from contextlib import suppress

from poker_dice.errors import (
    NotYourPlayer,
    NotYourTurn,
    SignInUnavailable,
    Unidentified,
)
from poker_dice.game import lobby
from poker_dice.game.actions import Action
from poker_dice.game.legality import require
from poker_dice.game.state import Game, Kind, Seat
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.games import tokens
from poker_dice.play.players.authentication import find_profile, player_of
from poker_dice.play.players.player_links import seat_of_player

_USER_DELETED = "This seat's user has been deleted. Sign in and create a new game."


async def authorise(context: Context, caller: Caller, game: Game) -> int | None:
    """Returns the caller's seat, or None if it plays all the local seats."""
    if game.access is None:
        return None
    seat = await _seat_of(context, caller, game)
    if seat is not None:
        return seat if game.has_remote_seat else None
    if caller.is_owner:
        raise NotYourPlayer(
            "The owner has no seat, and may only quit for one or cancel the game. To play for a "
            "user, send a JWT of that user's."
        )
    if caller.token and not caller.token.startswith(tokens.PLAYER_PREFIX):
        raise NotYourPlayer(_USER_DELETED)
    raise NotYourPlayer(
        "This player has no seat in this game. Join with the player's token first, or send the "
        "seat's own token."
    )


async def playable_seats(context: Context, caller: Caller, game: Game) -> list[int]:
    """Returns no seats for a watcher. An invalid token still raises an error."""
    if game.access is not None:
        seat = None if caller.is_anonymous else await _seat_of(context, caller, game)
        if seat is None:
            return []
        if game.has_remote_seat:
            return [seat]
    return [seat for seat, each in enumerate(game.seats) if each.kind is Kind.LOCAL]


async def authorise_rematch(context: Context, caller: Caller, game: Game) -> int | None:
    """Like `authorise`, but also refuses a deleted user's game that needs no token."""
    if game.access is None and await _has_deleted_user(context, game.seats[0]):
        raise NotYourPlayer(_USER_DELETED)
    return await authorise(context, caller, game)


async def mark_caller_present(
    context: Context, caller: Caller, game: Game, token_seat: int | None
) -> Game:
    """Marks the caller's own seat in a rematch as present, which lists the game for its player."""
    if not any(each.absent for each in game.seats):
        return game
    seat = token_seat
    if game.access is None:
        # Anyone may play this game, so a token that cannot be checked is no error.
        with suppress(Unidentified, SignInUnavailable):
            profile = await player_of(context, caller)
            seat = seat_of_player(game, profile.id) if profile else None
    if seat is not None and game.seats[seat].absent:
        return lobby.show_up(game, seat)
    return game


def acting_seat(game: Game, token_seat: int | None, named_seat: int | None, action: Action) -> int:
    if named_seat is None:
        return (game.turn or 0) if token_seat is None else token_seat
    if token_seat is None or named_seat == token_seat:
        return named_seat
    is_creator = token_seat == 0 and lobby.has_creator(game)
    if action is Action.QUIT and is_creator and lobby.is_guest(game, named_seat):
        return named_seat
    require(game, token_seat, action)
    raise NotYourTurn(
        f"This token is seat {token_seat}'s and cannot act for seat {named_seat}. Leave `seat` out."
    )


async def _seat_of(context: Context, caller: Caller, game: Game) -> int | None:
    """Returns None for the owner, a player or user with no seat here, and a deleted user's seat."""
    if profile := await player_of(context, caller):
        return seat_of_player(game, profile.id)
    if caller.user or caller.is_owner:
        return None
    seat = tokens.seat_of_token(game, caller.token)
    return None if await _has_deleted_user(context, game.seats[seat]) else seat


async def _has_deleted_user(context: Context, seat: Seat) -> bool:
    """Nobody may play for such a seat, so that the owner can ban a user."""
    return seat.user_id is not None and await find_profile(context, seat.player_id or "") is None
