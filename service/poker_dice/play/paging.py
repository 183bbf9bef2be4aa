"""A player's games and the leaderboard, a page at a time.

A page goes on from the last entry of the one before, so its cost does not grow with its depth,
and entries that come and go elsewhere make it neither skip nor repeat.
"""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from poker_dice.errors import GameNotFound
from poker_dice.game.state import Game
from poker_dice.play import access
from poker_dice.play.games import Games
from poker_dice.play.profile import Rating


class Standing(NamedTuple):
    place: int
    name: str
    rating: Rating


class BoardCursor(NamedTuple):
    """The last entry of a page. Places go on from it, since counting them anew grows with depth."""

    points: int
    player_id: str
    place: int
    position: int


async def games_of(
    games: Games, player_id: str, is_open: bool | None, before: int | None, limit: int, client: str
) -> tuple[list[tuple[Game, int]], int | None]:
    """Games with the player's seat in each, and where the next page begins."""

    async def seated_in(game_id: str) -> tuple[Game, int] | None:
        with suppress(GameNotFound):
            game = await games.get(game_id, client)
            seat = access.seat_of_player(game, player_id)
            # Reading a game may be what ends it.
            if seat is not None and is_open in (None, game.result is None):
                return game, seat
        return None

    listed = await games.repository.listed_games(player_id, is_open, before, limit + 1)
    found = await asyncio.gather(*(seated_in(game_id) for _, game_id in listed[:limit]))
    return [each for each in found if each], listed[limit - 1][0] if len(listed) > limit else None


async def leaderboard(
    games: Games, pool: str, cursor: BoardCursor | None, limit: int
) -> tuple[list[Standing], BoardCursor | None]:
    after = (cursor.points, cursor.player_id) if cursor else None
    rows = await games.repository.leaderboard(pool, after, limit + 1, games.clock.now())
    standings = []
    for rating, name in rows[:limit]:
        position = cursor.position + 1 if cursor else 1
        place = cursor.place if cursor and cursor.points == rating.points else position
        cursor = BoardCursor(rating.points, rating.player_id, place, position)
        standings.append(Standing(place, name, rating))
    return standings, cursor if len(rows) > limit else None
