"""Several processes on one port."""

import logging
import multiprocessing
import signal
import socket
from collections.abc import Callable

import uvicorn
from uvicorn.supervisors.multiprocess import Multiprocess, Process

from poker_dice.settings import BadSetting

logger = logging.getLogger(__name__)


class Supervisor(Multiprocess):
    """Replaces a dead worker once the store opens.

    uvicorn's own would replace it at once, and stop every worker when the new one cannot start.
    """

    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, try_store: Callable[[], None]
    ) -> None:
        super().__init__(config, [listener])
        self._try_store = try_store
        self._waiting = False

    def keep_subprocess_alive(self) -> None:
        for index, worker in enumerate(self.processes):
            if self.should_exit.is_set() or worker.is_alive(self.config.timeout_worker_healthcheck):
                continue
            worker.kill()
            worker.join()
            if self._store_opens():
                logger.warning("Worker %s died, and another takes its place.", worker.pid)
                self.processes[index] = Process(self.config, self.sockets)
                self.processes[index].start()

    def _store_opens(self) -> bool:
        try:
            self._try_store()
        except BadSetting as error:
            if not self._waiting:
                logger.warning("A worker died, and will be replaced when it can start. %s", error)
            self._waiting = True
        else:
            self._waiting = False
        return not self._waiting


async def stop_if_orphaned() -> None:
    """A worker whose parent was killed would keep the port from the next server."""
    parent = multiprocessing.parent_process()
    if parent and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)
