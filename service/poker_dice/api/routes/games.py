"""Creating, joining and reading games."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response

from poker_dice.api import answers
from poker_dice.api.describing import (
    BODY_PROBLEMS,
    GAME_PROBLEMS,
    STORE_PROBLEMS,
    examples,
    headers,
    problems,
)
from poker_dice.api.parameters import GameId, client_address, etag, is_unchanged
from poker_dice.api.requests import CreateGameRequest, JoinRequest
from poker_dice.api.responses import JsonResponse, game_response
from poker_dice.api.views.games import show_events, show_game
from poker_dice.errors import InvalidRequest
from poker_dice.game.legality import GameFinished, GameFull
from poker_dice.game.options import Options, SeatOptions
from poker_dice.game.seating import REMOTE_SEAT
from poker_dice.game.state import Kind, Mode
from poker_dice.play.access import InvalidInvite
from poker_dice.play.creation_limit import RateLimited
from poker_dice.play.games import Games
from poker_dice.rules.catalog import choose_ruleset

_NEW_GAME = examples(
    solo=("Five dice, solo", {"ruleset": "five-dice", "mode": "solo"}),
    credits=("Three dice for credits", {"mode": "credits"}),
    one_screen=(
        "A duel at one screen",
        {"mode": "duel", "players": [{"name": "Ann"}, {"name": "Bo"}], "rounds": 5},
    ),
    bot=(
        "A classic duel against the bot",
        {"ruleset": "classic", "mode": "duel", "players": [{"name": "Ann"}, {"kind": "bot"}]},
    ),
    online=(
        "An online duel",
        {"mode": "duel", "players": [{"name": "Ann"}, {"kind": "remote"}], "turn_seconds": 600},
    ),
    seeded=("The same dice every time, for tests", {"seed": "example"}),
)
# docs.js puts the real invite in place of this one.
_JOINER = examples(friend=("Take the free seat", {"invite": "<invite>", "name": "Bo"}))

_JoinKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=16,
        max_length=255,
        description="Random and secret. Repeat it to get the same token again, at any time.",
    ),
]


def add_create_route(api: APIRouter, games: Games) -> None:
    @api.post(
        "/games",
        tags=["Play"],
        summary="Create a game",
        status_code=201,
        response_model=answers.CreatedGame,
        responses={
            201: headers("Location", "ETag"),
            **problems(*BODY_PROBLEMS, *STORE_PROBLEMS, RateLimited),
        },
    )
    async def create_game(
        request: Request, body: Annotated[CreateGameRequest, _NEW_GAME] = CreateGameRequest()
    ) -> JsonResponse:
        """With no body, a solo game of five dice. Keep the `id`: nothing lists games."""
        game, invitation = await games.create(_options(body), client_address(request))
        answer: answers.CreatedGame = {
            **show_game(game),
            "token": invitation.token if invitation else None,
            "invites": [{"seat": REMOTE_SEAT, "invite": invitation.invite}] if invitation else [],
        }
        response = game_response(answer, status=201)
        response.headers["Location"] = f"{request.scope['root_path']}/games/{game.setup.id}"
        return response


def add_reading_routes(api: APIRouter, games: Games) -> None:
    @api.get(
        "/games/{id}",
        tags=["Play"],
        summary="Get a game",
        response_model=answers.Game,
        responses={
            200: headers("ETag"),
            304: {"description": "The game is still at that version.", **headers("ETag")},
            **problems(*GAME_PROBLEMS),
        },
    )
    async def get_game(
        game_id: GameId,
        if_none_match: Annotated[
            str | None, Header(alias="If-None-Match", description="An `ETag` from before.")
        ] = None,
    ) -> Response:
        """Needs no token. A player's `actions` say what that seat may do now."""
        game = await games.get(game_id)
        caching = {"ETag": etag(game.version), "Cache-Control": "private, no-cache"}
        if is_unchanged(if_none_match, game.version):
            return Response(status_code=304, headers=caching)
        return JsonResponse(show_game(game), headers=caching)

    @api.get(
        "/games/{id}/events",
        tags=["Play"],
        summary="Get a game's history",
        response_model=answers.EventPage,
        responses=problems(*GAME_PROBLEMS, InvalidRequest),
    )
    async def list_events(
        game_id: GameId,
        after: Annotated[int, Query(ge=0, description="Only events with a higher `seq`.")] = 0,
        limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    ) -> JsonResponse:
        """Oldest first. While `has_more`, ask again with the last `seq` as `after`."""
        game = await games.get(game_id)
        page: answers.EventPage = {
            "events": show_events(game, await games.events(game, after, limit)),
            "has_more": after + limit < game.version,
        }
        return JsonResponse(page, headers={"Cache-Control": "no-store"})


def add_join_route(api: APIRouter, games: Games) -> None:
    @api.post(
        "/games/{id}/join",
        tags=["Online"],
        summary="Join by invite",
        response_model=answers.JoinedGame,
        responses={
            200: headers("ETag", "Idempotent-Replayed"),
            **problems(*BODY_PROBLEMS, *GAME_PROBLEMS, InvalidInvite, GameFinished, GameFull),
        },
    )
    async def join(
        game_id: GameId, body: Annotated[JoinRequest, _JOINER], key: _JoinKey = None
    ) -> JsonResponse:
        """Takes the remote seat of a game in phase `waiting`. An invite works once, so send an
        `Idempotency-Key`: without one, a lost answer loses the seat.

        In Swagger UI, `<invite>` stands for the invite of a game created on the same page."""
        game, token, replayed = await games.join(game_id, body.invite.strip(), body.name, key)
        answer: answers.JoinedGame = {**show_game(game), "seat": REMOTE_SEAT, "token": token}
        return game_response(answer, replayed=replayed)


def _options(body: CreateGameRequest) -> Options:
    mode = Mode(body.mode or Mode.SOLO)
    players = [SeatOptions(each.name, Kind(each.kind or Kind.LOCAL)) for each in body.players or ()]
    return Options(
        ruleset=choose_ruleset(body.ruleset, needs_payouts=mode is Mode.CREDITS),
        mode=mode,
        players=tuple(players) or None,
        credits=body.credits,
        rounds=body.rounds,
        turn_seconds=body.turn_seconds,
        seed=body.seed,
    )
