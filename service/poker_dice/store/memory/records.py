"""A game's idempotency records, kept small."""

import sys

from poker_dice.store.memory.packed import deflate, inflate

_DICT_ENTRY_BYTES = 40

# A record is too short to repeat itself, so it is deflated against this outline of one.
_OUTLINE = (
    b'"result":{"reason":"rounds_played","winner":null,"places":null},"access":{"invite":"'
    b'","tokens":["","kind":"remote","kind":"bot","standing":"folded","player_id":"","showdown":[['
    b'{"request":"","after":1,"state":{"version":1,"phase":"reroll","round":1,"turn":0,'
    b'"rerolls_left":0,"client_seed":"","turn_deadline":null,"players":[{"name":"Player 1",'
    b'"kind":"local","seated":true,"credits":0,"bet":null,"rounds_won":0,"dice":null,"keys_used":1'
    b'}],"last_round":{"round":1,"hands":[[]],"winner":null,"bets":null,"credit_changes":null,'
    b'"credits":null},"result":null,"next_game_id":null,"access":null,"expires_at":1'
)


class Records:
    """A game has few slots, so searching them is cheaper than keeping a second dictionary."""

    __slots__ = ("_by_slot",)

    def __init__(self) -> None:
        self._by_slot: dict[int, bytes] = {}

    def put(self, slot: int, key: str, record: str) -> int:
        """Returns the bytes that this adds."""
        old = self._by_slot.pop(slot, None)
        new = self._by_slot[slot] = _label(key) + deflate(record, _OUTLINE)
        return sys.getsizeof(new) + _DICT_ENTRY_BYTES if old is None else len(new) - len(old)

    def get(self, key: str) -> str | None:
        label = _label(key)
        for packed in reversed(self._by_slot.values()):
            if packed.startswith(label):
                return inflate(packed.removeprefix(label), _OUTLINE)
        return None


def _label(key: str) -> bytes:
    return f"{key}\n".encode()
