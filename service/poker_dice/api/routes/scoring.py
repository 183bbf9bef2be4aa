"""Scoring and comparing any hands, with no game."""

from typing import Annotated

from fastapi import APIRouter

from poker_dice.api import answers
from poker_dice.api.describing import BODY_PROBLEMS, examples, problems
from poker_dice.api.requests import BatchRequest, CompareRequest, ScoreRequest
from poker_dice.api.responses import JsonResponse
from poker_dice.api.views.hands import show_comparison, show_score
from poker_dice.api.views.written_scores import write_scores
from poker_dice.errors import refuse_any
from poker_dice.rules.catalog import choose_ruleset
from poker_dice.rules.checks import hand_flaws, hands_flaws
from poker_dice.rules.ruleset import Ruleset

_HAND = examples(
    five_dice=("Five dice: two pair", {"dice": [1, 2, 2, 1, 3]}),
    three_dice=("Three dice: a straight", {"ruleset": "three-dice", "dice": [4, 2, 3]}),
    classic=("Classic: Aces over Kings", {"ruleset": "classic", "dice": [6, 5, 6, 5, 6]}),
)
_BATCH = examples(two_hands=("Two hands", {"hands": [[1, 4, 4, 4, 4], [3, 3, 5, 5, 5]]}))
_RIVALS = examples(
    dice_decide=("The dice decide", {"hands": [[5, 5, 9, 3, 2], [5, 5, 8, 7, 6]]}),
    tie=("Three dice: pairs tie", {"ruleset": "three-dice", "hands": [[6, 6, 1], [2, 2, 1]]}),
)


def add_scoring_routes(api: APIRouter) -> None:
    refusals = problems(*BODY_PROBLEMS)

    @api.post("/score", tags=["Score"], summary="Score a hand", responses=refusals)
    async def score(body: Annotated[ScoreRequest, _HAND]) -> answers.Score:
        """A hand gets its best category only."""
        ruleset = choose_ruleset(body.ruleset)
        refuse_any(hand_flaws(ruleset, body.dice, ("dice",)))
        return show_score(ruleset, body.dice)

    @api.post(
        "/score/batch",
        tags=["Score"],
        summary="Score many hands",
        response_model=answers.Scores,
        responses=refusals,
    )
    async def score_batch(body: Annotated[BatchRequest, _BATCH]) -> JsonResponse:
        """Up to 10,000 hands of one ruleset, answered in order."""
        return JsonResponse(write_scores(_checked(body), body.hands))

    @api.post("/compare", tags=["Score"], summary="Compare hands", responses=refusals)
    async def compare(body: Annotated[CompareRequest, _RIVALS]) -> answers.Comparison:
        """Which of 2 to 10 hands wins, and why."""
        return show_comparison(_checked(body), body.hands)


def _checked(body: BatchRequest | CompareRequest) -> Ruleset:
    ruleset = choose_ruleset(body.ruleset)
    refuse_any(hands_flaws(ruleset, body.hands, ("hands",)))
    return ruleset
