from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from poker_dice.api.games.schemas import GameResult, RoundResult
from poker_dice.api.http.fields import one_of
from poker_dice.api.http.schemas import Time, about, built_on_demand
from poker_dice.api.scoring.schemas import Score
from poker_dice.game.state import Reason

LeaveReason = TypeAliasType(
    "LeaveReason", Annotated[Reason, *one_of([Reason.QUIT, Reason.TIMEOUT])]
)


class EventBase(TypedDict):
    seq: Annotated[int, about("From 1, with no gaps.")]
    at: Time
    round: int
    seat: Annotated[int | None, about("Null if no seat caused it.")]


class CreatedEvent(EventBase):
    type: Literal["created"]


class JoinedEvent(EventBase):
    type: Literal["joined"]
    name: str


class BetEvent(EventBase):
    type: Literal["bet"]
    amount: int


class Throw(EventBase):
    throw: Annotated[int, about("0 for the roll, then from 1 for rerolls.")]
    client_seed: Annotated[str, about("The one in effect for this throw.")]


class RolledEvent(Throw):
    type: Literal["rolled"]
    hand: Score


class RerolledEvent(Throw):
    type: Literal["rerolled"]
    hand: Score
    indices: Sequence[int]


class ThrownEvent(Throw):
    """At a hidden table, in place of `rolled` and `rerolled`."""

    type: Literal["thrown"]
    hand: Annotated[Score | None, about("Null until the game is finished.")]
    indices: Annotated[Sequence[int], about("For a roll, all of them.")]


class RoundSettledEvent(RoundResult):
    type: Literal["round_settled"]
    seq: int
    at: Time
    seat: int | None


class RatingChange(TypedDict):
    before: int
    after: int


class FinishedEvent(EventBase, GameResult):
    type: Literal["finished"]
    credits: Sequence[int] | None
    ratings: Annotated[list[RatingChange | None] | None, about("By seat, after a rated game.")]
    by_owner: Annotated[bool, about("Whether the owner cancelled the game, or quit for `seat`.")]


class RematchedEvent(EventBase):
    type: Literal["rematched"]
    next_game_id: str


class StartedEvent(EventBase):
    type: Literal["started"]


class AntedEvent(EventBase):
    type: Literal["anted"]
    amount: Annotated[int, about("What each contender paid.")]


class CalledEvent(EventBase):
    type: Literal["called"]
    amount: Annotated[int, about("What it cost, which may be 0.")]


class RaisedEvent(EventBase):
    type: Literal["raised"]
    amount: Annotated[int, about("Above the call.")]


class FoldedEvent(EventBase):
    type: Literal["folded"]


class LeftEvent(EventBase):
    type: Literal["left"]
    reason: LeaveReason
    by_owner: Annotated[bool, about("Whether the owner quit for this seat.")]


class MissedEvent(EventBase):
    """The seat missed its deadline. Its next event is the move that the service made for it."""

    type: Literal["missed"]
    grace_left: Annotated[int, about("How many more it may miss in a row. At 0 it leaves next.")]


Event = TypeAliasType(
    "Event",
    Annotated[
        CreatedEvent
        | JoinedEvent
        | BetEvent
        | RolledEvent
        | RerolledEvent
        | ThrownEvent
        | RoundSettledEvent
        | FinishedEvent
        | RematchedEvent
        | StartedEvent
        | AntedEvent
        | CalledEvent
        | RaisedEvent
        | FoldedEvent
        | LeftEvent
        | MissedEvent,
        Field(
            discriminator="type",
            description="An open set: skip types that you do not know, as later releases may "
            "add some.",
        ),
    ],
)


@built_on_demand
class EventPage(TypedDict):
    events: list[Event]
    has_more: bool
