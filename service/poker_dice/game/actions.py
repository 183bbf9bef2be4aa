"""What a seat can ask for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Action(StrEnum):
    BET = "bet"
    ROLL = "roll"
    REROLL = "reroll"
    QUIT = "quit"
    REMATCH = "rematch"
    CALL = "call"
    RAISE = "raise"
    FOLD = "fold"
    START = "start"


@dataclass(frozen=True, slots=True)
class Bet:
    action: ClassVar = Action.BET
    amount: int


@dataclass(frozen=True, slots=True)
class Roll:
    action: ClassVar = Action.ROLL
    client_seed: str | None = None


@dataclass(frozen=True, slots=True)
class Reroll:
    action: ClassVar = Action.REROLL
    indices: tuple[int, ...]
    client_seed: str | None = None


@dataclass(frozen=True, slots=True)
class Call:
    action: ClassVar = Action.CALL


@dataclass(frozen=True, slots=True)
class Raise:
    action: ClassVar = Action.RAISE
    amount: int


@dataclass(frozen=True, slots=True)
class Fold:
    action: ClassVar = Action.FOLD


@dataclass(frozen=True, slots=True)
class Start:
    action: ClassVar = Action.START


@dataclass(frozen=True, slots=True)
class Quit:
    action: ClassVar = Action.QUIT


Wager = Bet | Call | Raise | Fold
Move = Wager | Roll | Reroll | Start | Quit
