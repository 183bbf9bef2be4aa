"""Scores and advice for any ruleset, without holding up the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from time import monotonic
from typing import TypeVar

from poker_dice.play.caller import Caller
from poker_dice.play.limits.fair_lock import FairLock
from poker_dice.play.solver.advisor_cache import AdvisorCache
from poker_dice.play.solver.jobs import Jobs
from poker_dice.rules.catalog import is_built_in
from poker_dice.rules.ruleset import Ruleset
from poker_dice.strategy.advisor import Advice, Advisor, Rival
from poker_dice.strategy.question import Question

CACHE_BYTES = 128 * 2**20
# With up to this many hands, as five six-sided dice have, solving takes about a millisecond.
_FEW_HANDS = 252
# A build holds the GIL, so a request waits for it again after each system call. A pause between
# builds, as long as the last one took, lets those requests finish.
_LONGEST_PAUSE_SECONDS = 0.01

_T = TypeVar("_T")


class Solver:
    """Builds each ruleset's lookup tables in a thread, and caches them.

    A client that has too many builds pending gets `RateLimited`. Work `for_game` is what a game
    needs in order to go on: it is never refused, and does not queue behind advice and reviews.
    """

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self._builds = Jobs("tables of new rulesets to be built")
        self._advisors = AdvisorCache(cache_bytes)
        # Separate queues, so that short work never waits behind long work.
        self._short_solves = FairLock()
        self._long_solves = FairLock()
        self._short_builds = FairLock()
        self._long_builds = FairLock()
        self._pause_ends = monotonic()

    def is_warm(self, ruleset: Ruleset) -> bool:
        return self._advisors.get(ruleset) is not None

    async def warm(self, ruleset: Ruleset, caller: Caller, *, for_game: bool = False) -> Ruleset:
        """Returns the ruleset once its scores, examples and odds are cached."""
        if not self.is_warm(ruleset):
            await self._build(ruleset, None, caller.client, for_game)
        return ruleset

    async def advise(self, question: Question, caller: Caller, *, for_game: bool = False) -> Advice:
        known = self._advisors.get(question.ruleset)
        if known and (advice := known.cached_advice(question)):
            return advice
        advise = partial(Advisor.advise, question=question)
        return await self.solve(advise, question, caller, for_game=for_game)

    async def solve(
        self,
        work: Callable[[Advisor], _T],
        question: Question,
        caller: Caller,
        *,
        for_game: bool = False,
    ) -> _T:
        """Runs `work` on the advisor. `question` decides which tables and which queue it gets."""
        ruleset = question.ruleset
        client = caller.client
        advisor = self._advisors.get(ruleset) or await self._build(ruleset, None, client, for_game)
        while rival := advisor.missing_table(question):
            advisor = await self._build(ruleset, rival, client, for_game)
        if question.rerolls_left == 1 or advisor.hands <= _FEW_HANDS:
            async with nullcontext() if for_game else self._short_solves.hold(client):
                # Yields to other requests, since bots and reviews solve dozens in a row.
                await asyncio.sleep(0)
                result = work(advisor)
        else:
            async with self._long_solves.hold(f"games of {client}" if for_game else client):
                result = await asyncio.to_thread(work, advisor)
        self._advisors.put(advisor, client)
        return result

    async def _build(
        self, ruleset: Ruleset, rival: Rival | None, client: str, for_game: bool
    ) -> Advisor:
        """Builds the ruleset's advisor, or its table for this kind of rival."""
        if rival:
            build = partial(self._build_table, ruleset, rival, client)
        else:
            build = partial(self._build_advisor, ruleset, client)
        may_refuse = not (for_game or is_built_in(ruleset))
        return await self._builds.run((ruleset, rival), build, client, may_refuse)

    async def _build_advisor(self, ruleset: Ruleset, client: str) -> Advisor:
        async with self._short_builds.hold(client):
            advisor = self._advisors.get(ruleset)
            if advisor is None:
                await asyncio.sleep(self._pause_ends - monotonic())
                began = monotonic()
                advisor = await asyncio.to_thread(Advisor, ruleset)
                ended = monotonic()
                self._pause_ends = ended + min(ended - began, _LONGEST_PAUSE_SECONDS)
                self._advisors.put(advisor, client)
        return advisor

    async def _build_table(self, ruleset: Ruleset, rival: Rival, client: str) -> Advisor:
        advisor = self._advisors.get(ruleset) or await self._build_advisor(ruleset, client)
        queue = self._short_builds if advisor.hands <= _FEW_HANDS else self._long_builds
        async with queue.hold(client):
            await asyncio.to_thread(advisor.build_table, rival)
            self._advisors.put(advisor, client)
        return advisor
