"""The parts of the API's responses that this client reads. Other fields and events are ignored."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, PlainValidator, model_validator

_PathSegment = Annotated[str, Field(pattern=r"^[A-Za-z0-9_~.-]{1,200}$")]


class Problem(BaseModel):
    code: str
    detail: str


class Rules(BaseModel):
    dice_count: Annotated[int, Field(ge=1, le=1000)]
    # A die is made from one byte.
    sides: Annotated[int, Field(ge=1, le=256)]
    faces: list[str]
    rerolls: int
    wild: int | None


class RankingRow(BaseModel):
    category: str
    payout: int | None


class Ruleset(Rules):
    categories: list[RankingRow]


class Rulesets(BaseModel):
    rulesets: list[Ruleset]


class Hand(BaseModel):
    dice: list[int]
    category: str
    label: str
    strength: int
    played_as: list[int] | None


class Player(BaseModel):
    name: str
    kind: str
    credits: int | None
    bet: int | None
    hand: Hand | None
    rerolls_left: int
    actions: list[str]
    status: str
    starting_credits: int | None


class BetLimits(BaseModel):
    min: int
    max: int


class Betting(BaseModel):
    to_call: int
    max_raise: int


class Fairness(BaseModel):
    scheme: str
    commitment: str
    server_seed: str | None
    seeded: bool
    scripted: bool


class Result(BaseModel):
    reason: str
    winner: int | None
    places: list[int | None] | None


class Game(BaseModel):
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
    players: Annotated[list[Player], Field(min_length=1)]
    fairness: Fairness
    result: Result | None

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @property
    def is_table(self) -> bool:
        return self.mode == "table"

    @model_validator(mode="after")
    def _turn_is_a_seat(self) -> Self:
        if self.turn is not None and not 0 <= self.turn < len(self.players):
            raise ValueError("no such seat")
        return self


class CreatedGame(Game):
    token: _PathSegment | None


class Event(BaseModel):
    seq: int


class Started(Event):
    pass


class Anted(Event):
    amount: int


class SeatEvent(Event):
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
        return (Rerolled if self.throw else Rolled).model_validate({**dict(self), "hand": hand})


class ShownHand(BaseModel):
    seat: int
    hand: Hand
    place: int
    won: int


class RoundSettled(Event):
    round: int
    hands: list[Hand]
    showdown: list[ShownHand] | None
    bets: list[int] | None
    winner: int | None
    explanation: str
    credit_changes: list[int] | None
    credits: list[int] | None


class Finished(Event, Result):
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


def _event_of_its_type(given: Any) -> Event:
    kind = given.get("type") if isinstance(given, dict) else None
    return _EVENTS.get(str(kind), Event).model_validate(given, strict=True)


_AnyEvent = Annotated[Event, PlainValidator(_event_of_its_type)]


class Move(Game):
    events: list[_AnyEvent]
    own_hand: Hand | None


class EventPage(BaseModel):
    events: list[_AnyEvent]
    has_more: bool
