from fastapi import APIRouter

from poker_dice import errors
from poker_dice.api.deps import MoveParams, MoveParamsDep
from poker_dice.api.http.responses import JsonResponse
from poker_dice.api.http.routing import HotRoute
from poker_dice.api.moves import schemas
from poker_dice.api.moves.schemas import (
    BetRequest,
    RaiseRequest,
    RerollRequest,
    RollRequest,
    SeatRequest,
)
from poker_dice.api.moves.views import move_response
from poker_dice.api.openapi.describing import SEAT_PROBLEMS, Responses, headers, links, problems
from poker_dice.errors import WrongPhase
from poker_dice.game.actions import Action
from poker_dice.play.games.move import play_move

router = APIRouter(prefix="/games/{id}", route_class=HotRoute)

_NOT_QUIT = (WrongPhase, errors.RateLimited)


async def _play(params: MoveParams, action: Action, body: SeatRequest) -> JsonResponse:
    context, caller, game_id, preconditions = params
    _, move_of = schemas.MOVES[action]
    moved = await play_move(context, caller, game_id, move_of(body), body.seat, preconditions)
    return move_response(moved)


def _responses(following: list[str], *refusals: type[errors.Refusal]) -> Responses:
    retries = (errors.VersionMismatch, errors.IdempotencyKeyReused)
    return {
        200: headers("ETag", "Idempotent-Replayed") | links(*following),
        **problems(*SEAT_PROBLEMS, errors.GameFinished, *retries, *refusals),
    }


@router.post(
    "/roll",
    tags=["Play"],
    summary="Roll all dice",
    response_model=schemas.Move,
    responses=_responses(["reroll", "getGameAdvice", "roll", "call", "raise", "fold"], *_NOT_QUIT),
)
async def roll(params: MoveParamsDep, body: RollRequest = RollRequest()) -> JsonResponse:
    """In phase `roll`. In a `credits` game it stakes 1 credit, and a table's first roll of a round
    takes the ante from all."""
    return await _play(params, Action.ROLL, body)


@router.post(
    "/reroll",
    tags=["Play"],
    summary="Reroll some dice, or keep the hand",
    response_model=schemas.Move,
    responses=_responses(["reroll", "roll", "bet", "quit"], *_NOT_QUIT),
)
async def reroll(params: MoveParamsDep, body: RerollRequest) -> JsonResponse:
    """In phase `reroll`. The round's last reroll settles it: see `last_round`, then roll (or bet)
    to play on."""
    return await _play(params, Action.REROLL, body)


@router.post(
    "/bet",
    tags=["Betting"],
    summary="Bet in a duel",
    response_model=schemas.Move,
    responses=_responses(["bet", "roll"], *_NOT_QUIT, errors.NotEnoughCredits),
)
async def bet(params: MoveParamsDep, body: BetRequest) -> JsonResponse:
    """In phase `bet`. The lead bets first, then the other seat; the bets may differ."""
    return await _play(params, Action.BET, body)


@router.post(
    "/raise",
    name="raise",
    tags=["Betting"],
    summary="Raise at a table",
    response_model=schemas.Move,
    responses=_responses(["call", "raise", "fold"], *_NOT_QUIT, errors.RaiseTooHigh),
)
async def raise_(params: MoveParamsDep, body: RaiseRequest) -> JsonResponse:
    """In phase `raise`. Calls, and adds `amount`, which every other contender must answer."""
    return await _play(params, Action.RAISE, body)


@router.post(
    "/call",
    tags=["Betting"],
    summary="Call at a table",
    response_model=schemas.Move,
    responses=_responses(["call", "raise", "fold", "reroll"], *_NOT_QUIT),
)
async def call(params: MoveParamsDep, body: SeatRequest = SeatRequest()) -> JsonResponse:
    """In phase `raise`. Pays `betting.to_call`, which may be 0, to match the highest bet."""
    return await _play(params, Action.CALL, body)


@router.post(
    "/fold",
    tags=["Betting"],
    summary="Fold at a table",
    response_model=schemas.Move,
    responses=_responses(["call", "reroll", "roll"], *_NOT_QUIT),
)
async def fold(params: MoveParamsDep, body: SeatRequest = SeatRequest()) -> JsonResponse:
    """In phase `raise`. Gives up this round and its bet. The seat plays again in the next."""
    return await _play(params, Action.FOLD, body)


@router.post(
    "/start",
    tags=["Online"],
    summary="Start a table early",
    response_model=schemas.Move,
    responses=_responses(["roll"], *_NOT_QUIT),
)
async def start(params: MoveParamsDep, body: SeatRequest = SeatRequest()) -> JsonResponse:
    """In phase `waiting`, once two seats are filled; the others stay empty. It is the creator's to
    ask, or in a rematch any seated player's."""
    return await _play(params, Action.START, body)


@router.post(
    "/quit",
    tags=["Play"],
    summary="Leave the game",
    response_model=schemas.Move,
    responses=_responses(["rematch", "streamGame", "getGameReview"]),
)
async def quit(params: MoveParamsDep, body: SeatRequest = SeatRequest()) -> JsonResponse:
    """Also out of turn. Once dice have been thrown in the round, the leaver's bet is lost. At a
    table the others play on; any other game ends, and shows its `server_seed`.

    While a table is waiting, a guest's quit only frees the seat, and so does the creator's quit
    that names it. The service's owner may quit for any `seat`."""
    return await _play(params, Action.QUIT, body)
