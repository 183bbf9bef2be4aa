"""What only the service's owner may do."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from typing_extensions import TypedDict

from poker_dice import errors
from poker_dice.api.deps import CallerDep, ContextDep, MoveParamsDep
from poker_dice.api.games.schemas import Game, UserIds
from poker_dice.api.games.views import show_setup, show_state, show_user_ids
from poker_dice.api.http.cursors import ID, NUMBER, Cursor, Limit, read_cursor, write_cursor
from poker_dice.api.http.responses import NO_STORE, JsonResponse
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.http.schemas import NextCursor, about, built_on_demand
from poker_dice.api.leaderboard import read_pool
from poker_dice.api.moves.schemas import Move
from poker_dice.api.moves.views import move_response
from poker_dice.api.openapi.describing import NEEDS_TOKEN, headers, links, problems
from poker_dice.api.players.schemas import Profile, StatusFilter, is_open_for
from poker_dice.api.players.views import show_profile
from poker_dice.play import owner
from poker_dice.play.caller import MAX_USER_ID
from poker_dice.play.games import move
from poker_dice.play.records import GameFilter, StoredGame


class ListedGame(Game):
    user_ids: UserIds


@built_on_demand
class ListedGamePage(TypedDict):
    games: Annotated[list[ListedGame], about("Newest first.")]
    next_cursor: NextCursor


class PlayerList(TypedDict):
    players: Annotated[list[Profile], about("The user's player, or none.")]


async def _require_owner(context: ContextDep, caller: CallerDep) -> None:
    owner.require_owner(context, caller, "use this route")


async def _refuse_body(request: Request) -> None:
    """A field such as `seat` or `version` is meant to limit a cancel, which cannot be undone."""
    if await request.json() not in ({}, []):
        detail = "A cancel has no fields, and ends the whole game. Send no body, or {}."
        raise errors.invalid((), "malformed", detail)


router = APIRouter(tags=["Owner"], route_class=JsonRoute, dependencies=[Depends(_require_owner)])


@router.get(
    "/games",
    summary="List all games",
    openapi_extra=NEEDS_TOKEN,
    response_model=ListedGamePage,
    responses=problems(errors.OwnerOnly, errors.StoreUnsupported),
)
async def list_games(
    context: ContextDep,
    caller: CallerDep,
    status: StatusFilter = None,
    pool: Annotated[str | None, Query(description="Only the games of this pool.")] = None,
    id_prefix: Annotated[
        str | None, Query(description="Six or more digits of a game's id, as the log shows them.")
    ] = None,
    limit: Limit = 20,
    cursor: Cursor = None,
) -> JsonResponse:
    """With the owner's key. Every game that has not expired, as a watcher sees it, plus each seat's
    user."""
    wanted = GameFilter(is_open_for(status), read_pool(pool), _read_id_prefix(id_prefix))
    before = None
    if cursor:
        created_at, game_id = read_cursor(cursor, NUMBER, ID)
        before = int(created_at), game_id
    games, last = await owner.find_games(context, caller, wanted, before, limit, _show_listed)
    page: ListedGamePage = {
        "games": games,
        "next_cursor": None if last is None else write_cursor(*last),
    }
    return JsonResponse(page, headers=NO_STORE)


@router.get(
    "/players",
    summary="Find a user's player",
    openapi_extra=NEEDS_TOKEN,
    response_model=PlayerList,
    responses=problems(errors.OwnerOnly),
)
async def list_players(
    context: ContextDep,
    caller: CallerDep,
    user_id: Annotated[
        str,
        Query(
            min_length=1,
            max_length=MAX_USER_ID,
            description="The user's id in your app.",
            examples=["example-ann"],
        ),
    ],
) -> JsonResponse:
    """With the owner's key. It creates no player. Use the player's `id` to list its games, rename
    it or delete it."""
    found = await owner.find_user(context, user_id)
    content: PlayerList = {"players": [show_profile(*found, caller)] if found else []}
    return JsonResponse(content, headers=NO_STORE)


@router.post(
    "/games/{id}/cancel",
    summary="Cancel a game",
    dependencies=[Depends(_refuse_body)],
    openapi_extra=NEEDS_TOKEN,
    response_model=Move,
    responses={
        200: headers("ETag", "Idempotent-Replayed") | links("getGame", "rematch"),
        **problems(
            errors.OwnerOnly,
            errors.GameFinished,
            errors.VersionMismatch,
            errors.InvalidRequest,
            errors.IdempotencyKeyReused,
        ),
    },
)
async def cancel_game(params: MoveParamsDep) -> JsonResponse:
    """With the owner's key. Ends any unfinished game at once, with no winner and no places. The
    bets of the unsettled round go back, and no rating changes."""
    context, caller, game_id, preconditions = params
    return move_response(await move.cancel_game(context, caller, game_id, preconditions))


def _read_id_prefix(parameter: str | None) -> str | None:
    if not parameter:
        return None
    # The log follows the digits with dots.
    prefix = parameter.strip().rstrip(".…").lower()
    if not re.fullmatch("[0-9a-f]{6,32}", prefix):
        detail = "Use the first 6 to 32 digits of a game's id, such as 4316f7."
        raise errors.invalid("id_prefix", "malformed", detail)
    return prefix


def _show_listed(stored: StoredGame) -> ListedGame:
    game = stored.game
    return {**show_state(stored), "user_ids": show_user_ids(game), **show_setup(game)}
