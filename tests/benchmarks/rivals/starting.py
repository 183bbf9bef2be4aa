"""Starting what the service is measured against. Each gives its port."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.benchmarks.load import CONNECTIONS, HERE, PINNED
from tests.support.servers import ROOT, wait_until

BOARDGAME = HERE / "rivals" / "boardgame"


def on_uvicorn(name):
    app = f"tests.benchmarks.rivals.{name}:app"
    quiet = ["--no-access-log", "--log-level=error", "--lifespan=off", "--no-server-header"]
    return _running([sys.executable, "-m", "uvicorn", app, *quiet, "--port"], ROOT)


def boardgame_moves(script, seconds):
    """Moves per second on a server of its own: it slows as its games' logs pile up."""
    with _running(["node", "server.js"], BOARDGAME) as port:
        return socket_moves(BOARDGAME / script, port, seconds)


def socket_moves(script, port, seconds, *extras):
    load = ["node", script, str(port), str(CONNECTIONS), str(seconds), *extras]
    # The first run warms up Node's compiler.
    return max(float(subprocess.check_output(load)) for _ in range(2))


def install_node_packages():
    if not (HERE / "node_modules").exists():
        subprocess.check_call(["npm", "install", "--silent", "--no-package-lock"], cwd=HERE)


@contextmanager
def _running(command, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    production = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen([*PINNED, *command, str(port)], cwd=folder, env=production) as process:
        try:
            wait_until(listening)
            yield port
        finally:
            process.kill()
