"""What the use cases depend on. `app.py` builds one for each app."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from poker_dice.play.clock import Clock
from poker_dice.play.limits.creation_limit import CreationLimit
from poker_dice.play.presence.rooms import Rooms
from poker_dice.play.records import GameChange
from poker_dice.play.repository import Repository
from poker_dice.play.solver.jobs import Jobs
from poker_dice.play.solver.solver import Solver
from poker_dice.play.upkeep.heartbeat import Heartbeat
from poker_dice.play.webhooks import Webhooks


@dataclass(frozen=True)
class Context:
    repository: Repository
    clock: Clock
    monotonic: Clock  # for intervals; a host's own clock serves as both
    heartbeat: Heartbeat
    solver: Solver
    rooms: Rooms
    creation_limit: CreationLimit
    game_ttl_seconds: int
    player_ttl_seconds: int
    test_games: bool
    guests: bool
    has_owner_key: bool
    webhooks: Webhooks | None
    on_saved: Callable[[GameChange], None]
    pool_locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    reviews: Jobs = field(default_factory=lambda: Jobs("reviews"))

    def expiry_time(self) -> int:
        """What has `expires_at` up to this has expired. A wrong clock must not delete anything."""
        return self.clock.now() - self.heartbeat.steps.unconfirmed()
