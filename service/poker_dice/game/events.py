"""What happened in a game, in order."""

from dataclasses import dataclass
from typing import NamedTuple

from poker_dice.game.state import Game, Reason, RoundResult
from poker_dice.rules.ruleset import Dice


@dataclass(frozen=True, slots=True)
class Created:
    pass


@dataclass(frozen=True, slots=True)
class Joined:
    name: str


@dataclass(frozen=True, slots=True)
class BetPlaced:
    amount: int


@dataclass(frozen=True, slots=True)
class Rolled:
    dice: Dice
    client_seed: str


@dataclass(frozen=True, slots=True)
class Rerolled:
    dice: Dice
    client_seed: str
    throw: int
    indices: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RoundSettled:
    result: RoundResult


@dataclass(frozen=True, slots=True)
class Finished:
    reason: Reason
    winner: int | None
    credits: tuple[int, ...] | None


@dataclass(frozen=True, slots=True)
class Rematched:
    next_game_id: str


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(frozen=True, slots=True)
class Anted:
    amount: int


@dataclass(frozen=True, slots=True)
class Called:
    amount: int


@dataclass(frozen=True, slots=True)
class Raised:
    amount: int


@dataclass(frozen=True, slots=True)
class Folded:
    pass


@dataclass(frozen=True, slots=True)
class Left:
    reason: Reason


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
)

# Each fact with the seat that caused it, if one did.
Facts = list[tuple[int | None, Fact]]

# What a rule makes of a game, before the facts are numbered.
Outcome = tuple[Game, Facts]


class Event(NamedTuple):
    seq: int
    at: int
    round: int
    seat: int | None
    fact: Fact


class Step(NamedTuple):
    """A game and the events that led to it from an earlier version."""

    game: Game
    events: tuple[Event, ...]

    @property
    def version_before(self) -> int:
        return self.game.version - len(self.events)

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
    seconds = after.setup.turn_seconds
    deadline = None if seconds is None or after.turn is None else now + seconds * 1000
    game = after._replace(version=events[-1].seq, turn_deadline=deadline, deadline_moved=False)
    return Step(game, events)
