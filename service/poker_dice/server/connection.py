"""Limits on HTTP clients that send too much, send slowly or do not read.

uvicorn puts no bound on the size of a request's head, on the time that a request takes to arrive
or on how long an unread response is buffered, and an ASGI app can see none of these.
"""

import asyncio
import weakref
from typing import cast

import msgspec

from poker_dice.api.problems.views import MEDIA_TYPE, show_problem
from poker_dice.errors import RateLimited
from poker_dice.play.caller import Caller
from poker_dice.server.coalescing import CoalescingTransport
from poker_dice.server.config import ServerConfig
from poker_dice.server.os_settings import set_tcp_options
from poker_dice.server.protocol import HttpProtocol
from poker_dice.server.stalls import StallTimer

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 64

_HEAD_TOO_LARGE = "The request's line and headers are over 64 KiB."


class GuardedConnection(HttpProtocol):
    config: ServerConfig
    _arriving = True
    # Bytes received since the connection was last between requests.
    _received_bytes = 0
    # Bytes of an unfinished head, or None once it is complete. Both counts add whole reads, so they
    # are approximate.
    _head_bytes: int | None = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        set_tcp_options(transport.get_extra_info("socket"))
        self._plain_transport = transport
        self.transport = cast(asyncio.Transport, CoalescingTransport(transport, self.loop))
        weakly = weakref.proxy(self)
        self._slow_sender = StallTimer(self, self.config.buffers, lambda: weakly._received_bytes)
        self._slow_reader = StallTimer(self, self.config.buffers, transport.get_write_buffer_size)
        caller = Caller(peer_address(self.client))
        if self.config.connections.acquire(transport, caller):
            self._slow_sender.start(0)
        else:
            # Sent before the request is read, since waiting for that would hold the descriptor.
            transport.write(_render_too_many_connections(self.config.connections.limit))
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.config.connections.release(self._plain_transport)
        self._stop_timers()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Any data counts: blank lines start no request, yet cancel uvicorn's keep-alive timeout.
        self._arriving = True
        self._received_bytes += len(data)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if not self._arriving:
            self._received_bytes = 0
        elif self._head_bytes and self._head_bytes > MAX_HEAD_BYTES:
            self.send_400_response(_HEAD_TOO_LARGE)
        elif not self.transport.is_closing():
            self._slow_sender.start(len(data))

    def on_message_begin(self) -> None:
        self._arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        # Raising stops the parser, which would otherwise go on with the remaining data.
        if len(self.pipeline) >= MAX_PIPELINED:
            self.drop()
            raise ConnectionAbortedError
        if self._is_head_too_large():
            self.send_400_response(_HEAD_TOO_LARGE)
            raise ConnectionAbortedError
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._arriving = False
        self._head_bytes = 0
        self._slow_sender.stop()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        # A message is one write, so buffering would only add work.
        self.transport = self._plain_transport
        super().handle_websocket_upgrade()
        del self.parser  # which refers back to this object, and would keep it in memory

    def pause_writing(self) -> None:
        super().pause_writing()
        self._slow_reader.start(self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        self._slow_reader.stop()

    def shutdown(self) -> None:
        if self._slow_sender.running or self._slow_reader.running:
            self.drop()
        else:
            super().shutdown()

    def drop(self) -> None:
        self._stop_timers()
        self.disconnect_request()
        self.transport.abort()

    def _is_head_too_large(self) -> bool:
        # The count is cheap to check, but it may include a body or other requests.
        if self._received_bytes <= MAX_HEAD_BYTES:
            return False
        return len(self.head_without_upgrade()) > MAX_HEAD_BYTES

    def _stop_timers(self) -> None:
        self._slow_sender.stop()
        self._slow_reader.stop()


def peer_address(client: tuple[str, int] | None) -> str:
    return client[0] if client else ""


def _render_too_many_connections(limit: int) -> bytes:
    refusal = RateLimited(f"One address may have {limit} connections open.", retry_after=2)
    body = msgspec.json.encode(show_problem(refusal))
    head = (
        "HTTP/1.1 429 Too Many Requests\r\n"
        f"Content-Type: {MEDIA_TYPE}\r\n"
        f"Content-Length: {len(body)}\r\n"
        f"Retry-After: {refusal.retry_after}\r\n"
        # The request's origin is unread, and this response holds nothing private.
        "Access-Control-Allow-Origin: *\r\n"
        "Access-Control-Expose-Headers: Retry-After\r\n"
        "Connection: close\r\n\r\n"
    )
    return head.encode() + body
