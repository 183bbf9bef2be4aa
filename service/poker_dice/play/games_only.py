"""A `GameRepository`, which keeps only games, as a `Repository`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from poker_dice.errors import Refusal, StoreUnsupported
from poker_dice.game.events import Step
from poker_dice.game.state import Game
from poker_dice.play.access import new_id
from poker_dice.play.notifier import Notifier, Subscriber
from poker_dice.play.repository import Commit, GameRepository, VersionConflict
from poker_dice.rules.catalog import is_built_in


class _Relay(Notifier):
    def __init__(self, store: GameRepository) -> None:
        super().__init__()
        self._store = store

    @contextmanager
    def subscribe(self, game_id: str, subscriber: Subscriber) -> Iterator[None]:
        with self._store.news.subscribe(game_id, lambda: subscriber(None)):
            yield


class GamesOnly:
    """It has no downtime and no list of deadlines, so those take effect when a game is read."""

    def __init__(self, store: GameRepository) -> None:
        self._store = store
        self.notifier = _Relay(store)
        self.open, self.check, self.remove_expired = store.open, store.check, store.remove_expired
        self.load, self.load_events = store.load, store.load_events
        self.load_replay = store.load_replay

    async def commit(self, commit: Commit) -> None:
        if commit.profiles:
            await self._no_players()
        # A rematch's new game first, so that a crash leaves no link to nothing.
        *new, (step, retry, _) = sorted(commit.games, key=lambda each: each.step.version_before)
        for following in new:
            with suppress(VersionConflict):
                await self._store.save(following.step, None)
        if step.version_before == 0 and not _is_plain(step.game):
            await self._require_kept_whole(step)
        if step.events:
            await self._store.save(step, retry)

    async def heartbeat(self, now: int, at_most: int | None) -> int:
        return 0

    async def due_games(self, until: int, limit: int) -> list[str]:
        return []

    async def _no_players(self, *_: object, **__: object) -> NoReturn:
        raise _unsupported("players, matches and ratings")

    load_profile = latest_ratings = ratings_in = leaderboard = _no_players
    waiting_game = matches_of = listed_games = _no_players

    async def _require_kept_whole(self, step: Step) -> None:
        """A store that keeps objects whole can keep any game, and one that names fields cannot.
        It is tried with a copy that expires in a minute."""
        refusal = _unsupported("tables, house rules, bot levels, `wins`, `metadata` or `script`")
        setup = step.game.setup._replace(id=new_id())
        trial = step.game._replace(setup=setup, expires_at=setup.created_at + 60_000)
        try:
            await self._store.save(Step(trial, step.events), None)
            kept = await self._store.load(trial.setup.id)
        except Refusal:
            raise
        except Exception as error:
            raise refusal from error
        if kept is None or (kept.setup, kept.players) != (trial.setup, trial.players):
            raise refusal


def _is_plain(game: Game) -> bool:
    setup, levels = game.setup, [player.level for player in game.players]
    extras = (setup.wins, setup.ante, setup.metadata, setup.script, *levels)
    return is_built_in(setup.ruleset) and not any(extras)


def _unsupported(what: str) -> StoreUnsupported:
    return StoreUnsupported(
        f"This server's store cannot keep {what}. Its operator can use a built-in store, or "
        "implement poker_dice.play.repository.Repository."
    )
