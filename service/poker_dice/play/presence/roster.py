"""Who is at one game, from this process's sockets and the other processes' reports."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from poker_dice.play.presence.member import Presence
from poker_dice.play.presence.messages import Report, Sitter

# A seat stays here this long after its socket has closed, so that a reload shows nothing.
LINGER = 5000
REPORT_LIFETIME = 30_000

IsSeated = Callable[[Sitter], bool]


class Roster:
    __slots__ = ("_lingering", "_reports", "_sittings", "_sockets")

    def __init__(self, seen: Iterable[Sitter]) -> None:
        # Sockets are counted by whom they stand for, so a crowd of watchers is one entry.
        self._sockets: Counter[frozenset[Sitter]] = Counter()
        self._lingering: dict[Sitter, int] = {}
        self._reports: dict[str, tuple[Report, int]] = {}  # with their ends, by process
        self._sittings: dict[int, int] = {}  # the latest that has been here, by seat
        self._note(seen)

    @property
    def seen(self) -> tuple[Sitter, ...]:
        return tuple(map(Sitter._make, self._sittings.items()))

    def add_socket(self, sitters: frozenset[Sitter]) -> None:
        self._sockets[sitters] += 1
        self._note(sitters)

    def remove_socket(self, sitters: frozenset[Sitter], now: int) -> None:
        self._sockets -= Counter([sitters])
        self._lingering |= dict.fromkeys(sitters, now + LINGER)

    def add_report(self, process: str, report: Report, now: int) -> None:
        self._note(report.seen)
        if report.here or report.watchers:
            self._reports[process] = report, now + REPORT_LIFETIME
        else:
            self._reports.pop(process, None)

    def expire(self, now: int) -> None:
        self._lingering = {sitter: end for sitter, end in self._lingering.items() if end > now}
        self._reports = {name: each for name, each in self._reports.items() if each[1] > now}

    def expiries(self) -> Iterator[int]:
        yield from self._lingering.values()
        yield from (end for _, end in self._reports.values())

    def own_part(self, is_seated: IsSeated) -> tuple[frozenset[Sitter], int]:
        """This process's sitters, and how many watchers it has."""
        here = frozenset(filter(is_seated, set(self._lingering).union(*self._sockets)))
        watchers = sum(
            count for sitters, count in self._sockets.items() if not any(map(is_seated, sitters))
        )
        return here, watchers

    def presence(self, is_seated: IsSeated, hears_all: bool) -> Presence:
        here, watchers = self.own_part(is_seated)
        for report, _ in self._reports.values():
            here |= report.here
            watchers += report.watchers
        # Otherwise a seat that has gone from here may have come back to another process.
        away = set(self.seen) - here if hears_all else ()
        return Presence(
            here=sorted(each.seat for each in here if is_seated(each)),
            away=sorted(each.seat for each in away if is_seated(each)),
            watchers=watchers,
        )

    def _note(self, sitters: Iterable[Sitter]) -> None:
        for seat, sitting in sitters:
            self._sittings[seat] = max(sitting, self._sittings.get(seat, 0))
