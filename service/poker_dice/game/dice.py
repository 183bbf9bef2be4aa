"""Dice that anyone can recompute once the server's seed is shown."""

import hashlib
import hmac
from collections.abc import Iterable

from poker_dice.rules.ruleset import Dice, Ruleset

SCHEME = "hmac-sha256-v1"


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def server_seed_from(seed: str) -> bytes:
    return hashlib.sha256(seed.encode()).digest()


def dice_from(source: Iterable[int], sides: int) -> list[int]:
    # The last, incomplete run of bytes would favour the low faces.
    limit = 256 - 256 % sides
    return [byte % sides + 1 for byte in source if byte < limit]


def throw_values(
    ruleset: Ruleset, server_seed: bytes, round: int, seat: int, throw: int, client_seed: str
) -> Dice:
    """A value for every position. A reroll takes only those at its indices."""
    values: list[int] = []
    block = 0
    while len(values) < ruleset.dice_count:
        message = f"{round}:{seat}:{throw}:{block}:{client_seed}".encode()
        values += dice_from(hmac.digest(server_seed, message, "sha256"), ruleset.sides)
        block += 1
    return tuple(values[: ruleset.dice_count])
