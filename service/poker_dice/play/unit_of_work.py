"""Load, decide, commit, and retry on conflict.

Nothing here takes a lock. A commit succeeds only if what it changes is still at the version that
was read. The loser of a race runs its use case again, and so sees what the winner did.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from poker_dice.errors import GameNotFound, StoreUnavailable
from poker_dice.game.events import Step
from poker_dice.game.moves import pass_deadline
from poker_dice.game.state import Game
from poker_dice.play.build_commit import build_commit
from poker_dice.play.caller import Caller
from poker_dice.play.clock import expiry
from poker_dice.play.context import Context
from poker_dice.play.games import tokens
from poker_dice.play.games.turn_clock import extend_turn_during
from poker_dice.play.limits.store_deadline import outside_deadline, seconds_left
from poker_dice.play.players.waiting_seats import free_expired_seats
from poker_dice.play.records import GameChange, IdempotencyRecord, Profile, StoredGame
from poker_dice.play.repository import Commit, VersionConflict
from poker_dice.rules.ruleset import Ruleset

P = ParamSpec("P")
T = TypeVar("T")

# Limits the retries of background work, which has no deadline. A request times out before this.
_MAX_CONFLICTS = 120

log = logging.getLogger(__name__)


def transactional(
    decide: Callable[Concatenate["UnitOfWork", P], Awaitable[T]],
) -> Callable[Concatenate[Context, Caller, P], Coroutine[Any, Any, T]]:
    """Turns `decide(work, ...)` into the use case `decide(context, caller, ...)`.

    What `decide` has staged is committed when it returns. After a conflict it is run again.
    """

    @wraps(decide)
    async def run(context: Context, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        work = UnitOfWork(context, caller)
        conflicts = 0
        while True:
            try:
                result = await decide(work, *args, **kwargs)
                await work.commit()
                return result
            except VersionConflict:
                work.discard()
            await _pause_after(conflicts)
            conflicts += 1

    return run


async def _pause_after(earlier_conflicts: int) -> None:
    """Lets other requests run, for a millisecond longer after each conflict."""
    seconds = earlier_conflicts / 1000
    if seconds >= seconds_left() or earlier_conflicts >= _MAX_CONFLICTS:
        raise StoreUnavailable("The change kept conflicting with others. Try again shortly.")
    await asyncio.sleep(seconds)


class UnitOfWork:
    """Loads games, stages changes and commits them in one transaction.

    It builds a ruleset's lookup tables before it returns a game with that ruleset.
    """

    def __init__(self, context: Context, caller: Caller) -> None:
        self.context = context
        self.caller = caller
        self._staged = Commit(client=caller.client)
        self._is_counted = False
        self._clock_steps = context.heartbeat.settled_steps

    def now(self) -> int:
        return self.context.clock.now()

    async def load_and_advance(
        self, game_id: str, is_on_turn: Callable[[Game], Awaitable[bool]] | None = None
    ) -> StoredGame:
        """Loads a game. If its deadline has passed, this first commits the timeout or the start.

        If `is_on_turn` says that the caller has the turn, the caller cannot lose on time while the
        tables are built. Nobody else gets that, or any reader could buy the seat more time.
        """
        context = self.context
        now = self.now()
        stored = await context.repository.load(game_id) if tokens.is_id(game_id) else None
        if stored is None:
            raise GameNotFound
        expires_at = stored.expires_at
        if expires_at is not None and expires_at <= now and expires_at <= context.expiry_time():
            raise GameNotFound
        stored = await context.heartbeat.adjust_for_downtime(stored, now)
        game = stored.game
        is_due = game.deadline is not None and game.deadline <= now
        if not context.solver.is_warm(game.setup.ruleset):
            extends = not is_due and is_on_turn is not None and await is_on_turn(game)
            build = context.solver.warm(game.setup.ruleset, self.caller, for_game=True)
            if extends:
                build = extend_turn_during(context, stored, build)
            await outside_deadline(build)
        if not is_due:
            return stored
        commit = Commit(client=self.caller.client, essential=True)
        step = await free_expired_seats(context, game, now)
        if step.game.deadline == game.deadline:
            step = step.then(pass_deadline(step.game, self.now()))
        change = await build_commit(context, self.caller, commit, stored, step)
        await self._save(commit)
        if change.stored.waiting_pool:
            # The match lost an expired player, and its new deadline may be due too.
            return await self.load_and_advance(game_id)
        return change.stored

    async def advance_or_purge(self, game_id: str) -> StoredGame | None:
        """Like `load_and_advance`, but returns None for a missing game, and deletes an expired
        one, which frees its id and its pool."""
        repository = self.context.repository
        made_progress = True
        while True:
            with suppress(GameNotFound):
                return await self.load_and_advance(game_id)
            if await repository.load(game_id) is None:
                return None
            if not made_progress:
                raise StoreUnavailable("An expired game is in the way, and is yet to be removed.")
            made_progress = await repository.remove_expired(self.context.expiry_time()) > 0
            await asyncio.sleep(0)  # lets requests run between batches

    async def admit_creation(self, ruleset: Ruleset) -> None:
        """Builds the ruleset's tables, and counts the call against the caller's rate limit."""
        await outside_deadline(self.context.solver.warm(ruleset, self.caller))
        self._count_creation()

    async def create_game(self, step: Step) -> GameChange:
        """Stages a new game, and returns it as it will be saved."""
        await self.admit_creation(step.game.setup.ruleset)
        return await build_commit(self.context, self.caller, self._staged, None, step)

    async def update_game(
        self, before: StoredGame, step: Step, idempotency: IdempotencyRecord | None = None
    ) -> GameChange:
        """Stages a step, and returns it as it will be saved, with the bots' replies."""
        return await build_commit(
            self.context, self.caller, self._staged, before, step, idempotency
        )

    def create_profile(
        self, player_id: str, name: str, *, token_digest: str = "", user_id: str | None = None
    ) -> Profile:
        self._count_creation()
        now = self.now()
        expires_at = expiry(now, self.context.player_ttl_seconds)
        profile = Profile(player_id, name, token_digest, now, expires_at, user_id=user_id)
        self._staged.profiles = (*self._staged.profiles, profile)
        return profile

    def update_profile(self, profile: Profile) -> Profile:
        """Stages the profile at its next version, and returns that."""
        profile = profile._replace(version=profile.version + 1)
        self._staged.profiles = (*self._staged.profiles, profile)
        return profile

    def delete_profile(self, profile: Profile) -> None:
        self._staged.deleted = (*self._staged.deleted, profile)
        self.exempt_from_quotas()

    def exempt_from_quotas(self) -> None:
        """For the next commit. A client that is over its quota must still be able to leave."""
        self._staged.essential = True

    async def commit(self) -> None:
        """A use case calls this only if it needs a commit before it returns."""
        staged = self._staged
        if staged.games or staged.changes_players:
            self.discard()
            await self._save(staged)

    def discard(self) -> None:
        self._staged = Commit(client=self._staged.client)

    def _count_creation(self) -> None:
        """A call counts once, even if it is retried or makes both a player and a game."""
        if not self._is_counted:
            self.context.creation_limit.spend(self.caller)
            self._is_counted = True

    async def _save(self, commit: Commit) -> None:
        heartbeat = self.context.heartbeat
        if heartbeat.steps.total() != self._clock_steps:
            # The commit may mix times from before and after the step. And if this process has
            # slept, only a heartbeat can tell whether the others went on.
            await heartbeat.beat(seconds_left())
            self._clock_steps = heartbeat.settled_steps
            raise VersionConflict
        await self.context.repository.commit(commit)
        for change in commit.games:
            self.context.on_saved(change)
        for profile in commit.deleted:
            self.context.rooms.drop_player(profile.id)


# Reading a game is a use case too, since it writes if the game's deadline has passed.
read_and_advance = transactional(UnitOfWork.load_and_advance)


async def read_listed(
    context: Context,
    caller: Caller,
    game_ids: Iterable[str],
    is_open: bool | None,
    show: Callable[[StoredGame], T | None],
) -> list[T]:
    """Reads a list's games. Skips those that have expired, or no longer have the status asked for,
    since the read itself may finish a game by a timeout.

    Each is shown as soon as it is read, since a page may have more rulesets than stay warm.
    """

    async def read(game_id: str) -> T | None:
        try:
            stored = await read_and_advance(context, caller, game_id)
        except GameNotFound:
            return None
        except (ValueError, LookupError):
            # One game that cannot be decoded must not hide the others.
            log.exception("Could not read the listed game %s", game_id[:6])
            return None
        return show(stored) if is_open in (None, stored.is_open) else None

    found = await asyncio.gather(*map(read, game_ids))
    return [each for each in found if each is not None]
