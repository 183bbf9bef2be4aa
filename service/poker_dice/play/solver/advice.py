"""Advice for the seat on turn in a game."""

from poker_dice.game.actions import Action
from poker_dice.game.legality import require, require_phase
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.games.authorisation import authorise
from poker_dice.play.games.read import read_and_advance
from poker_dice.play.solver.positions import question_for, require_rerolls
from poker_dice.strategy.advisor import Advice


async def advise_in(context: Context, caller: Caller, game_id: str) -> Advice:
    game = (await read_and_advance(context, caller, game_id)).game
    require_rerolls(game.setup, "advise on")
    if game.setup.hidden:
        require(game, await authorise(context, caller, game) or 0, Action.REROLL)
    require_phase(game, Action.REROLL)
    return await context.solver.advise(question_for(game), caller)
