"""The players of one pool, by rating."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from poker_dice.api.deps import CallerDep, ContextDep
from poker_dice.api.http.cursors import ID, NUMBER, Cursor, Limit, read_cursor, write_cursor
from poker_dice.api.http.responses import NO_STORE
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.http.schemas import NextCursor, about
from poker_dice.api.players.schemas import Record
from poker_dice.api.players.views import show_record
from poker_dice.errors import invalid
from poker_dice.game.matches import Pool, is_pool_name
from poker_dice.play.players.leaderboard import BoardCursor, Standing, leaderboard, own_standing


class LeaderboardEntry(Record):
    place: Annotated[int, about("Equal ratings share one.")]
    id: str
    name: str


class Leaderboard(TypedDict):
    pool: str
    players: Annotated[list[LeaderboardEntry], about("The highest rating first.")]
    next_cursor: NextCursor
    you: Annotated[LeaderboardEntry | None, about("The caller's own entry, however far down.")]


router = APIRouter(tags=["Players"], route_class=JsonRoute)


@router.get("/leaderboard", summary="Get the leaderboard")
async def get_leaderboard(
    context: ContextDep,
    caller: CallerDep,
    response: Response,
    pool: Annotated[
        str | None,
        Query(
            description=f"A game's `pool`. The default is `{Pool().name}`, that of a match with no "
            "options."
        ),
    ] = None,
    limit: Limit = 20,
    cursor: Cursor = None,
) -> Leaderboard:
    """The players who have a rating in one pool. A player's token is needed only for `you`."""
    response.headers.update(NO_STORE)
    name = read_pool(pool) or Pool().name
    last = None
    if cursor:
        points, player_id, place, position = read_cursor(
            cursor, "(-?[0-9]{1,9})", ID, NUMBER, NUMBER
        )
        last = BoardCursor(int(points), player_id, int(place), int(position))
    standings, last = await leaderboard(context, name, last, limit)
    own = await own_standing(context, caller, name)
    return {
        "pool": name,
        "players": list(map(_show_entry, standings)),
        "next_cursor": None if last is None else write_cursor(*last),
        "you": _show_entry(own) if own else None,
    }


def read_pool(parameter: str | None) -> str | None:
    name = (parameter or "").strip().lower()
    if name and not is_pool_name(name):
        raise invalid("pool", "malformed", f"Use the `pool` of a game, such as {Pool().name}.")
    return name or None


def _show_entry(standing: Standing) -> LeaderboardEntry:
    place, name, rating = standing
    return {"place": place, "id": rating.player_id, "name": name, **show_record(rating)}
