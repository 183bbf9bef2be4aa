"""The socket's messages. OpenAPI has no place for a WebSocket, so they stand among its schemas."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from poker_dice.api.events.schemas import Event
from poker_dice.api.fields import OneOf, Whole
from poker_dice.api.games.schemas import Game
from poker_dice.api.moves import schemas as bodies
from poker_dice.api.moves.preconditions import MAX_KEY_LENGTH
from poker_dice.api.problems.schemas import Problem
from poker_dice.api.schemas import RequestBody, Time, about
from poker_dice.game.actions import Action, Bet, Call, Fold, Move, Quit, Raise, Reroll, Roll, Start

MAX_REF_LENGTH = 64

# Each action's body, as its route takes it, and the move that a body stands for.
MOVES: dict[Action, tuple[type[bodies.SeatRequest], Callable[[Any], Move]]] = {
    Action.BET: (bodies.BetRequest, lambda body: Bet(body.amount)),
    Action.ROLL: (bodies.RollRequest, lambda body: Roll(body.client_seed)),
    Action.REROLL: (
        bodies.RerollRequest,
        lambda body: Reroll(tuple(body.indices), body.client_seed),
    ),
    Action.CALL: (bodies.SeatRequest, lambda _: Call()),
    Action.RAISE: (bodies.RaiseRequest, lambda body: Raise(body.amount)),
    Action.FOLD: (bodies.SeatRequest, lambda _: Fold()),
    Action.START: (bodies.SeatRequest, lambda _: Start()),
    Action.QUIT: (bodies.SeatRequest, lambda _: Quit()),
}


class SocketMove(RequestBody):
    """What a client sends on the socket: these fields, and the body of the action's route."""

    model_config = ConfigDict(extra="allow")

    action: Annotated[Action, OneOf(MOVES)]
    token: Annotated[str, Field(max_length=255)] | None = None
    """A seat's or a player's."""
    key: Annotated[str, Field(min_length=1, max_length=MAX_KEY_LENGTH)] | None = None
    """As `Idempotency-Key`."""
    version: Annotated[int, Whole(0, 2**53 - 1, "Use the game's `version`.")] | None = None
    """As `If-Match`."""
    ref: Annotated[str, Field(max_length=MAX_REF_LENGTH)] | None = None
    """Text of your own, which the reply repeats."""


class SocketUpdate(TypedDict):
    type: Literal["update"]
    ref: Annotated[str | None, about("That of the message which this answers.")]
    game: Game
    events: Annotated[list[Event], about("Those not yet sent on this socket.")]


class SocketProblem(TypedDict):
    type: Literal["problem"]
    ref: str | None
    problem: Problem


class SocketPing(TypedDict):
    type: Literal["ping"]
    time: Time
