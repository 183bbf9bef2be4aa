"""Each move's body, which the routes and the socket share."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from poker_dice.api.events.schemas import Event
from poker_dice.api.games.schemas import Game, OwnHand
from poker_dice.api.http.fields import Indices, whole
from poker_dice.api.http.schemas import RequestBody, about, built_on_demand
from poker_dice.game import actions
from poker_dice.game.actions import Action
from poker_dice.game.state import MAX_BET, MAX_SEATS, MIN_BET


class SeatRequest(RequestBody):
    seat: Annotated[int, *whole(0, MAX_SEATS - 1)] | None = None
    """If given, the request is refused unless it is this seat's to make."""


class BetRequest(SeatRequest):
    amount: Annotated[int, *whole(MIN_BET, MAX_BET)]
    """Within the game's `bet_limits`."""


class RaiseRequest(SeatRequest):
    amount: Annotated[int, *whole(1, 2**53 - 1, "Use a whole number from 1 to `max_raise`.")]
    """What to add on top of the call: at most the game's `betting.max_raise`."""


class RollRequest(SeatRequest):
    client_seed: Annotated[str, Field(max_length=64)] | None = None
    """Mixed into the dice. Without one, the last one given in this game is used."""


class RerollRequest(RollRequest):
    indices: Indices
    """The positions **to throw again**, from 0, once each. `[]` keeps the hand and ends the
    turn."""


# Each action's body model, and a function that turns a body into the move.
MOVES: dict[Action, tuple[type[SeatRequest], Callable[[Any], actions.Move]]] = {
    Action.BET: (BetRequest, lambda body: actions.Bet(body.amount)),
    Action.ROLL: (RollRequest, lambda body: actions.Roll(body.client_seed)),
    Action.REROLL: (
        RerollRequest,
        lambda body: actions.Reroll(tuple(body.indices), body.client_seed),
    ),
    Action.CALL: (SeatRequest, lambda _: actions.Call()),
    Action.RAISE: (RaiseRequest, lambda body: actions.Raise(body.amount)),
    Action.FOLD: (SeatRequest, lambda _: actions.Fold()),
    Action.START: (SeatRequest, lambda _: actions.Start()),
    Action.QUIT: (SeatRequest, lambda _: actions.Quit()),
}


@built_on_demand
class Move(Game):
    """The game after a move."""

    own_hand: OwnHand
    events: Annotated[list[Event], about("What this request caused, bots' moves included.")]
