"""Recognising a request that was sent before.

The digests made here are stored, so how they are made is part of the stored format.
"""

import json

from poker_dice.game.actions import Bet, Move, Raise, Reroll, Roll
from poker_dice.game.events import Step
from poker_dice.game.state import Game
from poker_dice.play.access import digest
from poker_dice.play.repository import GameChange, Retry

KEYS_KEPT_PER_SEAT = 16
SHORTEST_CREATE_KEY = 32


def retry_for(
    game: Game, key: str, token_seat: int | None, named_seat: int | None, move: Move
) -> Retry:
    """Each token has keys of its own, so that two clients that count from 1 do not collide."""
    details: list[object]
    match move:
        case Bet() | Raise():
            details = [move.amount]
        case Roll():
            details = [move.client_seed]
        case Reroll():
            details = [move.indices, move.client_seed]
        case _:
            details = []
    request = json.dumps([move.action, named_seat, *details])
    sitting = 0 if token_seat is None else game.players[token_seat].sitting
    owner = f"{token_seat}.{sitting}" if sitting else token_seat
    return Retry(key=digest(f"{owner}:{key}")[:32], request=digest(request)[:16])


def with_record(step: Step, seat: int, retry: Retry) -> GameChange:
    """The record takes the place of the seat's oldest."""
    player = step.game.players[seat]
    game = step.game.with_player(seat, player._replace(keys_used=player.keys_used + 1))
    slot = seat * KEYS_KEPT_PER_SEAT + player.keys_used % KEYS_KEPT_PER_SEAT
    return GameChange(Step(game, step.events), retry, slot)


def created_game_id(key: str, request: str, player_id: str | None) -> str:
    """The same create makes the same id, so the store itself lets only one of them through."""
    return digest(json.dumps(["create", key, request, player_id]))[:32]
