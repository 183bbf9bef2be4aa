"""uvicorn's configuration, with what this server adds to it."""

import logging
import sys
from typing import Any

import uvicorn

from poker_dice.play.limits.client_share import ClientShare
from poker_dice.server.forwarding import (
    LastHopMiddleware,
    UntrustedProxyMiddleware,
    add_mapped_networks,
)
from poker_dice.server.logs import capture_python_output
from poker_dice.server.os_settings import open_file_limit
from poker_dice.server.stalls import BufferBudget
from poker_dice.settings import Settings

_EVERY_ADDRESS = ("0.0.0.0/0", "::/0")

log = logging.getLogger(__name__)


class ServerConfig(uvicorn.Config):
    """Each worker has its own copy, which its connections reach as `self.config`."""

    def __init__(self, app: Any, settings: Settings, **options: Any) -> None:
        self._trusted = settings.trusted_proxies
        super().__init__(app, forwarded_allow_ips=add_mapped_networks(self._trusted), **options)
        proxies = _EVERY_ADDRESS if "*" in self._trusted else self._trusted
        self.connections = ClientShare(open_file_limit(), settings.client_share, proxies)
        self.buffers = BufferBudget()

    def configure_logging(self) -> None:
        """uvicorn calls this in each process."""
        super().configure_logging()
        if self.log_config is not None:
            capture_python_output()

    def load(self) -> None:
        try:
            super().load()
        except Exception:
            # In a worker, multiprocessing would print the traceback past the log's formatter.
            log.exception("The app could not be created")
            sys.exit(1)
        # Outside uvicorn's own middleware, which replaces the peer's address.
        if "*" in self._trusted:
            self.loaded_app = LastHopMiddleware(self.loaded_app)
        else:
            self.loaded_app = UntrustedProxyMiddleware(self.loaded_app, self._trusted)
