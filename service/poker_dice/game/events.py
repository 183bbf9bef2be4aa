"""What happened in a game, in order."""

from typing import NamedTuple

from msgspec.structs import replace

from poker_dice.game.state import Game, Reason, RoundResult, Stored
from poker_dice.rules.ruleset import Dice


class _Fact(Stored, frozen=True):
    """A fact's `tag` is its stored `type`."""


class Created(_Fact, frozen=True, tag="created"):
    pass


class Joined(_Fact, frozen=True, tag="joined"):
    name: str


class BetPlaced(_Fact, frozen=True, tag="bet"):
    amount: int


class Rolled(_Fact, frozen=True, tag="rolled"):
    dice: Dice
    client_seed: str


class Rerolled(_Fact, frozen=True, tag="rerolled"):
    dice: Dice
    client_seed: str
    throw: int
    indices: tuple[int, ...]


class RoundSettled(_Fact, frozen=True, tag="round_settled"):
    result: RoundResult


class Finished(_Fact, frozen=True, tag="finished"):
    reason: Reason
    winner: int | None
    credits: tuple[int, ...] | None
    by_owner: bool = False


class Rematched(_Fact, frozen=True, tag="rematched"):
    next_game_id: str


class Started(_Fact, frozen=True, tag="started"):
    pass


class Anted(_Fact, frozen=True, tag="anted"):
    amount: int


class Called(_Fact, frozen=True, tag="called"):
    amount: int


class Raised(_Fact, frozen=True, tag="raised"):
    amount: int


class Folded(_Fact, frozen=True, tag="folded"):
    pass


class Left(_Fact, frozen=True, tag="left"):
    reason: Reason
    by_owner: bool = False


class Missed(_Fact, frozen=True, tag="missed"):
    grace_left: int


Fact = (
    Created
    | Joined
    | BetPlaced
    | Rolled
    | Rerolled
    | RoundSettled
    | Finished
    | Rematched
    | Started
    | Anted
    | Called
    | Raised
    | Folded
    | Left
    | Missed
)

# Each fact with the seat that caused it, if one did.
Facts = list[tuple[int | None, Fact]]

# What a rule returns: the changed game, and facts that `record` has yet to number.
Outcome = tuple[Game, Facts]


class Event(Stored, frozen=True):
    seq: int
    at: int
    round: int
    seat: int | None
    fact: Fact


class Step(NamedTuple):
    """A game and the events that led to it from an earlier version."""

    game: Game
    events: tuple[Event, ...]

    def then(self, later: "Step") -> "Step":
        return Step(later.game, self.events + later.events)


def record(before: Game, after: Game, facts: Facts, now: int) -> Step:
    """Numbers the facts of one move and restarts the turn clock."""
    events = tuple(
        [
            Event(seq, now, before.round, seat, fact)
            for seq, (seat, fact) in enumerate(facts, before.version + 1)
        ]
    )
    seconds = after.turn_seconds
    deadline = None if seconds is None or after.turn is None else now + seconds * 1000
    game = replace(after, version=events[-1].seq, turn_deadline=deadline)
    return Step(game, events)
