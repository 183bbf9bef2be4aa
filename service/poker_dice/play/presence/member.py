"""A socket that has said hello, and what waits to be sent to it."""

from collections.abc import Callable
from typing import NamedTuple

from poker_dice.play.presence.messages import Reacted, Sitter

# A socket that is this far behind misses further reactions.
_MAX_NOTICES = 32


class Presence(NamedTuple):
    here: list[int]
    away: list[int]
    watchers: int


class Member:
    __slots__ = ("_notices", "sitters", "told", "told_at", "wake")

    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake
        self.sitters: frozenset[Sitter] = frozenset()
        self.told: Presence | None = None
        self.told_at = 0
        self._notices: list[Presence | Reacted] = []

    def note_told(self, presence: Presence, now: int) -> None:
        """An earlier presence that is still waiting is out of date."""
        self._notices = [each for each in self._notices if isinstance(each, Reacted)]
        self.told = presence
        self.told_at = now

    def post_presence(self, presence: Presence, now: int) -> None:
        self.note_told(presence, now)
        self._notices.append(presence)

    def post_reaction(self, reacted: Reacted) -> None:
        if len(self._notices) < _MAX_NOTICES:
            self._notices.append(reacted)

    def take_notices(self) -> list[Presence | Reacted]:
        notices = self._notices
        self._notices = []
        return notices
