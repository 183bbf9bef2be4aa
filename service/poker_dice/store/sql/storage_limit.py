"""The limit on the bytes that one client may add to a database in a day."""

from poker_dice.errors import RateLimited
from poker_dice.play.caller import OWNER
from poker_dice.play.clock import Clock
from poker_dice.play.games.idempotency import replaces_a_record
from poker_dice.play.limits.addresses import is_loopback
from poker_dice.play.limits.windows import FixedWindows
from poker_dice.play.repository import Commit
from poker_dice.store.database import GameRow

# The rest is kept for moves, so that games under way can be finished.
_SHARE_FOR_NEW = 0.9
# What a row's key, header and index entries take besides its text.
_ROW_BYTES = 120
_PLAYER_ROW_BYTES = 300


class StorageLimit:
    def __init__(self, megabytes_per_day: int, clock: Clock) -> None:
        self._megabytes = megabytes_per_day
        self._days = FixedWindows(86_400, clock)

    def check(self, commit: Commit) -> None:
        limit = self._megabytes * 2**20 * (_SHARE_FOR_NEW if commit.creates else 1)
        if not commit.essential and self._days.used(commit.client) >= limit:
            wait = self._days.seconds_left(commit.client)
            what = "new games and players" if commit.creates else "moves"
            raise RateLimited(
                f"One client may store {self._megabytes} MB a day, so this one's {what} are "
                f"refused for {wait} s. It may still read and quit its games.",
                retry_after=wait,
            )

    def charge(self, commit: Commit, rows: list[GameRow]) -> None:
        # The service's own background work has no client.
        if commit.client in ("", OWNER) or is_loopback(commit.client):
            return
        texts = [event for row in rows for event in row.events]
        texts += [message.body for message in commit.messages]
        for change, row in zip(commit.games, rows, strict=True):
            if row.rules and row.setup:
                texts += [row.rules, row.setup, row.state, *row.scopes]
            if row.record and not replaces_a_record(change):
                texts.append(row.record)
        player_rows = len(commit.profiles) + len(commit.ratings) + len(commit.listings)
        added = sum(map(len, texts)) + _ROW_BYTES * len(texts) + _PLAYER_ROW_BYTES * player_rows
        self._days.add(commit.client, added)
