"""The one place that wires settings, store and API together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI

from poker_dice.api.assembly import create_api
from poker_dice.api.metrics import Metrics
from poker_dice.play.advising import Advisors
from poker_dice.play.clock import Clock, SystemClock
from poker_dice.play.creation_limit import CreationLimit
from poker_dice.play.games import Games
from poker_dice.play.repository import GameRepository
from poker_dice.play.watching import Watches
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.scoring import score_table
from poker_dice.settings import Settings
from poker_dice.store.expiry import sweep_forever
from poker_dice.store.location import repository_at

# The lifespan state's key for a function that the server calls as it begins to shut down.
END_STREAMS = "end_streams"


def create_repository(settings: Settings) -> GameRepository:
    return repository_at(settings.store, memory_limit_bytes=settings.memory_limit_mb * 2**20)


def create_app(
    settings: Settings | None = None,
    *,
    repository: GameRepository | None = None,
    clock: Clock | None = None,
) -> FastAPI:
    """The service as an ASGI app. Its store is open while its lifespan runs."""
    settings = settings or Settings()
    repository = repository or create_repository(settings)
    clock = clock or SystemClock()
    metrics = Metrics()
    games = Games(
        repository=repository,
        clock=clock,
        advisors=Advisors(),
        creation_limit=CreationLimit(settings.creates_per_minute, clock),
        ttl_seconds=settings.game_ttl_seconds,
        on_saved=metrics.count_step,
    )
    watches = Watches(games, settings.max_streams, on_count=metrics.count_streams)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Callable[[], None]]]:
        for ruleset in RULESETS.values():
            score_table(ruleset)
        async with repository.open():
            sweeper = asyncio.create_task(sweep_forever(repository, clock, games.ttl_seconds))
            try:
                yield {END_STREAMS: watches.end_all}
            finally:
                sweeper.cancel()
                await asyncio.wait([sweeper])

    return create_api(
        games,
        watches,
        metrics,
        cors_origins=settings.cors_origins,
        access_log=settings.access_log,
        lifespan=lifespan,
    )
