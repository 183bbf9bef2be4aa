"""Playing many rounds quickly, through the use cases, and the luck that a review finds in them."""

import random
import statistics

from poker_dice.app import create_app
from poker_dice.game.actions import Bet, Reroll, Roll
from poker_dice.game.options import Options
from poker_dice.game.state import Mode, Phase
from poker_dice.play.caller import Caller
from poker_dice.play.games.create import create
from poker_dice.play.games.move import Preconditions, play_move
from poker_dice.play.solver.review import review_game
from poker_dice.settings import Settings


async def mean_luck(ruleset, mode, rounds):
    """For each seat that rerolls at random, its mean luck and that mean's standard error."""
    context, caller = create_app(Settings()).state.poker_dice.context, Caller("")
    credits = None if mode is Mode.SOLO else 10**6
    options = Options(ruleset, mode, rounds=rounds, credits=credits, seed="luck")
    game, chance = (await create(context, caller, options, None, "")).stored.game, random.Random(1)
    while not game.result:
        indices = tuple(n for n in range(ruleset.dice_count) if chance.random() < 0.4)
        move = {Phase.BET: Bet(1), Phase.ROLL: Roll(), Phase.REROLL: Reroll(indices)}[game.phase]
        moved = await play_move(context, caller, game.setup.id, move, None, Preconditions())
        game = moved.stored.game

    lucks, first_round = [[] for _ in game.seats], 1
    while first_round:
        review = await review_game(context, caller, game.setup.id, first_round, lambda each: each)
        for each in review.turns:
            lucks[each.turn.seat].append(float(each.luck))
        first_round = review.next_round
    assert {len(each) for each in lucks} == {rounds}
    return [(statistics.fmean(each), statistics.stdev(each) / rounds**0.5) for each in lucks]
