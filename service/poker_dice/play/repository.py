"""What the use cases need from a store."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from typing import NamedTuple, Protocol

from poker_dice.errors import Refusal
from poker_dice.game.events import Event, Step
from poker_dice.game.state import Game


class VersionConflict(Exception):
    """The stored game is not the version that the step began from. Nothing was saved."""


class StoreUnavailable(Refusal):
    """A save that ends this way may or may not have happened, but never in part."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} Try again shortly. A move may have been saved all the same, so repeat it "
            "with the same Idempotency-Key."
        )


class StoreFull(Refusal):
    pass


class Retry(NamedTuple):
    """Digests of an idempotency key and of the request that came with it."""

    key: str
    request: str


class Replay(NamedTuple):
    """The request that first used a key, and what it did."""

    request: str
    step: Step


class News(Protocol):
    def subscribe(self, game_id: str, wake: Callable[[], None]) -> AbstractContextManager[None]:
        """Calls `wake` after each change to the game is saved, by any process.

        It may also call without cause, or once for several changes, but it misses none.
        """


class GameRepository(Protocol):
    """Any method may raise StoreUnavailable, and those that write StoreFull."""

    @property
    def news(self) -> News: ...

    def open(self) -> AbstractAsyncContextManager[None]:
        """Holds what the store needs, such as connections, while it is in use."""

    async def load(self, game_id: str) -> Game | None:
        """The game, even if it has expired and is yet to be removed."""

    async def save(self, step: Step, retry: Retry | None = None) -> None:
        """Saves the state, events and retry record together, or raises VersionConflict.

        A step from version 0 adds a new game.
        """

    async def load_events(self, game_id: str, after: int, until: int) -> list[Event]:
        """The events with `after < seq <= until`, in order."""

    async def load_replay(self, game: Game, key: str) -> Replay | None:
        """Finds any key that the game's moves were saved with."""

    async def remove_expired(self, now: int) -> int:
        """Removes a small batch of games with `expires_at <= now`, and counts them."""

    async def check(self) -> None:
        """Raises what a move would raise now."""
