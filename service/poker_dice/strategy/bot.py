"""The bots' choices. A bot is told only what a player could see.

All its chance comes from `luck`, 32 random bytes, so the same luck gives the same choice.
"""

from math import ceil
from typing import NamedTuple

from poker_dice.game.state import Level
from poker_dice.rules.ruleset import Category
from poker_dice.rules.scoring import score, scoring_indices
from poker_dice.strategy.advisor import Advice
from poker_dice.strategy.question import Question

Indices = tuple[int, ...]

# The most that `normal` will give up for a simpler move, as a share of its best chance.
_COMPLACENCY = 0.3
_EASY_STANDS, _EASY_SLIPS = 0.35, 0.4
# How far a bot may misjudge its chance when it wagers, as a share of that chance.
_MISJUDGEMENT = {Level.EASY: 0.8, Level.NORMAL: 0.3, Level.BEST: 0.0}
# How far above an even share a bot's chance must be for a raise, on the way to certainty.
_EDGE = 0.05


class Stakes(NamedTuple):
    pot: int
    to_call: int
    max_raise: int


def choose_bet(lead_bet: int | None, least: int, most: int) -> int:
    # A higher bet wins no more, so matching the lead is only good manners.
    return least if lead_bet is None else min(lead_bet, most)


def careless_reroll(question: Question, luck: bytes) -> Indices:
    """`easy` looks at its own dice only, and not closely."""
    spare = set(_spare(question))
    if score(question.ruleset, question.dice).category is Category.STRAIGHT:
        spare = set(range(len(question.dice)))
    mood = _uniform(luck)
    if not spare or mood < _EASY_STANDS:
        return ()
    if mood < _EASY_STANDS + _EASY_SLIPS:
        spare ^= {luck[-1] % len(question.dice)}
    return tuple(sorted(spare))


def considered_reroll(level: Level, advice: Advice, luck: bytes) -> Indices:
    """`best` takes the advice. `normal` makes an obvious move, unless that is clearly worse."""
    if level is Level.NORMAL:
        values = dict(zip(advice.indices, advice.numerators, strict=True))
        best = advice.numerators[0]
        enough = best - abs(best) * _COMPLACENCY * _uniform(luck)
        for obvious in ((), _spare(advice.question)):
            if values[obvious] >= enough:
                return obvious
    return advice.indices[0]


def choose_wager(
    level: Level, chance: float, rivals: int, stakes: Stakes, luck: bytes
) -> int | None:
    """None folds, 0 calls, and more raises by that much."""
    pot, to_call, max_raise = stakes
    chance *= 1 + _MISJUDGEMENT[level] * (2 * _uniform(luck) - 1)
    # Each credit that all the others match comes back `rivals + 1` times to the winner.
    even = 1 / (rivals + 1)
    edge = (chance - even) / (1 - even)
    if edge > _EDGE and max_raise:
        # The dice are on show, so there is nothing to hide by raising less.
        return max_raise if level is Level.BEST else min(max_raise, ceil(max_raise * edge))
    return 0 if chance * (pot + to_call) >= to_call or edge >= 0 else None


def _spare(question: Question) -> Indices:
    """The dice that are neither wild nor part of the hand's category."""
    ruleset, dice = question.ruleset, question.dice
    scoring = scoring_indices(ruleset, score(ruleset, dice), dice)
    return tuple(n for n, die in enumerate(dice) if n not in scoring and die != ruleset.wild)


def _uniform(luck: bytes) -> float:
    """From 0 up to 1."""
    return int.from_bytes(luck[:4]) / 2**32
