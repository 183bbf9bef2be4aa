"""The one interface behind every mode."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from poker_dice.game.actions import Action, Wager
from poker_dice.game.events import Outcome
from poker_dice.game.state import Game, Phase, Reason, RoundResult
from poker_dice.rules.comparing import DecidedBy
from poker_dice.rules.ruleset import Ruleset


class Betting(NamedTuple):
    """For the seat on turn, in phase `raise`."""

    to_call: int
    max_raise: int


class Verdict(NamedTuple):
    decided_by: DecidedBy | None
    explanation: str


class ModeRules(ABC):
    """A mode says what a round is. Throwing dice, seating and legality are the same in all.

    Each method is given a move that is legal, and returns the game with the next seat on turn.
    """

    seats: ClassVar[range]
    # The options that only some modes accept, such as `credits` and `ante`, with their defaults.
    options: ClassVar[Mapping[str, int | None]] = {}
    wagers: ClassVar[frozenset[Action]] = frozenset()
    needs_payouts: ClassVar[bool] = False
    # Whether guests may come and go before play, which may then start with seats empty.
    has_lobby: ClassVar[bool] = False

    @abstractmethod
    def start(self, game: Game, asker: int | None) -> Outcome:
        """Begins the first round."""

    def before_roll(self, game: Game, seat: int) -> Outcome:
        """Takes the stake or ante, and clears the old hands at the first roll of a round."""
        return game, []

    def after_roll(self, game: Game, seat: int) -> Outcome:
        if rerolls := game.setup.ruleset.rerolls:
            return replace(game, phase=Phase.REROLL, rerolls_left=rerolls), []
        return self.end_turn(game, seat)

    @abstractmethod
    def end_turn(self, game: Game, seat: int) -> Outcome:
        """Called when the seat's hand is final."""

    def wager(self, game: Game, seat: int, move: Wager) -> Outcome:
        """Needed only by a mode that has `wagers`."""
        raise NotImplementedError

    @abstractmethod
    def leave(self, game: Game, seat: int, reason: Reason) -> Outcome: ...

    def betting(self, game: Game) -> Betting | None:
        return None

    @abstractmethod
    def judge(self, ruleset: Ruleset, result: RoundResult, names: Sequence[str]) -> Verdict:
        """Explains a round's result."""
