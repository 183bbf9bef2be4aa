"""Request bodies. An optional field may be left out or be null."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, FailFast, Field

from poker_dice.api.fields import Hand, Indices, Items, Name, OneOf, RulesetId, Whole
from poker_dice.game.state import (
    MAX_BET,
    MAX_CREDITS,
    MAX_ROUNDS,
    MAX_TURN_SECONDS,
    MIN_BET,
    Kind,
    Mode,
)
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.ruleset import Category
from poker_dice.strategy.question import Goal

_MOST_REROLLS = max(ruleset.rerolls for ruleset in RULESETS.values())


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class RulesetBody(RequestBody):
    ruleset: RulesetId | None = None
    """`five-dice` by default, or `three-dice` where payouts are needed."""


class ScoreRequest(RulesetBody):
    dice: Hand
    """As many dice as the ruleset has, each from 1 to its `sides`, in any order."""


class BatchRequest(RulesetBody):
    hands: Annotated[list[Hand], FailFast(), Items(1, 10_000, "Send a list of 1 to 10,000 hands.")]


class CompareRequest(RulesetBody):
    hands: Annotated[list[Hand], Items(2, 10, "Send a list of 2 to 10 hands.")]


class AdviceRequest(RulesetBody):
    dice: Hand
    rerolls_left: Annotated[int, Whole(1, _MOST_REROLLS)] | None = None
    """At most the ruleset's `rerolls`, which is the default."""
    goal: Annotated[str, OneOf(Goal)] | None = None
    """`win` (the default) a duel round, earn the best `payout`, or `reach` a `target`."""
    against: Hand | None = None
    """For `win`: the hand to beat. Without it, the opponent is yet to play, and plays perfectly."""
    target: Annotated[str, OneOf(Category)] | None = None
    """For `reach`: this category or a better one."""


class PlayerOptions(RequestBody):
    name: Name | None = None
    """Any script, emoji included. Trimmed and NFC-normalised."""
    kind: Annotated[str, OneOf(Kind)] | None = None
    """`local` (the default, and always seat 0), `remote` (joins by invite) or `bot`."""


class CreateGameRequest(RulesetBody):
    mode: Annotated[str, OneOf(Mode)] | None = None
    """`solo` (the default) and `credits` have one seat, `duel` has two."""
    players: (
        Annotated[list[PlayerOptions], Items(1, 2, "List one player, or two for a duel.")] | None
    ) = None
    """One for each seat."""
    credits: Annotated[int, Whole(1, MAX_CREDITS)] | None = None
    """What each player starts with, 100 by default. Not for `solo`."""
    rounds: Annotated[int, Whole(1, MAX_ROUNDS)] | None = None
    """Without it the game is open-ended, up to 10,000 rounds."""
    turn_seconds: Annotated[int, Whole(1, MAX_TURN_SECONDS)] | None = None
    """The time for each move, a day by default. Only with a remote seat."""
    seed: Annotated[str, Field(min_length=1, max_length=128)] | None = None
    """Makes the dice repeatable, for tests. Not with a remote seat."""


class JoinRequest(RequestBody):
    invite: Annotated[str, Field(max_length=255)]
    """From `invites` in the answer that created the game."""
    name: Name | None = None


class SeatRequest(RequestBody):
    seat: Annotated[int, Whole(0, 1)] | None = None
    """If given, the request is refused unless it is this seat's to make."""


class BetRequest(SeatRequest):
    amount: Annotated[int, Whole(MIN_BET, MAX_BET)]
    """Within the game's `bet_limits`."""


class RollRequest(SeatRequest):
    client_seed: Annotated[str, Field(max_length=64)] | None = None
    """Mixed into the dice. Without one, the last one given in this game is used."""


class RerollRequest(RollRequest):
    indices: Indices
    """The positions **to throw again**, from 0. `[]` keeps the hand and ends the turn."""
