"""The parts of the API's answers that this client reads. Other fields and events are ignored."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, Discriminator, Field, Tag, model_validator


class Problem(BaseModel):
    code: str
    detail: str


class Rules(BaseModel):
    dice_count: Annotated[int, Field(ge=1, le=1000)]
    # A die is made from one byte.
    sides: Annotated[int, Field(ge=1, le=256)]
    faces: list[str]
    rerolls: int


class Rulesets(BaseModel):
    rulesets: list[Rules]


class Hand(BaseModel):
    dice: list[int]
    label: str


class Player(BaseModel):
    name: str
    kind: str
    credits: int | None
    bet: int | None
    hand: Hand | None


class BetLimits(BaseModel):
    min: int
    max: int


class Fairness(BaseModel):
    scheme: str
    commitment: str
    server_seed: str | None
    seeded: bool


class Game(BaseModel):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_~.-]{1,200}$")]
    version: int
    rules: Rules
    phase: str
    turn: int | None
    bet_limits: BetLimits | None
    players: Annotated[list[Player], Field(min_length=1)]
    fairness: Fairness

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @model_validator(mode="after")
    def _turn_is_a_seat(self) -> Self:
        if self.turn is not None and not 0 <= self.turn < len(self.players):
            raise ValueError("no such seat")
        return self


class Event(BaseModel):
    seq: int


class BetPlaced(Event):
    seat: int
    amount: int


class Throw(Event):
    round: int
    seat: int
    throw: int
    client_seed: str
    hand: Hand


class Rolled(Throw):
    pass


class Rerolled(Throw):
    indices: list[int]


class RoundSettled(Event):
    round: int
    hands: list[Hand]
    winner: int | None
    explanation: str
    credit_changes: list[int] | None
    credits: list[int] | None


class Finished(Event):
    reason: str
    winner: int | None


def _tag(event: Any) -> str:
    given = event.get("type") if isinstance(event, dict) else None
    known = ("bet", "rolled", "rerolled", "round_settled", "finished")
    return str(given) if given in known else "other"


_AnyEvent = Annotated[
    Annotated[BetPlaced, Tag("bet")]
    | Annotated[Rolled, Tag("rolled")]
    | Annotated[Rerolled, Tag("rerolled")]
    | Annotated[RoundSettled, Tag("round_settled")]
    | Annotated[Finished, Tag("finished")]
    | Annotated[Event, Tag("other")],
    Discriminator(_tag),
]


class Move(Game):
    events: list[_AnyEvent]


class EventPage(BaseModel):
    events: list[_AnyEvent]
    has_more: bool
