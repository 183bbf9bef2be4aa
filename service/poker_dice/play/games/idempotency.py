"""Idempotency keys: recognising a request that was sent before.

These digests are stored, so the way they are computed is part of the stored format.
"""

import hmac
import json

from msgspec.structs import replace

from poker_dice.errors import invalid
from poker_dice.game.actions import Bet, Move, Raise, Reroll, Roll
from poker_dice.game.state import Game
from poker_dice.play.caller import OWNER, Caller
from poker_dice.play.games.tokens import digest
from poker_dice.play.records import GameChange, IdempotencyRecord, StoredGame

KEYS_KEPT_PER_SEAT = 16
MAX_KEY_LENGTH = 255
# Anonymous callers share one space of keys, and whoever guesses a key gets its game's token.
SHORTEST_ANONYMOUS_KEY = 16


def record_of(
    game: Game, key: str, token_seat: int | None, named_seat: int | None, move: Move
) -> IdempotencyRecord:
    """Keys are scoped to the token, so that two clients that count from 1 do not collide."""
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
    sitting = 0 if token_seat is None else game.seats[token_seat].sitting
    sender = f"{token_seat}.{sitting}" if sitting else token_seat
    return _record(f"{sender}:{key}", request)


def record_for_caller(
    caller: Caller, key: str, action: str, named_seat: int | None
) -> IdempotencyRecord:
    """For a request whose sender has no seat afterwards: a lobby's guest, or the owner."""
    request = json.dumps([action, named_seat])
    sender = ["user", caller.user.id] if caller.user else ["token", caller.token]
    scoped_key = json.dumps([OWNER, key] if caller.is_owner else [*sender, key])
    return _record(scoped_key, request)


def _record(scoped_key: str, request: str) -> IdempotencyRecord:
    return IdempotencyRecord(key=digest(scoped_key)[:32], request=digest(request)[:16])


def assign_slot(
    stored: StoredGame, record: IdempotencyRecord, seat: int
) -> tuple[StoredGame, IdempotencyRecord]:
    """Each seat has a ring of slots, so a new record replaces that seat's oldest.

    The owner counts as one more seat, so that its records replace no player's.
    """
    used = list(stored.keys_used or [0] * len(stored.game.seats))
    used += [0] * (seat + 1 - len(used))
    slot = seat * KEYS_KEPT_PER_SEAT + used[seat] % KEYS_KEPT_PER_SEAT
    used[seat] += 1
    return replace(stored, keys_used=tuple(used)), record._replace(slot=slot)


def replaces_a_record(change: GameChange) -> bool:
    """Whether the change's record goes into a slot that is already in use."""
    record = change.idempotency
    if record is None:
        return False
    seat = record.slot // KEYS_KEPT_PER_SEAT
    return change.stored.keys_used[seat] > KEYS_KEPT_PER_SEAT


def check_create_key(key: str, creator: str | None) -> None:
    shortest = 1 if creator else SHORTEST_ANONYMOUS_KEY
    if len(key) < shortest:
        detail = f"Use {shortest} or more characters, such as a random UUID."
        raise invalid("Idempotency-Key", "wrong_length", detail, min=shortest, max=MAX_KEY_LENGTH)


def derive_game_id(store_secret: bytes, key: str, request: str, creator: str | None) -> str:
    """The same request gives the same id, so the store rejects a duplicate as a conflict.

    Without the secret, whoever sees the id could search offline for a weak key, and replay the
    request to get the creator's token.
    """
    message = json.dumps(["create", key, request, creator]).encode()
    return hmac.digest(store_secret, message, "sha256").hex()[:32]
