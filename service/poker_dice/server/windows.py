"""The event loop on Windows."""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"


class _Proactor(asyncio.IocpProactor):
    """Accepts the next client when one resets its connection while it is being accepted.

    asyncio would close the listening socket, and leave the server running but unreachable.
    """

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.create_task(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                # An accept that fails at once has not let other tasks run.
                await asyncio.sleep(0)


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.ProactorEventLoop(_Proactor())
