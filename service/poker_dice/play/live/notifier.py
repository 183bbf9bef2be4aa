"""Telling this process's watchers that a game has changed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from poker_dice.play.live.relay import Relay
from poker_dice.play.records import GameChange

# A subscriber is given the change if this process made it, which saves a read.
Subscriber = Callable[[GameChange | None], None]


class Notifier:
    """A subscriber may be called spuriously, late, or once for several changes."""

    def __init__(self) -> None:
        self.relay = Relay()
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

    def notify(self, game_id: str, change: GameChange | None = None) -> None:
        for subscriber in self._subscribers.get(game_id, ()):
            subscriber(change)

    def notify_each(self, game_ids: Iterable[str]) -> None:
        for game_id in game_ids:
            self.notify(game_id)

    def notify_all(self) -> None:
        """For when notifications may have been missed."""
        self.notify_each(self._subscribers)
