"""Simple players against a bot at a hidden table of two, through the game's own rules."""

import asyncio
import random
from collections import Counter
from functools import cache
from typing import NamedTuple

from poker_dice.game.actions import Call, Fold, Raise, Reroll, Roll
from poker_dice.game.events import Raised, Rolled
from poker_dice.game.legality import betting
from poker_dice.game.moves import make_move
from poker_dice.game.options import SeatOptions
from poker_dice.game.state import MAX_CREDITS, MAX_ROUNDS, Kind, Level, Mode, Phase
from poker_dice.play.caller import Caller
from poker_dice.play.solver.bots import with_bot_moves
from poker_dice.play.solver.positions import question_for
from poker_dice.play.solver.solver import Solver
from poker_dice.strategy.advisor import Advisor
from poker_dice.strategy.question import Question
from tests.support.clock import START, FakeClock
from tests.support.games import created

advisor = cache(Advisor)


class Player(NamedTuple):
    """Goes by its chance in the advice, rerolls as advised, and raises by the most allowed."""

    raises_above: float
    folds_below: float = 0
    bluff_rate: float = 0

    def move(self, game, chance):
        if game.phase is Phase.ROLL:
            return Roll()
        advice = advisor(game.setup.ruleset).advise(question_for(game))
        if game.phase is Phase.REROLL:
            return Reroll(advice.indices[0])
        (to_call, most), value = betting(game), advice.numerators[0] / advice.denominator
        bluffs = not to_call and chance.random() < self.bluff_rate
        if most and (value > self.raises_above or bluffs):
            return Raise(most)
        return Fold() if to_call and value < self.folds_below else Call()


ALWAYS_CALLS, ALWAYS_RAISES = Player(raises_above=1), Player(raises_above=0)


def against(ruleset, player, rounds, level=Level.BEST):
    """Counts the bot's `gain`, `raises` and `bluffs`, which are raises with a below-median roll."""
    return asyncio.run(_play(ruleset, player, rounds, level))


async def _play(ruleset, player, rounds, level):
    solver, clock, chance, counts = Solver(), FakeClock(), random.Random(1), Counter()
    table = {
        "players": (SeatOptions(), SeatOptions(kind=Kind.BOT, level=level)),
        **{"credits": MAX_CREDITS, "ante": 1, "raise_limit": 5, "hidden": True},
    }
    for first in range(0, rounds, MAX_ROUNDS):
        length = min(rounds - first, MAX_ROUNDS)
        game = created(ruleset, Mode.TABLE, rounds=length, seed=f"bluff {first}", **table).game
        while not game.result:
            step = make_move(game, 0, player.move(game, chance), START)
            game, events = await with_bot_moves(solver, clock, Caller(""), step)
            for fact in (each.fact for each in events if each.seat == 1):
                if isinstance(fact, Rolled):
                    roll = Question(ruleset, fact.dice, ruleset.rerolls)
                elif isinstance(fact, Raised):
                    counts.update(raises=1, bluffs=advisor(ruleset).standing(roll)[0] >= 0.5)
        counts["gain"] += game.seats[1].credits - MAX_CREDITS
    return counts
