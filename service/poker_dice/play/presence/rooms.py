"""This process's rooms, and what it tells and hears from the other processes."""

from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from poker_dice.errors import RateLimited
from poker_dice.game.state import Seat
from poker_dice.play.clock import Clock, SoonestAlarm
from poker_dice.play.limits.windows import SlidingWindows
from poker_dice.play.live.relay import Relay
from poker_dice.play.presence import messages
from poker_dice.play.presence.member import Member
from poker_dice.play.presence.messages import PlayerDeleted, Reacted, Report, ReportAgain, Sitter
from poker_dice.play.presence.room import Room
from poker_dice.play.repository import Repository

T = TypeVar("T")

MAX_REACTIONS = 5
REACTION_SECONDS = 10

_REMEMBERED = 10_000
# Reports that are asked for again are spread over this time, and waited for twice as long.
_REPORTING_TIME = 1000


class Rooms:
    """A process has a room for each game at which any process has a member."""

    def __init__(self, repository: Repository, clock: Clock) -> None:
        self.clock = clock
        self._deleted_players: OrderedDict[str, None] = OrderedDict()
        self._repository = repository
        self._rooms: dict[str, Room] = {}
        # Who had been in the rooms that are now empty, so that they are away when one returns.
        self._seen: OrderedDict[str, tuple[Sitter, ...]] = OrderedDict()
        self._reactions = SlidingWindows(MAX_REACTIONS, REACTION_SECONDS, clock)
        self._caught_up_at = 0
        self._catching_up = SoonestAlarm(clock)

    @property
    def _relay(self) -> Relay:
        # A host's store may have no notifier until it is open.
        return self._repository.notifier.relay

    @property
    def hears_all(self) -> bool:
        return self._relay.hears_all and self.clock.now() >= self._caught_up_at

    def is_occupied(self, seat: Seat) -> bool:
        return seat.seated and seat.player_id not in self._deleted_players

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Hears the other processes, and at the end leaves no alarm set."""
        self._relay.receiver = self
        try:
            yield
        finally:
            self._relay.receiver = None
            self._catching_up.cancel()
            for room in self._rooms.values():
                room.cancel_alarm()
            self._rooms.clear()

    def open(self, game_id: str) -> Room:
        """The caller must give the room a member or a report, or it is never closed."""
        if game_id not in self._rooms:
            self._rooms[game_id] = Room(self, game_id, self._seen.pop(game_id, ()), self._close)
        return self._rooms[game_id]

    def react(self, reacted: Reacted, sender: Member | None) -> None:
        if seconds := self._reactions.seconds_until_free((reacted.game_id, reacted.seat)):
            raise RateLimited(
                f"A seat may react {MAX_REACTIONS} times in {REACTION_SECONDS} seconds.", seconds
            )
        self._post_reaction(reacted, sender)
        self.send(reacted)

    def drop_player(self, player_id: str) -> None:
        self._drop_player(player_id)
        self.send(PlayerDeleted(player_id))

    def send(self, message: messages.Message) -> None:
        if self._relay.send:
            self._relay.send(messages.encode(message))

    def receive(self, process: str, message: str) -> None:
        match messages.decode(message):
            case Report() as report:
                self.open(report.game_id).take_report(process, report)
            case Reacted() as reacted:
                self._post_reaction(reacted, None)
            case PlayerDeleted(player_id):
                self._drop_player(player_id)
            case ReportAgain():
                self._report_again()

    def catch_up(self) -> None:
        self._caught_up_at = self.clock.now() + 2 * _REPORTING_TIME
        self.send(ReportAgain())
        # Its own reports may have been lost too, and its members may then be told who is away.
        self._catching_up.cancel()
        self._catching_up.set(self._caught_up_at, self._report_again)

    def _post_reaction(self, reacted: Reacted, sender: Member | None) -> None:
        self._reactions.add((reacted.game_id, reacted.seat))
        if room := self._rooms.get(reacted.game_id):
            room.post_reaction(reacted, sender)

    def _drop_player(self, player_id: str) -> None:
        _remember(self._deleted_players, player_id, None)
        for room in self._rooms.values():
            room.drop_player(player_id)

    def _report_again(self) -> None:
        now = self.clock.now()
        for number, room in enumerate(self._rooms.values()):
            room.report_again(now + number % _REPORTING_TIME)

    def _close(self, game_id: str, seen: tuple[Sitter, ...]) -> None:
        self._rooms.pop(game_id, None)
        if seen:
            _remember(self._seen, game_id, seen)


def _remember(recent: OrderedDict[str, T], key: str, value: T) -> None:
    recent[key] = value
    if len(recent) > _REMEMBERED:
        recent.popitem(last=False)
