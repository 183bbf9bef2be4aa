"""Passing news of a change to the watchers in this process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class NewsDesk:
    def __init__(self) -> None:
        self._subscribers: dict[str, set[Callable[[], None]]] = {}

    @contextmanager
    def subscribe(self, game_id: str, wake: Callable[[], None]) -> Iterator[None]:
        subscribers = self._subscribers.setdefault(game_id, set())
        subscribers.add(wake)
        try:
            yield
        finally:
            subscribers.remove(wake)
            if not subscribers:
                del self._subscribers[game_id]

    def announce(self, game_id: str) -> None:
        for wake in self._subscribers.get(game_id, ()):
            wake()

    def announce_all(self) -> None:
        """For when some news may have been lost."""
        for game_id in self._subscribers:
            self.announce(game_id)
