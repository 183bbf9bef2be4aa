"""Playing strangers."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import StrictBool

from poker_dice.api.deps import CallerDep, ContextDep
from poker_dice.api.games.requests import (
    Ante,
    Credits,
    GraceMoves,
    RaiseLimit,
    Rounds,
    TurnSeconds,
    Wins,
)
from poker_dice.api.games.schemas import SeatedGame
from poker_dice.api.games.views import show_seated
from poker_dice.api.http.fields import RulesetId, whole
from poker_dice.api.http.responses import JsonResponse, game_response
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.openapi.describing import NEEDS_TOKEN, headers, links, problems
from poker_dice.api.scoring.schemas import RulesetBody
from poker_dice.errors import NotYourPlayer, RateLimited, SignInRequired, TokenRequired
from poker_dice.game.matches import Pool
from poker_dice.game.state import MAX_SEATS
from poker_dice.play.players import matchmaking
from poker_dice.play.players.matchmaking import DEFAULT_WAIT_SECONDS, MAX_WAIT_SECONDS


class MatchRequest(RulesetBody):
    """All but `wait_seconds` make the pool. Only callers in the same pool meet."""

    ruleset: RulesetId | None = None
    """`five-dice` by default."""
    seats: Annotated[int, *whole(2, MAX_SEATS)] | None = None
    """2 by default."""
    rounds: Rounds | None = None
    """Unless `wins` is set, two for each seat by default, so that all lead equally often."""
    wins: Wins | None = None
    """The first seat to win this many rounds wins the match."""
    credits: Credits | None = None
    """100 by default."""
    ante: Ante | None = None
    """1 by default."""
    raise_limit: RaiseLimit | None = None
    """With 0, the default, there is no betting."""
    hidden: StrictBool | None = None
    """Whether each seat sees only its own dice until the showdown. False by default."""
    turn_seconds: TurnSeconds | None = None
    """30 by default."""
    grace_moves: GraceMoves | None = None
    """How many deadlines in a row a seat may miss before it leaves, 0 by default."""
    bots: StrictBool | None = None
    """Whether bots take the seats that are free when the wait is over. True by default."""
    wait_seconds: Annotated[int, *whole(1, MAX_WAIT_SECONDS)] | None = None
    """How long this caller will wait for others, 30 by default."""

    def pool(self) -> Pool:
        given = self.model_dump(exclude={"ruleset", "wait_seconds"}, exclude_none=True)
        return Pool(self.rules(), **given)

    def defaults(self) -> dict[str, object]:
        pool = self.pool()
        others = {"rounds": pool.options.rounds, "wait_seconds": DEFAULT_WAIT_SECONDS}
        return pool._asdict() | others | super().defaults()


router = APIRouter(tags=["Players"], route_class=JsonRoute)

_WITH_POOL = {"parameters": {"pool": "$response.body#/pool"}}


@router.post(
    "/matches",
    summary="Play a stranger",
    openapi_extra=NEEDS_TOKEN,
    response_model=SeatedGame,
    responses={
        200: headers("ETag") | links("getGame", "roll", "quit", getLeaderboard=_WITH_POOL),
        **problems(TokenRequired, SignInRequired, NotYourPlayer, RateLimited),
    },
)
async def find_match(
    context: ContextDep, caller: CallerDep, body: MatchRequest = MatchRequest()
) -> JsonResponse:
    """With a player's token. Gives the player a random free seat in the pool's waiting table, or
    opens one. Asking again gives the same seat. Follow the game to see it start, when it is full or
    at `starts_at`, and move with the same token. With two or more humans it is rated."""
    wait_seconds = body.wait_seconds or matchmaking.DEFAULT_WAIT_SECONDS
    stored, seat = await matchmaking.find_match(context, caller, body.pool(), wait_seconds)
    return game_response(show_seated(stored, seat), stored.version)
