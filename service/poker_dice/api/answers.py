"""The shapes of answers.

They are typed dictionaries: mypy checks what `views` builds and Pydantic describes them in
OpenAPI, while no request pays for validating what the service itself has made.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema
from typing_extensions import TypeAliasType, TypedDict

from poker_dice.game import dice, legality, state
from poker_dice.rules import comparing, ruleset
from poker_dice.rules.catalog import RULESETS
from poker_dice.strategy import question


def open_enum(values: Iterable[str]) -> WithJsonSchema:
    return WithJsonSchema(
        {
            "anyOf": [{"type": "string", "enum": list(values)}, {"type": "string"}],
            "description": "An open enum: later releases may add values.",
        }
    )


def about(description: str) -> Any:
    return Field(description=description)


RulesetId = TypeAliasType("RulesetId", Annotated[str, open_enum(RULESETS)])
Category = TypeAliasType("Category", Annotated[str, open_enum(ruleset.Category)])
TieBreak = TypeAliasType("TieBreak", Annotated[str, open_enum(ruleset.TieBreak)])
DecidedBy = TypeAliasType("DecidedBy", Annotated[str, open_enum(comparing.DecidedBy)])
Goal = TypeAliasType("Goal", Annotated[str, open_enum(question.Goal)])
Mode = TypeAliasType("Mode", Annotated[str, open_enum(state.Mode)])
PlayerKind = TypeAliasType("PlayerKind", Annotated[str, open_enum(state.Kind)])
Phase = TypeAliasType("Phase", Annotated[str, open_enum(state.Phase)])
FinishReason = TypeAliasType("FinishReason", Annotated[str, open_enum(state.Reason)])
Action = TypeAliasType("Action", Annotated[str, open_enum(legality.Action)])
FairnessScheme = TypeAliasType("FairnessScheme", Annotated[str, open_enum([dice.SCHEME])])

Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
Exact = Annotated[str, about('The reduced fraction, such as "7/6" or "1".')]


class Score(TypedDict):
    """What a hand is worth."""

    ruleset: RulesetId
    dice: Annotated[Sequence[int], about("In their own order; nothing sorts them.")]
    category: Category
    label: str
    description: str
    rank: Annotated[int, about("Counts categories from 0, the worst.")]
    strength: Annotated[int, about("Within a ruleset the higher wins, and equal ones tie.")]
    counts: Annotated[Sequence[int], about("`counts[i]` dice show `i + 1`.")]
    scoring_indices: Annotated[Sequence[int], about("The dice that make the category.")]


class Scores(TypedDict):
    scores: list[Score]


class Comparison(Scores):
    winner: Annotated[int | None, about("An index into `hands`; null if the best hands tie.")]
    places: Annotated[Sequence[int], about("Each hand's place, such as `[1, 1, 3]`.")]
    decided_by: Annotated[DecidedBy | None, about("Between the best two hands.")]
    explanation: str


class RankingRow(TypedDict):
    category: Category
    label: str
    rank: int
    payout: Annotated[int | None, about("The net change in credits over a `credits` round.")]
    example: Sequence[int]


class Rules(TypedDict):
    dice_count: int
    sides: int
    faces: Annotated[Sequence[str], about("Show a die as `faces[die - 1]`.")]
    rerolls: int


class Ruleset(Rules):
    id: RulesetId
    name: str
    categories: Annotated[list[RankingRow], about("Best first.")]
    tie_break: TieBreak
    modes: Sequence[Mode]


class Rulesets(TypedDict):
    rulesets: list[Ruleset]


class CategoryOdds(TypedDict):
    category: Category
    count: int
    probability: float
    exact: Exact


class Odds(TypedDict):
    """The odds of one roll."""

    ruleset: RulesetId
    total: Annotated[int, about("How many different rolls there are.")]
    categories: list[CategoryOdds]


class AdviceOption(TypedDict):
    indices: Annotated[Sequence[int], about("The dice to throw again; none keeps the hand.")]
    value: Annotated[float, about("What this is worth for the goal, with best play afterwards.")]
    exact: Exact
    odds: Annotated[dict[str, float], about("The final hand's chance for each category.")]


class Advice(TypedDict):
    goal: Goal
    best: AdviceOption
    options: Annotated[list[AdviceOption], about("One for every subset of the dice, best first.")]


class Player(TypedDict):
    seat: int
    name: str
    kind: PlayerKind
    credits: Annotated[int | None, about("Not counting `bet`. Null in `solo`.")]
    bet: Annotated[int | None, about("The stake or bet on the table.")]
    rounds_won: Annotated[int | None, about("Settled rounds that gained credits.")]
    actions: Annotated[Sequence[Action], about("Exactly what this seat may do now.")]
    rerolls_left: int
    hand: Annotated[Score | None, about("Stays until the next round's first roll.")]


class BetLimits(TypedDict):
    min: int
    max: int


class RoundResult(TypedDict):
    """Lists have an item for each seat. Those about credits are null in `solo`."""

    round: int
    hands: list[Score]
    bets: Sequence[int] | None
    winner: Annotated[int | None, about("A seat; null for a tie or a game of one seat.")]
    explanation: str
    credit_changes: Sequence[int] | None
    credits: Sequence[int] | None


class GameResult(TypedDict):
    reason: FinishReason
    winner: Annotated[int | None, about("A seat; null for a draw, or with no opponent.")]


class Fairness(TypedDict):
    scheme: FairnessScheme
    commitment: Annotated[str, about("The SHA-256 of `server_seed`, shown from the start.")]
    server_seed: Annotated[str | None, about("Shown once the game is finished.")]
    seeded: Annotated[bool, about("Whether the game's creator chose the dice with `seed`.")]


class Game(TypedDict):
    """Every caller sees the same. Every field is present, null where it does not apply."""

    id: str
    version: Annotated[int, about("The `seq` of the last event, and the `ETag`.")]
    ruleset: RulesetId
    mode: Mode
    rules: Rules
    rounds: int | None
    starting_credits: int | None
    turn_seconds: int | None
    phase: Phase
    round: int
    turn: Annotated[int | None, about("The seat that is to move.")]
    turn_deadline: Time | None
    bet_limits: BetLimits | None
    players: list[Player]
    last_round: RoundResult | None
    result: GameResult | None
    next_game_id: Annotated[str | None, about("The rematch, once someone has asked for it.")]
    fairness: Fairness
    created_at: Time
    expires_at: Time | None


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
    hand: Score
    throw: Annotated[int, about("0 for the roll, then 1 and 2 for rerolls.")]
    client_seed: Annotated[str, about("The one in effect for this throw.")]


class RolledEvent(Throw):
    type: Literal["rolled"]


class RerolledEvent(Throw):
    type: Literal["rerolled"]
    indices: Sequence[int]


class RoundSettledEvent(RoundResult):
    type: Literal["round_settled"]
    seq: int
    at: Time
    seat: int | None


class FinishedEvent(EventBase, GameResult):
    type: Literal["finished"]
    credits: Sequence[int] | None


class RematchedEvent(EventBase):
    type: Literal["rematched"]
    next_game_id: str


Event = TypeAliasType(
    "Event",
    Annotated[
        CreatedEvent
        | JoinedEvent
        | BetEvent
        | RolledEvent
        | RerolledEvent
        | RoundSettledEvent
        | FinishedEvent
        | RematchedEvent,
        Field(
            discriminator="type",
            description="An open set: skip types that you do not know, as later releases may "
            "add some.",
        ),
    ],
)


class Move(Game):
    """The game after a move."""

    events: Annotated[list[Event], about("What this request caused, the bot's moves included.")]


class Invite(TypedDict):
    seat: int
    invite: str


class CreatedGame(Game):
    token: Annotated[str | None, about("Seat 0's, shown only here. Null without a remote seat.")]
    invites: Annotated[list[Invite], about("One for each remote seat, shown only here.")]


class JoinedGame(Game):
    seat: int
    token: Annotated[str, about("This seat's, shown only here.")]


class EventPage(TypedDict):
    events: list[Event]
    has_more: bool


class StreamMessage(TypedDict):
    """The data of an unnamed message in the stream. Its `id` is the game's version."""

    game: Game
    events: list[Event]


class StreamPing(TypedDict):
    """The data of a `ping` event in the stream."""

    time: Time


class Health(TypedDict):
    status: str
