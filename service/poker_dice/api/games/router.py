from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from poker_dice import errors
from poker_dice.api.deps import AnyCallerDep, CallerDep, ContextDep, GameId
from poker_dice.api.games import schemas
from poker_dice.api.games.requests import CreateGameRequest, JoinRequest
from poker_dice.api.games.views import show_game, show_own_hand, show_setup, show_state
from poker_dice.api.http.preconditions import is_unchanged
from poker_dice.api.http.responses import NO_STORE, JsonResponse, etag, game_response
from poker_dice.api.http.routing import HotRoute
from poker_dice.api.moves.schemas import SeatRequest
from poker_dice.api.openapi.describing import SEAT_PROBLEMS, SHOWN_FIRST, headers, links, problems
from poker_dice.game.state import Kind
from poker_dice.play.games.authorisation import playable_seats
from poker_dice.play.games.create import create
from poker_dice.play.games.idempotency import MAX_KEY_LENGTH, SHORTEST_ANONYMOUS_KEY
from poker_dice.play.games.join import join_game
from poker_dice.play.games.rematch import ask_for_rematch
from poker_dice.play.unit_of_work import read_and_advance

router = APIRouter(prefix="/games", route_class=HotRoute)

_CreateKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        description="Random, as secret as a token, and 16 or more characters. A player, a user or "
        "the owner may send a shorter one. Repeat it with the same body to get the same game, "
        "token and invites.",
    ),
]
_JoinKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=SHORTEST_ANONYMOUS_KEY,
        max_length=MAX_KEY_LENGTH,
        description="Random, secret, and 16 or more characters. Repeat it to get the same token "
        "again, at any time.",
    ),
]


@router.post(
    "",
    tags=["Play"],
    summary="Create a game",
    openapi_extra=SHOWN_FIRST,
    status_code=201,
    response_model=schemas.CreatedGame,
    responses={
        201: headers("Location", "ETag", "Idempotent-Replayed"),
        **problems(errors.SignInRequired, errors.OwnerOnly, errors.RateLimited),
    },
)
async def create_game(
    request: Request,
    context: ContextDep,
    caller: CallerDep,
    key: _CreateKey = None,
    body: CreateGameRequest = CreateGameRequest(),
) -> JsonResponse:
    """With no body, a solo game of five dice. Keep the `id`. With a player's token or a user's
    JWT, seat 0 is that player's, and the game is in the player's list."""
    stored, invitation, replayed = await create(
        context, caller, body.options(), key, body.canonical_json()
    )
    content: schemas.CreatedGame = {
        **show_state(stored),
        "token": invitation.token if invitation else None,
        "invites": [
            {"seat": seat, "invite": invitation.invite}
            for seat, each in enumerate(stored.game.seats)
            if invitation and each.kind is Kind.REMOTE
        ],
        **show_setup(stored.game),
    }
    response = game_response(content, stored.version, status=201, replayed=replayed)
    response.headers["Location"] = f"{request.scope.get('root_path', '')}/games/{stored.id}"
    return response


@router.get(
    "/{id}",
    tags=["Play"],
    summary="Get a game",
    response_model=schemas.Game,
    responses={
        200: headers("ETag"),
        304: {"description": "The game is still at that version.", **headers("ETag")},
    },
)
async def get_game(
    game_id: GameId,
    context: ContextDep,
    caller: AnyCallerDep,
    if_none_match: Annotated[
        str | None, Header(alias="If-None-Match", description="An `ETag` from before.")
    ] = None,
) -> Response:
    """Needs no token. A player's `actions` say what that seat may do now."""
    stored = await read_and_advance(context, caller, game_id)
    caching = {"ETag": etag(stored.version), "Cache-Control": "private, no-cache"}
    if is_unchanged(if_none_match, stored.version) and not stored.deadline_moved:
        return Response(status_code=304, headers=caching)
    return JsonResponse(show_game(stored), headers=caching)


@router.get(
    "/{id}/seat", tags=["Online"], summary="Which seats are mine?", response_model=schemas.OwnSeat
)
async def get_seat(game_id: GameId, context: ContextDep, caller: CallerDep) -> JsonResponse:
    """The seats that the caller's token may play. With it, a new device finds its place, and at a
    hidden table its dice."""
    game = (await read_and_advance(context, caller, game_id)).game
    seats = await playable_seats(context, caller, game)
    content: schemas.OwnSeat = {
        "seats": seats,
        "hand": show_own_hand(game, min(seats, default=None)),
    }
    return JsonResponse(content, headers=NO_STORE)


@router.post(
    "/{id}/join",
    tags=["Online"],
    summary="Join by invite",
    openapi_extra=SHOWN_FIRST,
    response_model=schemas.JoinedGame,
    responses={
        200: headers("ETag", "Idempotent-Replayed") | links("start", "roll", "bet", "quit"),
        **problems(
            errors.SignInRequired,
            errors.InvalidInvite,
            errors.GameFinished,
            errors.GameFull,
            errors.IdempotencyKeyReused,
            errors.RateLimited,
        ),
    },
)
async def join(
    game_id: GameId, body: JoinRequest, context: ContextDep, caller: CallerDep, key: _JoinKey = None
) -> JsonResponse:
    """Takes the lowest free remote seat of a game in phase `waiting`; play starts when none is
    free. Send an `Idempotency-Key` or a player's token: without either, a lost answer loses the
    seat.

    Swagger UI replaces `<invite>` with the invite of a game created on the same page."""
    stored, seat, token, replayed = await join_game(
        context, caller, game_id, body.invite.strip(), body.name, key
    )
    content: schemas.JoinedGame = {
        **show_state(stored),
        "seat": seat,
        "token": token,
        **show_setup(stored.game),
    }
    return game_response(content, stored.version, replayed=replayed)


@router.post(
    "/{id}/rematch",
    tags=["Play"],
    summary="Ask for a rematch",
    response_model=schemas.Game,
    responses={
        200: headers("ETag") | links("roll", "bet"),
        **problems(*SEAT_PROBLEMS, errors.WrongPhase, errors.RateLimited),
    },
)
async def rematch(
    game_id: GameId, context: ContextDep, caller: CallerDep, body: SeatRequest = SeatRequest()
) -> JsonResponse:
    """In phase `finished`. A new game with the same players, tokens and options, less `seed`,
    `script` and `pool`. Whoever asks, however often, gets the same one. At a table with remote
    seats it opens in `waiting`, and asking is how each player sits down."""
    stored = await ask_for_rematch(context, caller, game_id, body.seat)
    return game_response(show_game(stored), stored.version)
