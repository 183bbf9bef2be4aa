"""The bodies that create and join a game. An optional field may be left out or be null."""

import json
from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool

from poker_dice.api.games.schemas import BotLevel, PlayerKind
from poker_dice.api.http.fields import (
    Name,
    empty_as_absent,
    empty_as_object,
    items,
    matching,
    whole,
)
from poker_dice.api.http.schemas import RequestBody
from poker_dice.api.rulesets.schemas import Mode
from poker_dice.api.scoring.schemas import Hand, RulesetBody
from poker_dice.errors import Flaw
from poker_dice.game import state
from poker_dice.game.matches import NAMED_POOL
from poker_dice.game.modes import MODES
from poker_dice.game.option_checks import option_flaws
from poker_dice.game.options import Options, SeatOptions
from poker_dice.play.caller import MAX_USER_ID
from poker_dice.rules.catalog import choose_ruleset
from poker_dice.rules.checks import hands_flaws
from poker_dice.rules.ruleset import Ruleset

Credits = Annotated[int, *whole(1, state.MAX_CREDITS)]
Rounds = Annotated[int, *whole(1, state.MAX_ROUNDS)]
Wins = Annotated[int, *whole(1, state.MAX_WINS)]
Ante = Annotated[int, *whole(1, state.MAX_ANTE)]
RaiseLimit = Annotated[int, *whole(0, state.MAX_RAISE_LIMIT)]
TurnSeconds = Annotated[int, *whole(1, state.MAX_TURN_SECONDS)]
GraceMoves = Annotated[int, *whole(0, state.MAX_GRACE_MOVES)]

_Metadata = Annotated[
    dict[Annotated[str, Field(min_length=1, max_length=40)], Annotated[str, Field(max_length=200)]],
    Field(max_length=16),
    BeforeValidator(empty_as_object),
]

_POOL_HINT = 'Use 1 to 40 lower-case letters, digits and hyphens, such as "friday-2027-w01".'


class PlayerOptions(RequestBody):
    name: Name | None = None
    """Any script, emoji included. Trimmed and NFC-normalised."""
    kind: PlayerKind | None = None
    """`local` (the default, and always seat 0), `remote` (joins by invite) or `bot`."""
    level: BotLevel | None = None
    """For a bot: `easy`, `normal` or `best` (the default)."""
    credits: Credits | None = None
    """In a duel or at a table: what this seat starts with, in place of the game's `credits`."""
    user_id: Annotated[str, Field(min_length=1, max_length=MAX_USER_ID)] | None = None
    """Only for the service's owner: seats this user at once. Give one for every human."""


_Players = Annotated[
    list[PlayerOptions], *items(1, state.MAX_SEATS, "List one player for each seat, six at most.")
]


class CreateGameRequest(RulesetBody):
    mode: Mode | None = None
    """`solo` (the default) and `credits` have one seat, `duel` two, and `table` two to six."""
    players: Annotated[_Players | None, BeforeValidator(empty_as_absent)] = None
    """One for each seat. Empty counts as left out."""
    credits: Credits | None = None
    """What each player starts with, 100 by default. Not for `solo`."""
    rounds: Rounds | None = None
    """Without it the game is open-ended, up to 10,000 rounds."""
    wins: Wins | None = None
    """In a duel or at a table: the first seat to win this many rounds wins the game."""
    ante: Ante | None = None
    """At a table: what each seat pays into each round's pot, 1 by default."""
    raise_limit: RaiseLimit | None = None
    """At a table: the most that one raise adds. With 0, the default, there is no betting."""
    hidden: StrictBool | None = None
    """At a table with one local seat at most: each seat sees only its own dice until the showdown,
    in a move's `own_hand`."""
    turn_seconds: TurnSeconds | None = None
    """The time for each move. By default a day with a remote seat, and otherwise no limit."""
    grace_moves: GraceMoves | None = None
    """With a clock: how many deadlines in a row a seat may miss before it leaves, 0 by default. For
    each, the service makes the seat's most passive move."""
    pool: Annotated[str, *matching(NAMED_POOL, _POOL_HINT)] | None = None
    """Only for the service's owner, at a table for two or more users: rates the game, on the
    leaderboard of this name."""
    token_required: StrictBool | None = None
    """Whether moves need the `token` in the answer, so that the `id` only lets others watch. By
    default true with a remote seat or hidden dice, or for a signed-in user."""
    metadata: _Metadata | None = None
    """Up to 16 pairs of text of your own, shown to all who can read the game."""
    seed: Annotated[str, Field(min_length=1, max_length=128)] | None = None
    """Makes the dice repeatable, for tests. With a remote seat, only on a server for tests."""
    script: Annotated[list[Hand], *items(0, 200, "List up to 200 throws.")] | None = None
    """The next throws, for tests, each a full list of dice. A reroll takes those at its indices."""

    def rules(self) -> Ruleset:
        mode = MODES[self.mode or state.Mode.SOLO]
        return choose_ruleset(self.ruleset, needs_payouts=mode.needs_payouts)

    def ruleset_flaws(self) -> Iterable[Flaw]:
        """A script's errors are listed with those of the other options."""
        if self.script and any(hands_flaws(self.rules(), self.script, ("script",))):
            return option_flaws(self.options())
        return ()

    def options(self) -> Options:
        players = [
            SeatOptions(each.name, self._kind_of(each), each.level, each.user_id, each.credits)
            for each in self.players or ()
        ]
        return Options(
            ruleset=self.rules(),
            mode=self.mode or state.Mode.SOLO,
            players=tuple(players) or None,
            credits=self.credits,
            rounds=self.rounds,
            turn_seconds=self.turn_seconds,
            seed=self.seed,
            wins=self.wins,
            ante=self.ante,
            raise_limit=self.raise_limit,
            metadata=tuple((self.metadata or {}).items()),
            script=tuple(map(tuple, self.script or ())),
            token_required=self.token_required,
            hidden=self.hidden or None,
            grace_moves=self.grace_moves or 0,
            pool=self.pool,
        )

    def _kind_of(self, player: PlayerOptions) -> state.Kind:
        if player.user_id is None or player.kind is state.Kind.BOT:
            return player.kind or state.Kind.LOCAL
        users = sum(each.user_id is not None for each in self.players or ())
        return state.Kind.REMOTE if users > 1 else state.Kind.LOCAL

    def defaults(self) -> dict[str, object]:
        options = self.options()
        clock = {"turn_seconds": state.MAX_TURN_SECONDS} if options.has_remote_seat else {}
        own = {"mode": options.mode, "grace_moves": 0, **MODES[options.mode].options, **clock}
        return super().defaults() | own

    def canonical_json(self) -> str:
        """Equal for equal requests, however they were written. Stored game ids depend on it."""
        return json.dumps(self.model_dump(exclude_none=True), sort_keys=True)


class JoinRequest(RequestBody):
    invite: Annotated[str, Field(max_length=255)]
    """From `invites` in the answer that created the game."""
    name: Name | None = None
