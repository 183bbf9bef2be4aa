"""Which dice to reroll."""

from typing import Annotated

from fastapi import APIRouter

from poker_dice.api import answers
from poker_dice.api.describing import BODY_PROBLEMS, GAME_PROBLEMS, examples, problems
from poker_dice.api.parameters import GameId
from poker_dice.api.requests import AdviceRequest
from poker_dice.api.responses import JsonResponse
from poker_dice.api.views.odds import show_advice
from poker_dice.game.legality import GameFinished, WrongPhase
from poker_dice.play.games import Games
from poker_dice.rules.catalog import choose_ruleset
from poker_dice.rules.ruleset import Category
from poker_dice.strategy.question import Goal, Question

_POSITION = examples(
    lead=("Win as the lead", {"dice": [4, 2, 1, 4, 6]}),
    beat=("Beat a known hand", {"dice": [3, 4, 5, 3, 1], "against": [9, 9, 8, 8, 1]}),
    payout=("Earn the most credits", {"dice": [3, 3, 4], "goal": "payout"}),
    reach=(
        "Reach four of a kind",
        {"dice": [1, 2, 9, 2, 2], "goal": "reach", "target": "four_of_a_kind"},
    ),
)


def add_advice_routes(api: APIRouter, games: Games) -> None:
    @api.post(
        "/advice",
        tags=["Advice"],
        summary="Get advice on any hand",
        response_model=answers.Advice,
        responses=problems(*BODY_PROBLEMS),
    )
    async def advise(body: Annotated[AdviceRequest, _POSITION]) -> JsonResponse:
        """The exact value of every possible reroll, best first."""
        goal = Goal(body.goal or Goal.WIN)
        ruleset = choose_ruleset(body.ruleset, needs_payouts=goal is Goal.PAYOUT)
        question = Question(
            ruleset,
            dice=tuple(body.dice),
            rerolls_left=body.rerolls_left or ruleset.rerolls,
            goal=goal,
            against=None if body.against is None else tuple(body.against),
            target=None if body.target is None else Category(body.target),
        )
        return JsonResponse(show_advice(await games.advisors.advise(question)))

    @api.get(
        "/games/{id}/advice",
        tags=["Advice"],
        summary="Get advice in a game",
        response_model=answers.Advice,
        responses=problems(*GAME_PROBLEMS, GameFinished, WrongPhase),
    )
    async def get_game_advice(game_id: GameId) -> JsonResponse:
        """For the seat that is to reroll, in phase `reroll`. The goal is `payout` in a `credits`
        game, else `win`, against the lead's hand once that is final."""
        advice = await games.advisors.advise_in(await games.get(game_id))
        return JsonResponse(show_advice(advice), headers={"Cache-Control": "no-store"})
