"""The advisors that a server keeps, within a bound on their bytes."""

from collections import Counter, OrderedDict

from poker_dice.rules.catalog import is_built_in
from poker_dice.rules.ruleset import Ruleset
from poker_dice.strategy.advisor import Advisor

_LEAST_BYTES = 50_000


class AdvisorCache:
    """Drops the least recently used, but never a built-in's.

    Each counts against the client that it was built for, who may fill only half of the cache. So
    a client that goes through many rulesets pushes out its own, not those of others' games.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._built_in: dict[Ruleset, Advisor] = {}
        self._house: OrderedDict[Ruleset, Advisor] = OrderedDict()
        self._charges: dict[Ruleset, tuple[str, int]] = {}
        self._bytes: Counter[str] = Counter()

    def get(self, ruleset: Ruleset) -> Advisor | None:
        if advisor := self._built_in.get(ruleset):
            return advisor
        if advisor := self._house.get(ruleset):
            self._house.move_to_end(ruleset)
        return advisor

    def put(self, advisor: Advisor, client: str) -> None:
        """Adds an advisor, or takes note that it has grown."""
        ruleset = advisor.ruleset
        if is_built_in(ruleset):
            self._built_in[ruleset] = advisor
            return
        owner = self._drop(ruleset) if ruleset in self._house else client
        size = max(advisor.size, _LEAST_BYTES)
        while self._bytes[owner] and self._bytes[owner] + size > self._most_bytes // 2:
            self._drop(next(each for each in self._house if self._charges[each][0] == owner))
        while self._house and self._bytes.total() + size > self._most_bytes:
            self._drop(next(iter(self._house)))
        self._house[ruleset], self._charges[ruleset] = advisor, (owner, size)
        self._bytes[owner] += size

    def _drop(self, ruleset: Ruleset) -> str:
        del self._house[ruleset]
        owner, size = self._charges.pop(ruleset)
        self._bytes[owner] -= size
        if not self._bytes[owner]:
            del self._bytes[owner]
        return owner
