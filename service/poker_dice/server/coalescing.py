"""Buffers a connection's writes for one event loop iteration, and sends them as one packet."""

import asyncio
from typing import Any

_FLUSH_ABOVE_BYTES = 16 * 1024


class CoalescingTransport:
    """Wraps the real transport, and buffers what uvicorn writes to it.

    uvicorn writes a response's head and body separately, which costs two system calls and two
    packets. Deferring the writes also lets the iteration's other requests run back to back,
    while their code is still in the CPU cache.
    """

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._wrapped = transport
        self._loop = loop
        self._pieces: list[bytes] = []
        self._size = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._wrapped, name)

    def write(self, data: bytes) -> None:
        if not self._pieces:
            self._loop.call_soon(self._flush)
        self._pieces.append(data)
        self._size += len(data)
        # Much data is flushed now, so that it counts toward the limits on unread responses.
        if self._size > _FLUSH_ABOVE_BYTES:
            self._flush()

    def write_eof(self) -> None:
        self._flush()
        self._wrapped.write_eof()

    def close(self) -> None:
        self._flush()
        self._wrapped.close()

    def is_closing(self) -> bool:
        return self._wrapped.is_closing()

    def get_write_buffer_size(self) -> int:
        return self._wrapped.get_write_buffer_size() + self._size

    def _flush(self) -> None:
        pieces = self._pieces
        self._pieces = []
        self._size = 0
        if pieces and not self._wrapped.is_closing():
            self._wrapped.writelines(pieces)
