from collections.abc import Sequence
from typing import Annotated

from typing_extensions import TypeAliasType, TypedDict

from poker_dice.api.http.fields import RulesetId, one_of
from poker_dice.api.http.schemas import Time, about, built_on_demand
from poker_dice.api.rulesets.schemas import Mode, Rules
from poker_dice.api.scoring.schemas import DecidedBy, Score
from poker_dice.game import actions, dice, state

PlayerKind = TypeAliasType("PlayerKind", Annotated[state.Kind, *one_of(state.Kind)])
PlayerStatus = TypeAliasType("PlayerStatus", Annotated[state.Status, *one_of(state.Status)])
BotLevel = TypeAliasType("BotLevel", Annotated[state.Level, *one_of(state.Level)])
Phase = TypeAliasType("Phase", Annotated[state.Phase, *one_of(state.Phase)])
FinishReason = TypeAliasType("FinishReason", Annotated[state.Reason, *one_of(state.Reason)])
Action = TypeAliasType("Action", Annotated[actions.Action, *one_of(actions.Action)])
FairnessScheme = TypeAliasType("FairnessScheme", Annotated[str, *one_of(dice.SCHEMES)])
OwnHand = Annotated[
    Score | None,
    about("At a hidden table, the caller's latest dice, until it next rolls. Otherwise null."),
]
UserIds = Annotated[list[str | None], about("By seat, null where there is no user.")]


class Player(TypedDict):
    """A seat in one game."""

    seat: int
    name: str
    hand: Annotated[
        Score | None,
        about("Stays until the next round's first roll. If `hidden`, null until the game is over."),
    ]
    actions: Annotated[Sequence[Action], about("Exactly what this seat may do now.")]
    rerolls_left: int
    kind: PlayerKind
    level: Annotated[BotLevel | None, about("A bot's.")]
    player_id: Annotated[str | None, about("The player whose seat this is.")]
    status: Annotated[
        PlayerStatus,
        about(
            "`waiting` to be joined, `playing` (a contender for this round), `folded` for this "
            "round, `out` of credits, `left`, or `empty` because play started without it."
        ),
    ]
    starting_credits: Annotated[int | None, about("The game's, unless this seat has its own.")]
    credits: Annotated[int | None, about("Not counting `bet`. Null in `solo`.")]
    bet: Annotated[int | None, about("What this seat has in the pot.")]
    rounds_won: Annotated[int | None, about("Settled rounds that this seat won alone.")]


class BetLimits(TypedDict):
    min: int
    max: int


class Betting(TypedDict):
    """For the seat on turn at a table, in phase `raise`."""

    to_call: Annotated[int, about("What a call costs, which may be 0.")]
    max_raise: Annotated[int, about("The most that `amount` may be, on top of the call.")]


class ShownHand(TypedDict):
    seat: int
    hand: Score
    place: int
    won: Annotated[int, about("This seat's share of the pot.")]


class RoundResult(TypedDict):
    """Lists of numbers have one for each seat. Those about credits are null in `solo`."""

    round: int
    hands: Annotated[list[Score], about("By seat. Empty at a table: see `showdown`.")]
    showdown: Annotated[
        list[ShownHand] | None,
        about("A table's contenders, best first. If `hidden`, empty when only one was left."),
    ]
    bets: Sequence[int] | None
    winner: Annotated[int | None, about("A seat; null for a tie or a game of one seat.")]
    decided_by: DecidedBy | None
    explanation: str
    credit_changes: Sequence[int] | None
    credits: Sequence[int] | None


class GameResult(TypedDict):
    reason: FinishReason
    winner: Annotated[int | None, about("The seat that is alone in first place.")]
    places: Annotated[
        Sequence[int | None] | None,
        about("By seat, null for an empty one. Null altogether if there was no contest."),
    ]


class Fairness(TypedDict):
    scheme: FairnessScheme
    commitment: Annotated[str, about("The SHA-256 of `server_seed`, shown from the start.")]
    server_seed: Annotated[str | None, about("Shown once the game is finished.")]
    seeded: Annotated[bool, about("Whether the game's creator chose the dice with `seed`.")]
    scripted: Annotated[bool, about("Whether it had a `script`, whose dice cannot be checked.")]


class GameState(TypedDict):
    id: str
    version: Annotated[int, about("The `seq` of the last event, and the `ETag`.")]
    round: int
    phase: Phase
    turn: Annotated[int | None, about("The seat that is to move.")]
    players: list[Player]
    last_round: RoundResult | None
    result: GameResult | None
    pot: Annotated[int | None, about("The sum of all bets. Null in `solo`.")]
    bet_limits: BetLimits | None
    betting: Betting | None
    lead: Annotated[int | None, about("The seat that goes first in this round.")]
    turn_deadline: Annotated[
        Time | None,
        about("When the seat on turn times out. An outage puts it off, at the same `version`."),
    ]
    starts_at: Annotated[Time | None, about("When a waiting match stops waiting.")]
    rated: Annotated[
        bool,
        about(
            "Whether its finish changes ratings: a game with a `pool` that has two or more humans "
            "in it when a human first moves."
        ),
    ]
    next_game_id: Annotated[str | None, about("The rematch, once someone has asked for it.")]
    expires_at: Time | None


class GameSetup(TypedDict):
    ruleset: RulesetId
    mode: Mode
    rules: Rules
    rounds: int | None
    wins: Annotated[int | None, about("The rounds that a seat must win to take the game.")]
    starting_credits: Annotated[int | None, about("For a seat that has no purse of its own.")]
    ante: int | None
    raise_limit: int | None
    hidden: Annotated[bool, about("Whether each seat sees only its own dice until the showdown.")]
    turn_seconds: int | None
    grace_moves: Annotated[int, about("How many deadlines in a row a seat may miss, and stay.")]
    token_required: Annotated[bool, about("Whether the `id` alone only lets you watch.")]
    metadata: dict[str, str]
    pool: Annotated[
        str | None, about("Where it is rated: a match's options, or a name that the owner gave.")
    ]
    previous_game_id: Annotated[str | None, about("The game that this is a rematch of.")]
    fairness: Fairness
    created_at: Time


@built_on_demand
class Game(GameState, GameSetup):
    """Every caller sees the same. Every field is present, null where it does not apply."""


class Invite(TypedDict):
    seat: Annotated[int, about("A remote seat. A join takes the lowest that is free.")]
    invite: str


@built_on_demand
class CreatedGame(Game):
    token: Annotated[
        str | None,
        about(
            "For the local seats, and shown only here. Null without `token_required`, and in a "
            "game for named users."
        ),
    ]
    invites: Annotated[
        list[Invite], about("One for each remote seat, all with the same invite. Shown only here.")
    ]


@built_on_demand
class SeatedGame(Game):
    seat: Annotated[int, about("The caller's.")]


@built_on_demand
class JoinedGame(SeatedGame):
    token: Annotated[
        str,
        about(
            "This seat's, shown only here. A player who asks again gets the player's own, which "
            "for a user is empty."
        ),
    ]


class OwnSeat(TypedDict):
    seats: Annotated[
        list[int], about("Empty for a watcher. Without `token_required`, all the local seats.")
    ]
    hand: OwnHand
