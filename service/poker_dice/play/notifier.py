"""Telling this process's watchers that a game has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from poker_dice.game.events import Step

# It is given the step if that is known, which saves it a read.
Subscriber = Callable[[Step | None], None]


class Notifier:
    """A subscriber may be called without cause, late, or once for several changes."""

    def __init__(self) -> None:
        self._subscribers: dict[str, set[Subscriber]] = {}

    @contextmanager
    def subscribe(self, game_id: str, subscriber: Subscriber) -> Iterator[None]:
        subscribers = self._subscribers.setdefault(game_id, set())
        subscribers.add(subscriber)
        try:
            yield
        finally:
            subscribers.remove(subscriber)
            if not subscribers:
                del self._subscribers[game_id]

    def watched_games(self) -> list[str]:
        return list(self._subscribers)

    def notify(self, game_id: str, step: Step | None = None) -> None:
        for subscriber in self._subscribers.get(game_id, ()):
            subscriber(step)

    def notify_all(self) -> None:
        """For when some changes may have gone unheard."""
        for game_id in self._subscribers:
            self.notify(game_id)
