"""Limits on clients that send slowly or do not read.

uvicorn puts no bound on the size of a request's head, on the time that a request takes to arrive
or on how long an unread answer is held, and an ASGI app can see none of the three.
"""

import asyncio
import socket
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from poker_dice.server.outbox import Outbox

STALL_SECONDS = 10.0
MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 64
MAX_STALLED_BYTES = 64 * 2**20

# How long the kernel keeps trying a peer that acknowledges nothing, such as a phone in a tunnel.
_SILENT_PEER_MILLISECONDS = 45_000


class _Stalls:
    """The bytes that a process holds for clients that it is waiting on, the longest wait first."""

    def __init__(self) -> None:
        self._held: dict[GuardedConnection, int] = {}
        self._total = 0

    def hold(self, connection: "GuardedConnection", size: int) -> None:
        self._held[connection] = self._held.get(connection, 0) + size
        self._total += size
        while self._total > MAX_STALLED_BYTES:
            next(iter(self._held)).drop()

    def release(self, connection: "GuardedConnection") -> None:
        self._total -= self._held.pop(connection, 0)


class GuardedConnection(HttpToolsProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stalls: _Stalls = self.app_state.setdefault("stalls", _Stalls())
        self._timer: asyncio.TimerHandle | None = None
        self._arriving = True
        self._unread = False
        self._head_bytes: int | None = 0
        self._head_to_repeat = b""
        self._running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = Outbox(transport, self.loop)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MILLISECONDS
            )
        self._wait_on_client(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Blank lines begin no request, yet they stop uvicorn's own timer for idle connections.
        self._arriving = True
        self._unset_keepalive_if_required()
        self._parse(data)
        if not self._arriving or self.transport.is_closing():
            return
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response("The request's line and headers are over 64 KiB.")
                return
        self._wait_on_client(len(data))

    def on_message_begin(self) -> None:
        self._arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self.drop()
            raise ConnectionAbortedError  # stops the parser, which would queue the rest
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers):
            self._head_to_repeat = self._head_without_upgrade()
            return
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        if self._head_to_repeat:
            return
        self._arriving, self._head_bytes = False, 0
        if self._timer and not self._unread:
            self._stop_waiting()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread = True
        self._wait_on_client(self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unread = False
        if not self._arriving:
            self._stop_waiting()

    def shutdown(self) -> None:
        if end_streams := self.app_state.get("end_streams"):
            end_streams()
        if self._timer:
            self.drop()
        else:
            super().shutdown()

    def drop(self) -> None:
        self._hang_up()
        self.transport.abort()

    def _parse(self, data: bytes) -> None:
        """As uvicorn does, except for a request that offers an upgrade, as `curl --http2` does.

        The parser skips such a request's body, so it is given the request again without the offer.
        """
        while True:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserError:
                self.send_400_response("This is not a valid HTTP request.")
            except httptools.HttpParserUpgrade as head:
                if self._head_to_repeat:
                    data, self._head_to_repeat = self._head_to_repeat + data[head.args[0] :], b""
                    self.parser = httptools.HttpRequestParser(self)
                    continue
            return

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _hang_up(self) -> None:
        self._stop_waiting()
        # uvicorn tells only the last request received, which is another if they are pipelined.
        if self._running and not self._running.response_complete:
            self._running.disconnected = True
            self._running.message_event.set()

    def _wait_on_client(self, held_bytes: int) -> None:
        if self._timer is None:
            self._timer = self.loop.call_later(STALL_SECONDS, self.drop)
        self._stalls.hold(self, held_bytes)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._stalls.release(self)
