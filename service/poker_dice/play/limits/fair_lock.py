"""A lock that is fair among clients, so that one with much work delays others only a little."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairLock:
    """One holder at a time: round-robin among clients, and first come, first served within one.

    A caller takes its client's lock and then the shared one. So each client has one place in the
    queue for the shared lock, and goes to the back after each turn.
    """

    def __init__(self) -> None:
        # By client, and None for the shared lock. Each lasts only while it is in use, which also
        # lets an app run again in another event loop.
        self._locks: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, client: str) -> AsyncIterator[None]:
        async with (
            self._locks.setdefault(client, asyncio.Lock()),
            self._locks.setdefault(None, asyncio.Lock()),
        ):
            yield
