"""A player's games, a page at a time."""

from collections.abc import Callable
from typing import TypeVar

from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.players import profiles
from poker_dice.play.players.player_links import seat_of_player
from poker_dice.play.records import StoredGame
from poker_dice.play.unit_of_work import read_listed

_T = TypeVar("_T")


async def games_of(
    context: Context,
    caller: Caller,
    player_id: str,
    is_open: bool | None,
    before: int | None,
    limit: int,
    show: Callable[[StoredGame, int], _T],
) -> tuple[list[_T], int | None]:
    """Returns a page, and the `before` of the next page if there is one."""
    profile = await profiles.read_own(context, caller, player_id)
    listed = await context.repository.listed_games(profile.id, is_open, before, limit + 1)
    ids = [game_id for _, game_id in listed[:limit]]

    def show_if_seated(stored: StoredGame) -> _T | None:
        seat = seat_of_player(stored.game, profile.id)
        return None if seat is None else show(stored, seat)

    page = await read_listed(context, caller, ids, is_open, show_if_seated)
    if len(listed) <= limit:
        return page, None
    last_position, _ = listed[limit - 1]
    return page, last_position
