"""Reading a game as it stands, and saving a step with all that follows from it.

Nothing here takes a lock. A use case loads, decides, and saves only if the version is unchanged;
the loser of a race starts again and so sees what the winner did.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter

from poker_dice.errors import GameNotFound
from poker_dice.game import ending
from poker_dice.game.events import Left, Step
from poker_dice.game.moves import bot_on_turn, pass_deadline, with_more_time
from poker_dice.game.state import Game, Reason
from poker_dice.play import access, ratings
from poker_dice.play.advising import with_bot_moves
from poker_dice.play.clock import Clock
from poker_dice.play.creation_limit import CreationLimit
from poker_dice.play.deadline import RequestDeadline, uncounted
from poker_dice.play.profile import listings_of
from poker_dice.play.repository import Commit, GameChange, Repository, VersionConflict
from poker_dice.play.tables import Tables
from poker_dice.play.uptime import Uptime

# While a bot thinks, the deadline of the move that woke it is kept this many milliseconds away.
_HELD_OFF = 3000
_PLAYER_ID = attrgetter("player_id")


@dataclass(frozen=True)
class Games:
    repository: Repository
    clock: Clock
    uptime: Uptime
    tables: Tables
    creation_limit: CreationLimit
    game_ttl_seconds: int
    player_ttl_seconds: int
    test_games: bool
    on_saved: Callable[[Step], None]

    async def get(self, game_id: str, client: str = "") -> Game:
        """The game as it stands now: a deadline that has passed takes effect first."""
        while True:
            now = self.clock.now()
            game = await self.repository.load(game_id) if access.is_id(game_id) else None
            if game is None or (game.expires_at is not None and game.expires_at <= now):
                raise GameNotFound
            await uncounted(self.tables.ready(game.setup.ruleset, client, refusable=False))
            if ending.lacks_places(game):
                last = await self.repository.load_events(game_id, game.version - 2, game.version)
                return ending.completed(game, last)
            game = self.uptime.allow_for(game)
            if game.deadline is not None:
                game = await self.uptime.confirmed(game, now)
            if (deadline := game.deadline) is None or now < deadline:
                return game
            with suppress(VersionConflict):
                change = GameChange(pass_deadline(game, self.clock.now()))
                return (await self.save(game, change, Commit(client=client, essential=True))).game

    async def find(self, game_id: str, client: str = "") -> Game | None:
        """As `get`, but a game that has expired is also put out of the store, and of the way."""
        while True:
            with suppress(GameNotFound):
                return await self.get(game_id, client)
            if await self.repository.load(game_id) is None:
                return None
            await self.repository.remove_expired(self.clock.now())

    async def save(self, before: Game | None, change: GameChange, commit: Commit) -> Step:
        """Adds the change to the commit and makes that. Raises VersionConflict."""
        commit = await self.added(before, change, commit)
        await self.repository.commit(commit)
        for each in commit.games:
            self.on_saved(each.step)
        return commit.games[-1].step

    async def added(self, before: Game | None, change: GameChange, commit: Commit) -> Commit:
        """The commit, with the change, the bots' replies, and what they mean for the players."""
        step = change.step
        if bot_on_turn(step.game) is not None:
            step = await uncounted(self._with_bot_moves(before, step, commit.client))
        game, events = step
        now = events[-1].at
        game = game._replace(
            expires_at=expiry(now, self.game_ttl_seconds),
            downtime=self.uptime.downtime if before is None else game.downtime,
        )
        if _has_players(game) or (before is not None and _has_players(before)):
            game, commit = await self._for_the_players(before, game, commit, now)
        change = GameChange(Step(game, events), change.retry, change.retry_slot)
        return commit._replace(games=(*commit.games, change))

    async def _for_the_players(
        self, before: Game | None, game: Game, commit: Commit, now: int
    ) -> tuple[Game, Commit]:
        if game.rated and before and not before.rated:
            game = await ratings.with_skills(self.repository, game)
        if game.rated and game.result and before and not before.result:
            rated = await ratings.new_ratings(self.repository, game, game.result, now)
            commit = commit._replace(ratings=rated)
        old, new = listings_of(before) if before else {}, listings_of(game)
        changed = [listing for player_id, listing in new.items() if listing != old.get(player_id)]
        # A listing renews its player, so a long game saves them all again now and then.
        if 0 < self.player_ttl_seconds * 1000 / 20 <= now - game.renewed_at:
            game, changed = game._replace(renewed_at=now), list(new.values())
        return game, commit._replace(
            listings=(*commit.listings, *changed),
            unlisted=[listing for player_id, listing in old.items() if player_id not in new],
            players_expire_at=expiry(now, self.player_ttl_seconds),
        )

    async def _with_bot_moves(self, before: Game | None, step: Step, client: str) -> Step:
        """A bot may need a table built, and the move must not lose on time meanwhile."""
        thinking = with_bot_moves(self.tables, self.clock, step, client)
        if before is None or before.turn_deadline is None or _is_timeout(step):
            return await thinking
        task = asyncio.create_task(thinking)
        try:
            await asyncio.wait([task], timeout=0.005)
            while not task.done():
                short = self.clock.now() + _HELD_OFF - (before.turn_deadline or 0)
                if short > 0:
                    before = with_more_time(before, short)
                    change = GameChange(Step(before, ()))
                    with RequestDeadline():
                        await self.repository.commit(Commit([change], essential=True))
                await asyncio.wait([task], timeout=1)
            return task.result()
        finally:
            task.cancel()


def expiry(now: int, ttl_seconds: int) -> int | None:
    return now + ttl_seconds * 1000 if ttl_seconds else None


def _has_players(game: Game) -> bool:
    return any(map(_PLAYER_ID, game.players))


def _is_timeout(step: Step) -> bool:
    return step.events[0].fact == Left(Reason.TIMEOUT)
