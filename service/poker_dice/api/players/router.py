from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from poker_dice import errors
from poker_dice.api.deps import CallerDep, ContextDep
from poker_dice.api.games.views import show_seated
from poker_dice.api.http.cursors import NUMBER, Cursor, Limit, read_cursor, write_cursor
from poker_dice.api.http.responses import NO_STORE, JsonResponse
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.openapi.describing import NEEDS_TOKEN, headers, links, problems
from poker_dice.api.players import schemas
from poker_dice.api.players.schemas import CreatePlayerRequest, UpdatePlayerRequest
from poker_dice.api.players.views import show_profile
from poker_dice.play.players import game_list, profiles

router = APIRouter(prefix="/players", tags=["Players"], route_class=JsonRoute)

PlayerId = Annotated[
    str,
    Path(
        alias="id", description="The `id` from creating the player, or `me` for the caller's own."
    ),
]

# A user's first call makes a player, which a limit may refuse.
_OWN = (errors.TokenRequired, errors.NotYourPlayer, errors.PlayerNotFound, errors.RateLimited)


@router.post(
    "",
    summary="Create a player",
    status_code=201,
    response_model=schemas.CreatedProfile,
    responses={
        201: headers("Location")
        | links("getPlayer", "updatePlayer", "listPlayerGames", "deletePlayer", findMatch={}),
        200: {"description": "The signed-in user's own player.", "model": schemas.UserProfile},
        **problems(errors.SignInRequired, errors.RateLimited),
    },
)
async def create_player(
    request: Request,
    context: ContextDep,
    caller: CallerDep,
    body: CreatePlayerRequest = CreatePlayerRequest(),
) -> JsonResponse:
    """A guest account, with no password. Keep its `id` and `token`. Sent with a create or a join,
    the token makes the seat the player's, and then moves for it from any device.

    A user of your own app does not need this call, and always gets the same player from it."""
    profile, token = await profiles.create(context, caller, body.name)
    if token is None:
        shown = show_profile(profile, await profiles.ratings_of(context, profile), caller)
        existing: schemas.UserProfile = {**shown, "token": None}
        return JsonResponse(existing, headers=NO_STORE)
    created: schemas.CreatedProfile = {**show_profile(profile, [], caller), "token": token}
    location = f"{request.scope.get('root_path', '')}/players/{profile.id}"
    return JsonResponse(created, 201, {"Location": location, **NO_STORE})


@router.get(
    "/{id}", summary="Get a player", response_model=schemas.Profile, responses=problems(*_OWN)
)
async def get_player(player_id: PlayerId, context: ContextDep, caller: CallerDep) -> JsonResponse:
    """Needs no token, except for `me`."""
    profile = await profiles.read(context, caller, player_id)
    ratings = await profiles.ratings_of(context, profile)
    return JsonResponse(show_profile(profile, ratings, caller), headers=NO_STORE)


@router.patch(
    "/{id}", summary="Rename a player", openapi_extra=NEEDS_TOKEN, responses=problems(*_OWN)
)
async def update_player(
    player_id: PlayerId, body: UpdatePlayerRequest, context: ContextDep, caller: CallerDep
) -> schemas.Profile:
    """For the player, or the service's owner."""
    profile = await profiles.rename(context, caller, player_id, body.name)
    return show_profile(profile, await profiles.ratings_of(context, profile), caller)


@router.get(
    "/{id}/games",
    summary="List a player's games",
    openapi_extra=NEEDS_TOKEN,
    response_model=schemas.GamePage,
    responses=problems(*_OWN),
)
async def list_player_games(
    player_id: PlayerId,
    context: ContextDep,
    caller: CallerDep,
    status: schemas.StatusFilter = None,
    limit: Limit = 20,
    cursor: Cursor = None,
) -> JsonResponse:
    """For the player, or the service's owner. Each game has the player's `seat` in it."""
    before = int(read_cursor(cursor, NUMBER)[0]) if cursor else None
    is_open = schemas.is_open_for(status)
    games, position = await game_list.games_of(
        context, caller, player_id, is_open, before, limit, show_seated
    )
    page: schemas.GamePage = {
        "games": games,
        "next_cursor": None if position is None else write_cursor(position),
    }
    return JsonResponse(page, headers=NO_STORE)


@router.delete(
    "/{id}",
    summary="Delete a player",
    openapi_extra=NEEDS_TOKEN,
    status_code=204,
    responses=problems(*_OWN),
)
async def delete_player(player_id: PlayerId, context: ContextDep, caller: CallerDep) -> Response:
    """For the player, or the service's owner. Removes the profile, its token, ratings and list, and
    frees its seats in waiting matches. Other games keep the seat's name and `player_id` until they
    expire."""
    await profiles.delete(context, caller, player_id)
    return Response(status_code=204)
