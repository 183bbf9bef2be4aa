"""The entries by which the built-in stores find games.

A game has one entry among all games, and a second in its pool if it has one. So a single sorted
index serves every filter but the id's prefix, and a query planner has no worse one to choose.
"""

import heapq
from collections.abc import Iterable

from poker_dice.play.records import GameFilter, Position

# A scope, whether the game is open, `created_at` and the game's id.
Entry = tuple[str, bool, int, str]

TOP: Position = (2**63 - 1, "")


def scope_of(pool: str | None) -> str:
    return "all" if pool is None else f"pool:{pool}"


def scopes_of_game(pool: str | None) -> list[str]:
    return [scope_of(None)] if pool is None else [scope_of(None), scope_of(pool)]


def id_after(prefix: str) -> str:
    """Text that sorts just after every id with this prefix."""
    return prefix + "~"


def filter_page(
    entries: Iterable[Entry], wanted: GameFilter, before: Position, limit: int
) -> list[Position]:
    """For the few entries that share an id's prefix."""
    wanted_scope = scope_of(wanted.pool)
    matching = [
        (created_at, game_id)
        for scope, is_open, created_at, game_id in entries
        if scope == wanted_scope and wanted.is_open in (None, is_open)
    ]
    return heapq.nlargest(limit, (each for each in matching if each < before))
