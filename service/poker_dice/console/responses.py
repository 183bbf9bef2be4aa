"""The parts of the API's responses that this client reads. Other fields and events are ignored."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

_PathSegment = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_~.-]{1,200}\Z")]
_Model = TypeVar("_Model")


class Problem(Struct):
    code: str
    detail: str


class Rules(Struct):
    dice_count: Annotated[int, Meta(ge=1, le=1000)]
    # A die is made from one byte.
    sides: Annotated[int, Meta(ge=1, le=256)]
    faces: list[str]
    rerolls: int
    wild: int | None


class RankingRow(Struct):
    category: str
    payout: int | None


class Ruleset(Rules):
    categories: list[RankingRow]


class Rulesets(Struct):
    rulesets: list[Ruleset]


class Hand(Struct):
    dice: list[int]
    category: str
    label: str
    strength: int
    played_as: list[int] | None


class Player(Struct):
    name: str
    kind: str
    credits: int | None
    bet: int | None
    hand: Hand | None
    rerolls_left: int
    actions: list[str]
    status: str
    starting_credits: int | None


class BetLimits(Struct):
    min: int
    max: int


class Betting(Struct):
    to_call: int
    max_raise: int


class Fairness(Struct):
    scheme: str
    commitment: str
    server_seed: str | None
    seeded: bool
    scripted: bool


class Result(Struct):
    reason: str
    winner: int | None
    places: list[int | None] | None


class Game(Struct):
    id: _PathSegment
    version: int
    ruleset: _PathSegment
    mode: str
    rules: Rules
    rounds: int | None
    wins: int | None
    phase: str
    turn: int | None
    bet_limits: BetLimits | None
    betting: Betting | None
    pot: int | None
    hidden: bool
    players: Annotated[list[Player], Meta(min_length=1)]
    fairness: Fairness
    result: Result | None

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @property
    def is_table(self) -> bool:
        return self.mode == "table"

    def __post_init__(self) -> None:
        if self.turn is not None and not 0 <= self.turn < len(self.players):
            raise ValueError("no such seat")


class CreatedGame(Game):
    token: _PathSegment | None


class Event:
    """Not a Struct, so that msgspec leaves the choice of a subclass to `_read_event`."""

    __slots__ = ()
    seq: int


class UnknownEvent(Struct, Event):
    seq: int


class KnownEvent(Struct, Event):
    seq: int


class Started(KnownEvent):
    pass


class Anted(KnownEvent):
    amount: int


class SeatEvent(KnownEvent):
    seat: int


class BetPlaced(SeatEvent):
    amount: int


class Called(SeatEvent):
    amount: int


class Raised(SeatEvent):
    amount: int


class Folded(SeatEvent):
    pass


class Left(SeatEvent):
    pass


class Missed(SeatEvent):
    pass


class Throw(SeatEvent):
    round: int
    throw: int
    client_seed: str
    hand: Hand


class Rolled(Throw):
    pass


class Rerolled(Throw):
    indices: list[int]


class HiddenThrow(SeatEvent):
    round: int
    throw: int
    client_seed: str
    indices: list[int]
    hand: Hand | None

    def with_hand(self, hand: Hand) -> Rolled | Rerolled:
        throw = (self.seq, self.seat, self.round, self.throw, self.client_seed, hand)
        return Rerolled(*throw, self.indices) if self.throw else Rolled(*throw)


class ShownHand(Struct):
    seat: int
    hand: Hand
    place: int
    won: int


class RoundSettled(KnownEvent):
    round: int
    hands: list[Hand]
    showdown: list[ShownHand] | None
    bets: list[int] | None
    winner: int | None
    explanation: str
    credit_changes: list[int] | None
    credits: list[int] | None


class Finished(KnownEvent):
    reason: str
    winner: int | None
    places: list[int | None] | None
    seat: int | None
    credits: list[int] | None


_EVENTS: dict[str, type[Event]] = {
    "started": Started,
    "anted": Anted,
    "bet": BetPlaced,
    "called": Called,
    "raised": Raised,
    "folded": Folded,
    "left": Left,
    "missed": Missed,
    "rolled": Rolled,
    "rerolled": Rerolled,
    "thrown": HiddenThrow,
    "round_settled": RoundSettled,
    "finished": Finished,
}


class Move(Game):
    events: list[Event]
    own_hand: Hand | None


class EventPage(Struct):
    events: list[Event]
    has_more: bool


def read_response(model: type[_Model], body: bytes) -> _Model:
    """Raises ValueError if the body is not JSON of this shape."""
    try:
        return msgspec.json.decode(body, type=model, dec_hook=_read_event)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _read_event(_: type, given: Any) -> Event:
    kind = given.get("type") if isinstance(given, dict) else None
    return msgspec.convert(given, _EVENTS.get(str(kind), UnknownEvent))
