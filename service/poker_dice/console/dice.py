"""The published dice scheme. It shares no code with the service, so that each checks the other."""

import hmac
from itertools import count, islice

SCHEMES = ("hmac-sha256-v1", "hmac-sha256-v2")


def recompute(
    server_seed: bytes,
    *,
    round: int,
    seat: int,
    throw: int,
    client_seed: str,
    sides: int,
    dice_count: int,
) -> list[int]:
    """The throw's value for every die, including any that a reroll keeps."""
    messages = (f"{round}:{seat}:{throw}:{block}:{client_seed}".encode() for block in count())
    stream = (byte for message in messages for byte in hmac.digest(server_seed, message, "sha256"))
    usable = (byte for byte in stream if byte < 256 - 256 % sides)
    return [byte % sides + 1 for byte in islice(usable, dice_count)]
