"""A lock that clients take in rotation, so that one with much work delays others only a little."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    """One holder at a time: round-robin among clients, and first come, first served within one."""

    def __init__(self) -> None:
        self._holder: asyncio.Event | None = None
        # In the order of rotation. Each waiter's event is set when it becomes the holder.
        self._queues: dict[str, deque[asyncio.Event]] = {}

    def waiting(self, client: str) -> int:
        """How many of the client's tasks wait for a turn. The holder is not one of them."""
        return len(self._queues.get(client, ()))

    @asynccontextmanager
    async def take(self, client: str) -> AsyncIterator[None]:
        turn = asyncio.Event()
        try:
            if self._holder is None:
                self._holder = turn
            else:
                self._queues.setdefault(client, deque()).append(turn)
                await turn.wait()
            yield
        finally:
            if self._holder is turn:
                self._pass_on(client)
            else:
                self._leave(client, turn)

    def _pass_on(self, client: str) -> None:
        if client in self._queues:
            self._queues[client] = self._queues.pop(client)
        self._holder = None
        if self._queues:
            following, queue = next(iter(self._queues.items()))
            self._holder = queue[0]
            self._leave(following, self._holder)
            self._holder.set()

    def _leave(self, client: str, turn: asyncio.Event) -> None:
        self._queues[client].remove(turn)
        if not self._queues[client]:
            del self._queues[client]
