"""The socket's messages. OpenAPI has no place for a WebSocket, so they are listed as schemas."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, create_model
from typing_extensions import TypedDict

from poker_dice.api.events.schemas import Event
from poker_dice.api.games.schemas import Game, OwnHand
from poker_dice.api.http.fields import Indices, matching, one_of, whole
from poker_dice.api.http.schemas import RequestBody, Time, about
from poker_dice.api.moves.schemas import MOVES, RollRequest, SeatRequest
from poker_dice.api.problems.schemas import Problem
from poker_dice.game.actions import Action
from poker_dice.play.games.idempotency import MAX_KEY_LENGTH

# Room for a long JWT. Node's HTTP server allows as much for all of a request's headers.
MAX_MESSAGE_BYTES = 16 * 1024
MAX_REF_LENGTH = 64


_REACTION_HINT = 'Use 1 to 24 lower-case letters, digits and underscores, such as "nice_roll".'
_Reaction = Annotated[str, *matching("[a-z0-9_]{1,24}", _REACTION_HINT)]
_Ref = Annotated[str | None, about("That of the message which this answers.")]


class _Envelope(RequestBody):
    token: Annotated[str, Field(max_length=MAX_MESSAGE_BYTES)] | None = None
    """A seat's or a player's, a user's JWT, or the owner's key."""
    ref: Annotated[str, Field(max_length=MAX_REF_LENGTH)] | None = None
    """Text of your own, which the reply repeats."""


class _MoveEnvelope(_Envelope):
    action: Annotated[Action, *one_of(MOVES)]
    key: Annotated[str, Field(min_length=1, max_length=MAX_KEY_LENGTH)] | None = None
    """As `Idempotency-Key`."""
    version: Annotated[int, *whole(0, 2**53 - 1, "Use the game's `version`.")] | None = None
    """As `If-Match`."""


class SocketMove(RollRequest, _MoveEnvelope):
    """What a client sends on the socket. Each action takes the fields of its route's body."""

    indices: Indices | None = None
    """For `reroll`: the positions to throw again."""
    amount: Annotated[int, *whole(1, 2**53 - 1, "Use a whole number from 1.")] | None = None
    """For `bet` and `raise`."""


class SocketHello(_Envelope):
    """Asks for presence and reactions. The socket then counts for the seats that `token` may play,
    or else as a watcher."""

    action: Annotated[str, *one_of(["hello"])]


class SocketReact(SeatRequest, _Envelope):
    """Shows a reaction to every socket that has said hello."""

    action: Annotated[str, *one_of(["react"])]
    reaction: _Reaction
    """A code that your front end turns into a picture or a phrase."""


# Pydantic would search the whole stack for the source of a model that has none.
_NO_SOURCE = ConfigDict(use_attribute_docstrings=False)

# The model of each action. A move's is stricter than SocketMove, with only that action's fields.
MESSAGES: dict[str, type[Any]] = {
    action: create_model("SocketMove", __base__=(body, _MoveEnvelope), __config__=_NO_SOURCE)
    for action, (body, _) in MOVES.items()
} | {"hello": SocketHello, "react": SocketReact}

# Refuses a message with no known action, and lists all its flaws.
UNKNOWN_MESSAGE = create_model(
    "SocketMessage",
    __base__=SocketMove,
    __config__=_NO_SOURCE,
    action=Annotated[str, *one_of(MESSAGES)],
    reaction=(_Reaction | None, None),
)


class SocketUpdate(TypedDict):
    type: Literal["update"]
    ref: _Ref
    game: Game
    events: Annotated[list[Event], about("Those not yet sent on this socket.")]
    own_hand: NotRequired[OwnHand]  # only in the reply to a move


class SocketPresence(TypedDict):
    """A seat in neither list is unknown, such as a bot or a client that plays over HTTP."""

    type: Literal["presence"]
    ref: _Ref
    here: Annotated[list[int], about("The seats that have a socket, or had one 5 seconds ago.")]
    away: Annotated[list[int], about("The seats whose last socket closed before that.")]
    watchers: Annotated[int, about("The sockets that have said hello and count for no seat.")]


class SocketReaction(TypedDict):
    type: Literal["reaction"]
    ref: _Ref
    seat: int
    reaction: Annotated[str, about("Show only the codes that you know.")]


class SocketProblem(TypedDict):
    type: Literal["problem"]
    ref: str | None
    problem: Problem


class SocketPing(TypedDict):
    type: Literal["ping"]
    time: Time
