from enum import StrEnum
from typing import Annotated

from fastapi import Query
from typing_extensions import TypeAliasType, TypedDict

from poker_dice.api.games.schemas import SeatedGame
from poker_dice.api.http.fields import Name, one_of
from poker_dice.api.http.schemas import NextCursor, RequestBody, Time, about, built_on_demand


class Progress(StrEnum):
    OPEN = "open"
    FINISHED = "finished"


GameStatus = TypeAliasType("GameStatus", Annotated[Progress, *one_of(Progress)])
StatusFilter = Annotated[
    GameStatus | None, Query(description="`open` or `finished`. All, without it.")
]


def is_open_for(status: Progress | None) -> bool | None:
    return None if status is None else status is Progress.OPEN


class CreatePlayerRequest(RequestBody):
    name: Name | None = None
    """Shown to opponents and on the leaderboard."""


class UpdatePlayerRequest(RequestBody):
    name: Name
    """Games that have begun keep the old one."""


class Record(TypedDict):
    rating: Annotated[int, about("Starts at 1000.")]
    rated_games: int
    wins: Annotated[int, about("Rated games won.")]


class PoolRating(Record):
    pool: str


class Profile(TypedDict):
    """A player who outlives games."""

    id: str
    name: str
    created_at: Time
    user_id: Annotated[str | None, about("A user's id in your app. Shown only to the owner.")]
    ratings: Annotated[
        list[PoolRating],
        about("The latest first: the last 20 pools played, or all in the owner's `GET /players`."),
    ]


class CreatedProfile(Profile):
    token: Annotated[str, about("The player's, shown only here. Keep it secret.")]


class UserProfile(Profile):
    token: Annotated[str | None, about("Always null, since a user needs none.")]


@built_on_demand
class GamePage(TypedDict):
    games: Annotated[list[SeatedGame], about("Newest first.")]
    next_cursor: NextCursor
