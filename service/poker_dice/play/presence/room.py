"""One game's members in this process, and when they and the other processes are told of changes."""

from collections.abc import Callable, Iterable
from typing import Protocol

from poker_dice.game.state import Game, Phase, Seat
from poker_dice.play.clock import Clock, SoonestAlarm
from poker_dice.play.live.waking import wake_each
from poker_dice.play.presence.member import Member, Presence
from poker_dice.play.presence.messages import Message, Reacted, Report, Sitter
from poker_dice.play.presence.roster import REPORT_LIFETIME, Roster

_PRESENCE_INTERVAL = 1000
# An update visits every member, so a crowd that comes and goes must not cause many.
_UPDATE_INTERVAL = 250
# Two reports in a row may be lost.
_REPORT_INTERVAL = REPORT_LIFETIME // 3 - 1000

_NOBODY: tuple[frozenset[Sitter], int] = frozenset(), 0


class Shared(Protocol):
    """What all of a process's rooms share."""

    @property
    def clock(self) -> Clock: ...

    @property
    def hears_all(self) -> bool: ...

    def is_occupied(self, seat: Seat) -> bool: ...

    def send(self, message: Message) -> None: ...


class Room:
    def __init__(
        self,
        shared: Shared,
        game_id: str,
        seen: Iterable[Sitter],
        on_empty: Callable[[str, tuple[Sitter, ...]], None],
    ) -> None:
        self._shared = shared
        self._game_id = game_id
        self._on_empty = on_empty
        self._roster = Roster(seen)
        self._members: set[Member] = set()
        self._game: Game | None = None  # None until this process has a member
        self._reported = _NOBODY
        self._report_at: int | None = None
        self._alarm = SoonestAlarm(shared.clock)
        self._next_update_at = 0

    def enter(self, member: Member, game: Game, seats: Iterable[int]) -> Presence:
        """A member that is here already changes its seats."""
        self.leave(member)
        member.sitters = frozenset(Sitter(seat, game.seats[seat].sitting) for seat in seats)
        self._members.add(member)
        self._roster.add_socket(member.sitters)
        self.see(game)
        presence = self._presence()
        member.note_told(presence, self._shared.clock.now())
        self._update_soon()
        return presence

    def leave(self, member: Member) -> None:
        if member in self._members:
            self._members.remove(member)
            self._roster.remove_socket(member.sitters, self._shared.clock.now())
            self._update_soon()

    def see(self, game: Game) -> None:
        """Keeps up with the game, in whose lobby seats are freed and taken."""
        known = self._game
        if known is None or game.version > known.version:
            self._game = game
            if known and known.phase is Phase.WAITING:
                self._update_soon()

    def post_reaction(self, reacted: Reacted, sender: Member | None) -> None:
        others = self._members - {sender}
        for member in others:
            member.post_reaction(reacted)
        wake_each([member.wake for member in others])

    def take_report(self, process: str, report: Report) -> None:
        self._roster.add_report(process, report, self._shared.clock.now())
        self._update_soon()

    def report_again(self, when: int) -> None:
        if self._report_at is not None:
            self._report_at = min(when, self._report_at)
            self._set_alarm(self._report_at)

    def drop_player(self, player_id: str) -> None:
        if self._game and player_id in [each.player_id for each in self._game.seats]:
            self._update_soon()

    def cancel_alarm(self) -> None:
        self._alarm.cancel()

    def _is_seated(self, sitter: Sitter) -> bool:
        if self._game is None:
            return False
        seat = self._game.seats[sitter.seat]
        return self._shared.is_occupied(seat) and seat.sitting == sitter.sitting

    def _presence(self) -> Presence:
        return self._roster.presence(self._is_seated, self._shared.hears_all)

    def _update_soon(self) -> None:
        self._set_alarm(self._next_update_at)

    def _set_alarm(self, when: int) -> None:
        when = max(when, self._next_update_at, self._shared.clock.now())
        self._alarm.set(when, self._update)

    def _update(self) -> None:
        now = self._shared.clock.now()
        self._next_update_at = now + _UPDATE_INTERVAL
        self._roster.expire(now)
        self._report(now)
        times = [*self._tell_members(now), *self._roster.expiries()]
        if self._report_at is not None:
            times.append(self._report_at)
        if times:
            self._set_alarm(min(times))
        else:
            self._on_empty(self._game_id, self._roster.seen)

    def _report(self, now: int) -> None:
        own = self._roster.own_part(self._is_seated)
        if own != self._reported or (self._report_at is not None and self._report_at <= now):
            # A process that started later does not know which players have been deleted.
            seen = tuple(filter(self._is_seated, self._roster.seen))
            self._shared.send(Report(self._game_id, *own, seen))
            self._reported = own
            self._report_at = None if own == _NOBODY else now + _REPORT_INTERVAL

    def _tell_members(self, now: int) -> list[int]:
        """Returns when each of those who must wait for the news may have it."""
        presence = self._presence()
        behind = [each for each in self._members if each.told != presence]
        due = [each for each in behind if each.told_at + _PRESENCE_INTERVAL <= now]
        for member in due:
            member.post_presence(presence, now)
        wake_each([member.wake for member in due])
        return [each.told_at + _PRESENCE_INTERVAL for each in behind if each.told != presence]
