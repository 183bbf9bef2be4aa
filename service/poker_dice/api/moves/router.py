from typing import Annotated, Any

from fastapi import APIRouter

from poker_dice import errors
from poker_dice.api.moves import schemas
from poker_dice.api.moves.deps import MoverDep
from poker_dice.api.moves.schemas import (
    BetRequest,
    RaiseRequest,
    RerollRequest,
    RollRequest,
    SeatRequest,
)
from poker_dice.api.openapi.describing import SEAT_PROBLEMS, examples, headers, problems
from poker_dice.api.responses import JsonResponse
from poker_dice.api.routing import HotRoute
from poker_dice.errors import WrongPhase
from poker_dice.game.actions import Action

router = APIRouter(prefix="/games/{id}", route_class=HotRoute)

_BET = examples(one=("Bet 1 credit", {"amount": 1}))
_ROLL = examples(
    plain=("Just roll", {}), seeded=("With a seed of your own", {"client_seed": "lucky"})
)
_REROLL = examples(
    some=("Throw the first and third dice again", {"indices": [0, 2]}),
    keep=("Keep the hand", {"indices": []}),
)
_RAISE = examples(one=("Raise by 1 credit", {"amount": 1}))
_QUIT = examples(on_turn=("The seat on turn leaves", {}), named=("Seat 0 leaves", {"seat": 0}))
_NOTHING = examples(plain=("No options", {}))


def _move(tag: str, summary: str, *refusals: type[errors.Refusal]) -> dict[str, Any]:
    retries = (errors.VersionMismatch, errors.IdempotencyKeyReused)
    return {
        "tags": [tag],
        "summary": summary,
        "response_model": schemas.Move,
        "responses": {
            200: headers("ETag", "Idempotent-Replayed"),
            **problems(*SEAT_PROBLEMS, errors.GameFinished, *retries, *refusals),
        },
    }


@router.post("/roll", **_move("Play", "Roll all dice", WrongPhase))
async def roll(
    mover: MoverDep, body: Annotated[RollRequest, _ROLL] = RollRequest()
) -> JsonResponse:
    """In phase `roll`. In a `credits` game it stakes 1 credit, and a table's first roll of a round
    takes the ante from all."""
    return await mover.make(Action.ROLL, body)


@router.post("/reroll", **_move("Play", "Reroll some dice, or keep the hand", WrongPhase))
async def reroll(mover: MoverDep, body: Annotated[RerollRequest, _REROLL]) -> JsonResponse:
    """In phase `reroll`. The round's last reroll settles it: see `last_round`, then roll (or bet)
    to play on."""
    return await mover.make(Action.REROLL, body)


@router.post("/bet", **_move("Betting", "Bet in a duel", WrongPhase, errors.NotEnoughCredits))
async def bet(mover: MoverDep, body: Annotated[BetRequest, _BET]) -> JsonResponse:
    """In phase `bet`. The lead bets first, then the other seat; the bets may differ."""
    return await mover.make(Action.BET, body)


@router.post("/call", **_move("Betting", "Call at a table", WrongPhase))
async def call(
    mover: MoverDep, body: Annotated[SeatRequest, _NOTHING] = SeatRequest()
) -> JsonResponse:
    """In phase `raise`. Pays `betting.to_call`, which may be 0, to match the highest bet."""
    return await mover.make(Action.CALL, body)


@router.post(
    "/raise", name="raise", **_move("Betting", "Raise at a table", WrongPhase, errors.RaiseTooHigh)
)
async def raise_(mover: MoverDep, body: Annotated[RaiseRequest, _RAISE]) -> JsonResponse:
    """In phase `raise`. Calls, and adds `amount`, which every other contender must answer."""
    return await mover.make(Action.RAISE, body)


@router.post("/fold", **_move("Betting", "Fold at a table", WrongPhase))
async def fold(
    mover: MoverDep, body: Annotated[SeatRequest, _NOTHING] = SeatRequest()
) -> JsonResponse:
    """In phase `raise`. Gives up this round and its bet. The seat plays again in the next."""
    return await mover.make(Action.FOLD, body)


@router.post("/start", **_move("Online", "Start a table early", WrongPhase))
async def start(
    mover: MoverDep, body: Annotated[SeatRequest, _NOTHING] = SeatRequest()
) -> JsonResponse:
    """In phase `waiting`, once two seats are filled; the others stay empty. It is the creator's to
    ask, or in a rematch any seated player's."""
    return await mover.make(Action.START, body)


@router.post("/quit", **_move("Play", "Leave the game"))
async def quit(
    mover: MoverDep, body: Annotated[SeatRequest, _QUIT] = SeatRequest()
) -> JsonResponse:
    """Also out of turn. Once dice have been thrown in the round, the leaver's bet is lost. At a
    table the others play on; any other game ends, and shows its `server_seed`.

    While a table is waiting, a guest's quit only frees the seat, and so does the creator's quit
    that names it."""
    return await mover.make(Action.QUIT, body)
