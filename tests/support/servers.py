"""Real servers on loopback: `poker-dice serve` as a process, or the same uvicorn in a thread."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

from poker_dice.server.serving import uvicorn_config
from poker_dice.settings import Settings
from tests.support.needs import need_linux

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "poker_dice")
UV = (sys.executable, "-m", "uv")


def wait_until(condition, seconds=30):
    """The condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("POKER_DICE_")}
    return inherited | {f"POKER_DICE_{name.upper()}": str(v) for name, v in settings.items()}


def http_client(url, **options):
    # Loading certificates would take most of a short test's time, and no test uses TLS.
    options = {"limits": httpx.Limits(max_connections=None), "trust_env": False, **options}
    return httpx.Client(base_url=url, timeout=30, verify=False, **options)


class Server:
    """`poker-dice serve` on a free port. Keyword arguments are settings, as in `store=...`."""

    def __init__(self, *, command=COMMAND, cwd=None, **settings):
        # Windows cannot delete a log until every process that inherited it has ended.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log_path = Path(self._folder.name, "server.log")
        self._log_path.touch()
        variables = environment(**{"port": 0, "creates_per_minute": 0, **settings})
        self.process = self._start(command, cwd, variables)
        self.http = None

    def __enter__(self):
        try:
            self.url = wait_until(self._announced_url)
            self.port = int(self.url.rpartition(":")[2])
            self.http = http_client(self.url)
            self.http.get("/healthz").raise_for_status()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.http:
            self.http.close()
        self.process.terminate()
        try:
            self.process.wait(15)
        finally:
            self.kill()
            self._folder.cleanup()

    @property
    def log(self):
        return self._log_path.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def megabytes(self, field="VmRSS"):
        need_linux("/proc")
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024

    def _start(self, command, cwd, variables):
        with self._log_path.open("ab") as log:
            return subprocess.Popen(
                [*command, "serve"],
                env=variables,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def _announced_url(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"is at (http://\S+)", self.log)
        return found and found[1]


class ForkedServer(Server):
    """Starts several times sooner. Not for workers, or where start-up or memory is at issue."""

    def _start(self, command, cwd, variables):
        assert (command, cwd) == (COMMAND, None)
        if sys.platform == "win32":
            return super()._start(command, cwd, variables)
        from tests.support.forking import Fork

        return Fork(variables, self._log_path)


class _QuickToStop(uvicorn.Server):
    """uvicorn's own pauses, of a tenth of a second each, would be most of a short test's time."""

    async def main_loop(self):
        while not await self.on_tick(0):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def shutdown(self, sockets=None):
        if self.server_state.connections or self.server_state.tasks:
            await super().shutdown(sockets)
        else:
            self.servers[0].close()
            await self.lifespan.shutdown()


@contextmanager
def served(app, settings=None, port=0):
    """A client of `app`, served from a thread so that a test can reach into it."""
    config = uvicorn_config(settings or Settings(), logs=None)
    config.app, config.factory, config.port = app, False, port
    server = _QuickToStop(config)
    runner = asyncio.Runner(loop_factory=config.get_loop_factory())

    def run():
        with runner:
            runner.run(server.serve())

    thread = threading.Thread(target=run)
    thread.start()
    try:
        wait_until(lambda: server.started or not thread.is_alive())
        port = server.servers[0].sockets[0].getsockname()[1]
        with http_client(f"http://127.0.0.1:{port}") as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()
