"""Scores as JSON, kept once written. A batch is then little more than a join."""

from collections.abc import Sequence
from functools import cache

import orjson

from poker_dice.api.views.hands import show_score
from poker_dice.rules.ruleset import Ruleset

# Room for every roll of five ten-sided dice, which takes about 35 MB.
_MOST_KEPT = 100_000


class _Written(dict[bytes, bytes]):
    """By a hand's dice, a byte each."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def __missing__(self, dice: bytes) -> bytes:
        # Copied, as orjson leaves its whole buffer attached to what it returns.
        written = bytes(memoryview(orjson.dumps(show_score(self._ruleset, list(dice)))))
        if len(self) < _MOST_KEPT:
            self[dice] = written
        return written


_written = cache(_Written)


def write_scores(ruleset: Ruleset, hands: Sequence[Sequence[int]]) -> bytes:
    """The scores, with commas between. Raises KeyError for a hand that is not the ruleset's."""
    return b",".join(map(_written(ruleset).__getitem__, map(bytes, hands)))
