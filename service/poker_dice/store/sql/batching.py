"""Sharing one trip to the database among the requests that arrive together."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# A batch's game ids must fit one NOTIFY payload, which PostgreSQL keeps under 8,000 bytes.
MAX_BATCH = 200


@dataclass
class _Batch(Generic[Item, Answer]):
    deadline: float
    items: list[Item] = field(default_factory=list)
    futures: list[asyncio.Future[Answer]] = field(default_factory=list)


class Batcher(Generic[Item, Answer]):
    """Runs one batch at a time. An item waits for no timer, only for the batch before its own.

    An item never joins a batch that has begun, so a read sees every write answered before it.
    """

    def __init__(
        self, run: Callable[[list[Item], float], Awaitable[Sequence[Answer]]], seconds: float
    ) -> None:
        """`run` is given the items and the loop time by which it must answer or raise."""
        self._run = run
        self._seconds = seconds
        self._waiting: deque[_Batch[Item, Answer]] = deque()
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Answer]:
        loop = asyncio.get_running_loop()
        if not self._waiting or len(self._waiting[-1].items) >= MAX_BATCH:
            self._waiting.append(_Batch(loop.time() + self._seconds))
        future: asyncio.Future[Answer] = loop.create_future()
        self._waiting[-1].items.append(item)
        self._waiting[-1].futures.append(future)
        if self._worker is None:
            self._worker = loop.create_task(self._work())
        return future

    async def _work(self) -> None:
        try:
            while self._waiting:
                await self._answer(self._waiting.popleft())
        finally:
            self._worker = None

    async def _answer(self, batch: _Batch[Item, Answer]) -> None:
        try:
            answers = await self._run(batch.items, batch.deadline)
        except Exception as error:
            for future in batch.futures:
                if not future.cancelled():
                    future.set_exception(error)
        else:
            for future, answer in zip(batch.futures, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)
