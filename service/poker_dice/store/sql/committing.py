"""Saving a commit: a plain move in a batch with others, and the rest in a transaction each."""

from functools import partial

from poker_dice.game.events import Step
from poker_dice.play.notifier import Notifier
from poker_dice.play.repository import Commit
from poker_dice.store.commits import changes_players
from poker_dice.store.database import Change, DatabaseBusy, Outcome, Session
from poker_dice.store.sql import games, players
from poker_dice.store.sql.batching import Batcher
from poker_dice.store.sql.gateway import CALL_SECONDS, Gateway, when_unlocked

_Move = tuple[Change, Step]


class Committer:
    def __init__(self, gateway: Gateway, notifier: Notifier) -> None:
        self._gateway = gateway
        self._notifier = notifier
        self._moves = Batcher(self._save_batch, CALL_SECONDS)

    async def commit(self, commit: Commit) -> None:
        changes = list(map(games.as_stored, commit.games))
        if len(changes) == 1 and not changes_players(commit):
            try:
                await when_unlocked(partial(self._save_move, (changes[0], commit.games[0].step)))
            except DatabaseBusy as error:
                raise self._gateway.unavailable(error) from None
        else:
            await self._gateway.write(
                partial(_save_together, commit, changes), partial(self._notify_unsure, changes)
            )
            for step, _, _ in commit.games:
                self._notifier.notify(step.game.setup.id, step)

    async def _save_move(self, move: _Move) -> None:
        games.require_saved(await self._gateway.in_time(self._moves.submit(move)))

    async def _save_batch(self, moves: list[_Move], deadline: float) -> list[Outcome]:
        changes = [change for change, _ in moves]
        async with self._gateway.until(deadline) as database:
            try:
                outcomes = await database.write(
                    partial(games.save_each, changes), partial(self._notify_unsure, changes)
                )
            except DatabaseBusy:
                return [Outcome.LOCKED] * len(moves)
        for (change, step), outcome in zip(moves, outcomes, strict=True):
            if outcome is Outcome.SAVED:
                self._notifier.notify(change.id, step)
        return outcomes

    def _notify_unsure(self, changes: list[Change]) -> None:
        for change in changes:
            self._notifier.notify(change.id)


def _save_together(commit: Commit, changes: list[Change], session: Session) -> None:
    stored = players.lock(commit, session)
    games.save_all(changes, session)
    players.save(commit, stored, session)
