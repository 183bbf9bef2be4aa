"""Waking a game's sockets and streams."""

import asyncio
from collections.abc import Callable

_AT_ONCE = 200


def wake_each(watchers: list[Callable[[], None]]) -> None:
    """Wakes many watchers in batches, so that other games' requests run in between."""
    for wake in watchers[:_AT_ONCE]:
        wake()
    if rest := watchers[_AT_ONCE:]:
        asyncio.get_running_loop().call_soon(wake_each, rest)
