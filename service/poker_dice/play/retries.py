"""Recognising a request that was sent before.

The digests made here are stored, so how they are made is part of the stored format.
"""

import json

from poker_dice.errors import Refusal
from poker_dice.game.moves import Bet, Move, Quit, Reroll, Roll
from poker_dice.play.access import digest
from poker_dice.play.repository import Retry


class IdempotencyKeyReused(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This Idempotency-Key was used for another request in this game. Make a new key for "
            "each move, and repeat a key only with the same route and body."
        )


def retry_for(key: str, token_seat: int | None, named_seat: int | None, move: Move) -> Retry:
    """Each token has keys of its own, so that two clients that count from 1 do not collide."""
    details: list[object]
    match move:
        case Bet():
            details = [move.amount]
        case Roll():
            details = [move.client_seed]
        case Reroll():
            details = [move.indices, move.client_seed]
        case Quit():
            details = []
    request = json.dumps([move.action, named_seat, *details])
    return Retry(key=digest(f"{token_seat}:{key}")[:32], request=digest(request)[:16])
