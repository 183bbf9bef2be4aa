"""Starting and stopping the server."""

import asyncio
import gc
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from poker_dice.api.operations.metrics import SHARED_FOLDER
from poker_dice.api.socket.schemas import MAX_MESSAGE_BYTES
from poker_dice.app import create_app, create_repository
from poker_dice.server.banner import start_lines
from poker_dice.server.config import ServerConfig
from poker_dice.server.connection import GuardedConnection
from poker_dice.server.log_formats import as_json, hide_passwords
from poker_dice.server.logs import early_logging, log_config
from poker_dice.server.os_settings import raise_open_file_limit
from poker_dice.server.websocket import GuardedWebSocket
from poker_dice.server.workers import Supervisor, stop_if_orphaned
from poker_dice.settings import BadSetting, Settings
from poker_dice.store.database import CannotOpenStore

_SECONDS_TO_FINISH_REQUESTS = 1
_LOOP = "poker_dice.server.windows:new_event_loop" if sys.platform == "win32" else "auto"


def serve(settings: Settings) -> None:
    """Serves until Ctrl-C or SIGTERM. Raises BadSetting if it cannot start."""
    settings.require_a_way_to_play()
    with _listen(settings) as listener, _metrics_folder(settings.workers):
        with early_logging(settings.log_format):
            _try_store(settings)
        raise_open_file_limit()
        config = uvicorn_config(settings, log_config(settings.log_format))
        _announce(listener, settings)
        # After shutting down, uvicorn restores the previous handler and raises the signal again.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit(0))
        if settings.workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Supervisor(config, listener, partial(_try_store, settings)).run()


def uvicorn_config(settings: Settings, logs: dict[str, Any] | None) -> uvicorn.Config:
    return ServerConfig(
        partial(_create_app_and_tune_interpreter, settings),
        settings,
        factory=True,
        workers=settings.workers,
        loop=_LOOP,
        http=GuardedConnection,
        ws=GuardedWebSocket,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        lifespan="on",
        root_path=settings.root_path,
        log_config=logs,
        access_log=False,
        server_header=False,
        timeout_keep_alive=settings.keep_alive_seconds,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH_REQUESTS,
        callback_notify=stop_if_orphaned if settings.workers > 1 else None,
        timeout_notify=0,
    )


def _announce(listener: socket.socket, settings: Settings) -> None:
    lines = start_lines(listener, settings.store)
    if settings.log_format == "json":
        # Hosts collect standard output together with the log.
        lines = [as_json("INFO", line) for line in lines]
    if isinstance(sys.stdout, TextIOWrapper):
        # Redirected output on Windows has a code page, which may lack a letter of a path.
        sys.stdout.reconfigure(errors="backslashreplace")
    print(*lines, sep="\n", flush=True)


def _create_app_and_tune_interpreter(settings: Settings) -> ASGIApp:
    app = create_app(settings)
    # These objects live as long as the process, so the garbage collector need not scan them.
    gc.freeze()
    # The default threshold would trigger several collections in one batch request, whose lists are
    # all freed when it ends anyway.
    gc.set_threshold(10_000)
    # While a thread builds a lookup table, the event loop waits this long for the GIL after each
    # system call.
    sys.setswitchinterval(0.001)
    return app


def _listen(settings: Settings) -> socket.socket:
    host = settings.host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # On `::` Python would otherwise refuse IPv4, which health checks and many proxies use.
    dualstack = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (host, settings.port), family=family, backlog=2048, dualstack_ipv6=dualstack
        )
    except (OSError, TypeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadSetting(
            f"Cannot listen on {host!r}, port {settings.port}: {why}. Use another --host or --port."
        ) from None


@contextmanager
def _metrics_folder(workers: int) -> Iterator[None]:
    """prometheus_client stores its values in files whenever the variable is set, even if empty."""
    given = os.environ.get(SHARED_FOLDER)
    if workers > 1 or given == "":
        with TemporaryDirectory(prefix="poker-dice-metrics-") as folder:
            os.environ[SHARED_FOLDER] = folder
            yield
        return
    if given:
        try:
            Path(given).mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=given).close()
        except OSError as error:
            raise BadSetting(
                f"Bad {SHARED_FOLDER}: {error.strerror}. Name a writable folder, or unset it."
            ) from None
    yield


def _try_store(settings: Settings) -> None:
    """Opens the store before uvicorn starts, where a failure would be a traceback per worker."""

    async def open_and_close() -> None:
        async with create_repository(settings).open():
            pass

    try:
        asyncio.run(open_and_close())
    except CannotOpenStore as error:
        raise BadSetting(hide_passwords(str(error))) from None
