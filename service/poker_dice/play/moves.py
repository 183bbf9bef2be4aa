"""Making a move for whoever sent it."""

from collections.abc import Container
from typing import NamedTuple

from poker_dice.errors import IdempotencyKeyReused, NotYourPlayer, NotYourTurn, VersionMismatch
from poker_dice.game import ending, lobby
from poker_dice.game.actions import Action, Move
from poker_dice.game.events import Step
from poker_dice.game.legality import require
from poker_dice.game.moves import make_move
from poker_dice.game.state import Game
from poker_dice.play import access, idempotency
from poker_dice.play.access import Caller
from poker_dice.play.games import Games
from poker_dice.play.players import player_of
from poker_dice.play.repository import Commit, GameChange, Retry, VersionConflict


class Preconditions(NamedTuple):
    """When a move applies: at one of these versions, and once for this key."""

    versions: Container[int] | None = None
    key: str | None = None


class Moved(NamedTuple):
    step: Step
    replayed: bool


async def move(
    games: Games,
    game_id: str,
    move: Move,
    named_seat: int | None,
    caller: Caller,
    preconditions: Preconditions,
) -> Moved:
    versions, key = preconditions
    commit = Commit(client=caller.address, essential=move.action is Action.QUIT)
    while True:
        game = await games.current(game_id, caller.address)
        token_seat = await authorise(games, game, caller.token)
        try:
            await games.ready(game, caller.address, holds_off=token_seat == game.turn)
            retry = idempotency.retry_for(game, key, token_seat, named_seat, move) if key else None
            if retry and (first := await _replay(games, game, retry)):
                return Moved(first, replayed=True)
            _check_version(game, versions)
            seat = acting_seat(game, token_seat, named_seat, move.action)
            step = make_move(game, seat, move, games.clock.now())
            owner = seat if token_seat is None else token_seat
            change = idempotency.with_record(step, owner, retry) if retry else GameChange(step)
            return Moved(await games.save(game, change, commit), replayed=False)
        except VersionConflict:
            continue


async def authorise(games: Games, game: Game, token: str | None) -> int | None:
    """The token's seat, or None in a game that anyone with its id may play."""
    if game.access is None:
        return None
    if (profile := await player_of(games, token)) is None:
        return access.seat_of_token(game, token)
    if (seat := access.seat_of_player(game, profile.id)) is None:
        raise NotYourPlayer(
            "This player has no seat in this game. Join with the player's token first, or send "
            "the seat's own token."
        )
    return seat


def acting_seat(game: Game, token_seat: int | None, named_seat: int | None, action: Action) -> int:
    if token_seat is None:
        return (game.turn or 0) if named_seat is None else named_seat
    if named_seat is None or named_seat == token_seat:
        return token_seat
    is_creator = token_seat == 0 and lobby.has_creator(game)
    if action is Action.QUIT and is_creator and lobby.is_guest(game, named_seat):
        return named_seat
    require(game, token_seat, action)
    raise NotYourTurn(
        f"This token is seat {token_seat}'s and cannot act for seat {named_seat}. Leave `seat` out."
    )


def _check_version(game: Game, versions: Container[int] | None) -> None:
    if versions is not None and game.version not in versions:
        raise VersionMismatch(
            f"The game is at version {game.version}, not the one that this move was for. "
            "Get it again and decide from what it shows."
        )


async def _replay(games: Games, game: Game, retry: Retry) -> Step | None:
    if (replay := await games.repository.load_replay(game, retry.key)) is None:
        return None
    if replay.request != retry.request:
        raise IdempotencyKeyReused
    then, events = replay.step
    return Step(ending.completed(then, events) if ending.lacks_places(then) else then, events)
