"""A move that arrived in time must not lose on time while the service works on it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from poker_dice.game.events import Step
from poker_dice.game.moves import with_more_time
from poker_dice.game.state import Game
from poker_dice.play.clock import Clock
from poker_dice.play.deadline import RequestDeadline
from poker_dice.play.repository import Commit, GameChange, Repository

T = TypeVar("T")

_KEPT_AWAY = 3000


async def holding_off(
    repository: Repository, clock: Clock, game: Game, work: Coroutine[Any, Any, T]
) -> T:
    """Keeps the stored deadline some seconds away, for every replica, until the work is done.

    Raises VersionConflict if the game moves on meanwhile.
    """
    if game.turn_deadline is None:
        return await work
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=0.005)
        while not task.done():
            if (short := clock.now() + _KEPT_AWAY - (game.turn_deadline or 0)) > 0:
                game = with_more_time(game, short)
                with RequestDeadline():
                    await repository.commit(Commit([GameChange(Step(game, ()))], essential=True))
            await asyncio.wait([task], timeout=1)
        return task.result()
    finally:
        task.cancel()
