"""Passing short messages between the processes that share a store."""

from collections.abc import Callable
from typing import Protocol


class Receiver(Protocol):
    def receive(self, process: str, message: str) -> None: ...

    def catch_up(self) -> None:
        """Called when this process begins to hear the others, and so has missed messages."""


class Relay:
    """A store connects it to the other processes. A message is never stored, and may be lost."""

    def __init__(self) -> None:
        # Whether every process's messages arrive here now.
        self.hears_all = False
        # Takes one line of ASCII, and does not wait. None if no other process can be reached.
        self.send: Callable[[str], None] | None = None
        self.receiver: Receiver | None = None
