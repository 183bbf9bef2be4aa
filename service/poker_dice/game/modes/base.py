"""The one interface behind every mode."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from poker_dice.game.actions import Action, Wager
from poker_dice.game.events import Outcome
from poker_dice.game.state import Game, Phase, Reason, RoundResult
from poker_dice.rules.comparing import DecidedBy
from poker_dice.rules.ruleset import Dice, Ruleset


class Betting(NamedTuple):
    """For the seat on turn, in phase `raise`."""

    to_call: int
    max_raise: int


class Rivals(NamedTuple):
    """The other hands, as the seat on turn sees them. With none, a whole turn is still to come."""

    to_beat: Dice | None = None
    rerolled: tuple[Dice, ...] = ()
    to_reroll: tuple[Dice, ...] = ()


class Verdict(NamedTuple):
    decided_by: DecidedBy | None
    explanation: str


class ModeRules(ABC):
    """A mode says what a round is. Throwing dice, seating and legality are the same in all.

    Each method is given a move that is legal, and returns the game with the next seat on turn.
    """

    seats: ClassVar[range]
    # Those of `credits`, `wins`, `ante` and `raise_limit` that it takes, with their defaults.
    options: ClassVar[Mapping[str, int | None]] = {}
    wagers: ClassVar[frozenset[Action]] = frozenset()
    needs_payouts: ClassVar[bool] = False
    # Whether guests may come and go before play, which may then start with seats empty.
    has_lobby: ClassVar[bool] = False

    @abstractmethod
    def start(self, game: Game, asker: int | None) -> Outcome:
        """Begins the first round."""

    def before_roll(self, game: Game, seat: int) -> Outcome:
        """Takes what a roll costs, and at a round's first clears away the last round's hands."""
        return game, []

    def after_roll(self, game: Game, seat: int) -> Outcome:
        if rerolls := game.setup.ruleset.rerolls:
            return game._replace(phase=Phase.REROLL, rerolls_left=rerolls), []
        return self.end_turn(game, seat)

    @abstractmethod
    def end_turn(self, game: Game, seat: int) -> Outcome:
        """The seat's hand is final."""

    def wager(self, game: Game, seat: int, move: Wager) -> Outcome:
        """Needed only by a mode that has `wagers`."""
        raise NotImplementedError

    @abstractmethod
    def leave(self, game: Game, seat: int, reason: Reason) -> Outcome: ...

    def betting(self, game: Game) -> Betting | None:
        return None

    def rivals(self, game: Game) -> Rivals:
        return Rivals()

    @abstractmethod
    def judge(self, ruleset: Ruleset, result: RoundResult, names: Sequence[str]) -> Verdict:
        """Why a round came out as it did."""
