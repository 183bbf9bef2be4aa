"""Advice for requests, games and the bot, without holding up the event loop."""

import asyncio
from collections import OrderedDict

from poker_dice.errors import refuse_any
from poker_dice.game.events import Step
from poker_dice.game.legality import Action, max_bet, require_phase
from poker_dice.game.moves import Bet, Move, Reroll, Roll, bot_on_turn, make_bot_move
from poker_dice.game.state import MIN_BET, Game, Mode, Phase
from poker_dice.rules.ruleset import Ruleset
from poker_dice.strategy import bot
from poker_dice.strategy.advisor import Advice, Advisor
from poker_dice.strategy.question import Goal, Question, question_flaws

# More than the published rulesets, since a stored game keeps the rules that it began with.
_ADVISORS_KEPT = 8


class Advisors:
    """Builds each ruleset's tables once, in a thread, when they are first needed."""

    def __init__(self) -> None:
        self._built: OrderedDict[Ruleset, Advisor] = OrderedDict()
        self._building = asyncio.Lock()

    async def advise(self, question: Question) -> Advice:
        refuse_any(question_flaws(question))
        return (await self._advisor(question.ruleset)).advise(question)

    async def advise_in(self, game: Game) -> Advice:
        require_phase(game, Action.REROLL)
        return await self.advise(_question_in(game))

    async def with_bot_moves(self, step: Step, now: int) -> Step:
        """The step, followed by the bot's moves for as long as it has the turn."""
        while (seat := bot_on_turn(step.game)) is not None:
            reply = make_bot_move(step.game, await self._bot_move(step.game, seat), now)
            step = Step(reply.game, step.events + reply.events)
        return step

    async def _bot_move(self, game: Game, seat: int) -> Move:
        if game.phase is Phase.BET:
            return Bet(bot.choose_bet(game.players[game.lead].bet, MIN_BET, max_bet(game, seat)))
        if game.phase is Phase.ROLL:
            return Roll()
        return Reroll((await self.advise(_question_in(game))).indices[0])

    async def _advisor(self, ruleset: Ruleset) -> Advisor:
        if ruleset not in self._built:
            async with self._building:
                if ruleset not in self._built:
                    self._built[ruleset] = await asyncio.to_thread(Advisor, ruleset)
                if len(self._built) > _ADVISORS_KEPT:
                    self._built.popitem(last=False)
        self._built.move_to_end(ruleset)
        return self._built[ruleset]


def _question_in(game: Game) -> Question:
    """What the seat that is to reroll can see."""
    seat = game.turn or 0
    return Question(
        game.setup.ruleset,
        dice=game.players[seat].dice or (),
        rerolls_left=game.rerolls_left,
        goal=Goal.PAYOUT if game.setup.mode is Mode.CREDITS else Goal.WIN,
        against=None if seat == game.lead else game.players[game.lead].dice,
    )
