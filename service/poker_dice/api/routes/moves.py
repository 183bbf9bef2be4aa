"""Playing a game."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Request

from poker_dice.api import answers
from poker_dice.api.describing import BODY_PROBLEMS, GAME_PROBLEMS, examples, headers, problems
from poker_dice.api.parameters import Bearer, GameId, MoveGuards, client_address
from poker_dice.api.requests import BetRequest, RerollRequest, RollRequest, SeatRequest
from poker_dice.api.responses import JsonResponse, game_response
from poker_dice.api.views.games import show_events, show_game
from poker_dice.errors import Refusal
from poker_dice.game.legality import GameFinished, NotEnoughCredits, NotYourTurn, WrongPhase
from poker_dice.game.moves import Bet, Move, Quit, Reroll, Roll
from poker_dice.play.access import InvalidToken, TokenRequired
from poker_dice.play.creation_limit import RateLimited
from poker_dice.play.games import Games, Guards, VersionMismatch
from poker_dice.play.retries import IdempotencyKeyReused

_SEAT_PROBLEMS = (*BODY_PROBLEMS, *GAME_PROBLEMS, TokenRequired, InvalidToken, NotYourTurn)
_MOVE_PROBLEMS = (*_SEAT_PROBLEMS, GameFinished, VersionMismatch, IdempotencyKeyReused)

_BET = examples(one=("Bet 1 credit", {"amount": 1}))
_ROLL = examples(
    plain=("Just roll", {}), seeded=("With a seed of your own", {"client_seed": "lucky"})
)
_REROLL = examples(
    some=("Throw the first and third dice again", {"indices": [0, 2]}),
    keep=("Keep the hand", {"indices": []}),
)
_QUIT = examples(on_turn=("The seat on turn leaves", {}), named=("Seat 0 leaves", {"seat": 0}))
_REMATCH = examples(plain=("Play again", {}))


def add_move_routes(api: APIRouter, games: Games) -> None:
    def move_route(name: str, summary: str, *refusals: type[Refusal]) -> Callable[[Any], Any]:
        return api.post(
            f"/games/{{id}}/{name}",
            tags=["Play"],
            summary=summary,
            response_model=answers.Move,
            responses={
                200: headers("ETag", "Idempotent-Replayed"),
                **problems(*_MOVE_PROBLEMS, *refusals),
            },
        )

    async def play(game_id: str, move: Move, seat: int | None, guards: Guards) -> JsonResponse:
        (game, events), replayed = await games.move(game_id, move, seat, guards)
        answer: answers.Move = {**show_game(game), "events": show_events(game, events)}
        return game_response(answer, replayed=replayed)

    @move_route("bet", "Bet (duels only)", WrongPhase, NotEnoughCredits)
    async def bet(
        game_id: GameId, guards: MoveGuards, body: Annotated[BetRequest, _BET]
    ) -> JsonResponse:
        """In phase `bet`. The lead bets first, then the other seat; the bets may differ."""
        return await play(game_id, Bet(body.amount), body.seat, guards)

    @move_route("roll", "Roll all dice", WrongPhase)
    async def roll(
        game_id: GameId, guards: MoveGuards, body: Annotated[RollRequest, _ROLL] = RollRequest()
    ) -> JsonResponse:
        """In phase `roll`. Begins a turn, and in a `credits` game stakes 1 credit."""
        return await play(game_id, Roll(body.client_seed), body.seat, guards)

    @move_route("reroll", "Reroll some dice, or keep the hand", WrongPhase)
    async def reroll(
        game_id: GameId, guards: MoveGuards, body: Annotated[RerollRequest, _REROLL]
    ) -> JsonResponse:
        """In phase `reroll`. The round's last reroll settles it: see `last_round`, then roll (or
        bet) to play on."""
        return await play(game_id, Reroll(tuple(body.indices), body.client_seed), body.seat, guards)

    @move_route("quit", "Leave the game")
    async def quit(
        game_id: GameId, guards: MoveGuards, body: Annotated[SeatRequest, _QUIT] = SeatRequest()
    ) -> JsonResponse:
        """Ends the game, also out of turn, and reveals `server_seed`. Once dice have been thrown
        in the round, the leaver's stake or bet is lost."""
        return await play(game_id, Quit(), body.seat, guards)

    @api.post(
        "/games/{id}/rematch",
        tags=["Play"],
        summary="Ask for a rematch",
        response_model=answers.Game,
        responses={200: headers("ETag"), **problems(*_SEAT_PROBLEMS, WrongPhase, RateLimited)},
    )
    async def rematch(
        request: Request,
        game_id: GameId,
        bearer: Bearer,
        body: Annotated[SeatRequest, _REMATCH] = SeatRequest(),
    ) -> JsonResponse:
        """In phase `finished`. A new game with the same players, tokens and options, less `seed`.
        Whoever asks, however often, gets the same one."""
        token = bearer.credentials if bearer else None
        following = await games.rematch(game_id, body.seat, token, client_address(request))
        return game_response(show_game(following))
