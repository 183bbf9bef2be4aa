"""Following a game as it changes, for the stream and the socket alike."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from typing import NamedTuple

from poker_dice.errors import RateLimited, TooManyStreams, Unavailable
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.limits.client_share import ClientShare
from poker_dice.play.limits.store_deadline import StoreDeadline
from poker_dice.play.live.feed import Ending, Feed, Update
from poker_dice.play.live.history import MAX_EVENTS, History
from poker_dice.play.records import StoredGame
from poker_dice.play.unit_of_work import read_and_advance


class Ping(NamedTuple):
    at: int


class Watch:
    def __init__(self, feed: Feed, history: History, after: int | None, caller: Caller) -> None:
        self._feed = feed
        self._history = history
        self._caller = caller
        self._version = after
        self._sent: Update | None = None
        self._pinged_at = feed.pinged_at
        # A future, since an asyncio.Event would take a kilobyte more for each idle watch.
        self._woken: asyncio.Future[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._stopped = False
        self._nudged = False
        # True while this client is making a move, whose reply will include any update.
        self.is_busy = False

    @property
    def ending(self) -> Ending | None:
        return Ending.STOPPED if self._stopped else self._feed.ending

    @property
    def is_due(self) -> bool:
        """Whether there is a message to send, or the watch has ended."""
        feed = self._feed
        has_message = feed.latest is not self._sent or feed.pinged_at != self._pinged_at
        return has_message or self._nudged or self.ending is not None

    def wake(self) -> None:
        if not self.is_busy and self._woken and not self._woken.done():
            self._woken.set_result(None)

    def nudge(self) -> None:
        """Ends `wait`, for a message that does not come from the feed."""
        self._nudged = True
        self.wake()

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def wait(self) -> Awaitable[None]:
        """Waits until there may be a message, or the watch has ended."""
        self._woken = woken = self._loop.create_future()
        if self.is_due:
            woken.set_result(None)
        return woken

    async def message(self) -> Update | Ping | None:
        """The next message to send, if there is one."""
        feed = self._feed
        if feed.latest is not self._sent and not self._stopped:
            try:
                return await self.update()
            except Unavailable:
                await asyncio.sleep(1)
        if feed.pinged_at != self._pinged_at and self.ending is None:
            self._pinged_at = feed.pinged_at
            return Ping(feed.pinged_at)
        self._nudged = False
        return None

    async def update(self) -> Update:
        """The feed's latest game, even if it has been sent before, with the events that have not.

        All watchers that have kept up get the same object.
        """
        update = latest = self._feed.latest
        if self._version != latest.after:
            update = await self._with_unsent_events(latest)
        self._sent = latest
        self._version = latest.game.version
        self._pinged_at = self._feed.pinged_at
        return update

    async def catch_up(self, version: int | None) -> None:
        """Waits until the feed has this version, or with None until it has read the game again."""
        if version is None or self._feed.latest.game.version < version:
            await self._feed.refresh(self._caller)

    async def _with_unsent_events(self, latest: Update) -> Update:
        game = latest.game
        after = game.version if self._version is None else self._version
        events = self._feed.events_after(after)
        if events is None:
            after = max(after, game.version - MAX_EVENTS)
            events = await self._history.rendered(game, after, MAX_EVENTS, self._caller)
        return Update(game, latest.rendered_game, after, events)


class Watches:
    """The open watches of this process."""

    def __init__(
        self,
        context: Context,
        history: History,
        render: Callable[[StoredGame], bytes],
        limit: int,
        share: ClientShare,
        on_count: Callable[[int], None],
    ) -> None:
        self._context = context
        self._history = history
        self._render = render
        self._limit = limit
        self._share = share
        self._on_count = on_count
        self._open: set[Watch] = set()
        self._feeds: dict[str, tuple[Feed, ExitStack]] = {}
        self._stopping = False

    @asynccontextmanager
    async def open(self, game_id: str, after: int | None, caller: Caller) -> AsyncIterator[Watch]:
        if len(self._open) >= self._limit:
            with StoreDeadline():
                await read_and_advance(self._context, caller, game_id)
            raise TooManyStreams(
                f"This server has its limit of {self._limit} streams and sockets open. Try again "
                "shortly, or poll the game with If-None-Match."
            )
        ticket = object()
        if not self._share.acquire(ticket, caller):
            raise RateLimited(
                f"One client may have {self._share.limit} streams and sockets open. Close one "
                "first, or poll the game with If-None-Match.",
                retry_after=TooManyStreams.retry_after,
            )
        feed, closing = self._feeds.get(game_id) or self._new_feed(game_id)
        watch = Watch(feed, self._history, after, caller)
        feed.watchers.add(watch.wake)
        self._open.add(watch)
        self._on_count(len(self._open))
        if self._stopping:
            watch.stop()
        try:
            with StoreDeadline():
                await feed.refresh(caller)
            yield watch
        finally:
            self._share.release(ticket)
            self._open.remove(watch)
            self._on_count(len(self._open))
            feed.watchers.remove(watch.wake)
            if not feed.watchers:
                del self._feeds[game_id]
                closing.close()

    def resume(self) -> None:
        self._stopping = False

    def stop_all(self) -> None:
        """Ends every watch. Until `resume`, a new watch ends after its first message."""
        self._stopping = True
        for watch in self._open:
            watch.stop()

    def _new_feed(self, game_id: str) -> tuple[Feed, ExitStack]:
        feed = Feed(self._context, self._history, self._render, game_id)
        closing = ExitStack()
        closing.callback(feed.close)
        # Subscribed before the first read, so that no change can fall between the two.
        closing.enter_context(self._context.repository.notifier.subscribe(game_id, feed.on_change))
        self._feeds[game_id] = feed, closing
        return feed, closing
