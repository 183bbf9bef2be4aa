"""The use cases on games.

None takes a lock. Each loads the game, decides, and saves only if the version is unchanged; the
loser of a race starts again and so sees what the winner did.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from poker_dice.errors import Refusal
from poker_dice.game import seating
from poker_dice.game.events import Event, Step
from poker_dice.game.legality import Action, NotYourTurn, require
from poker_dice.game.moves import Move, make_move, time_out
from poker_dice.game.options import Options
from poker_dice.game.state import Game
from poker_dice.play import access
from poker_dice.play.advising import Advisors
from poker_dice.play.clock import Clock
from poker_dice.play.creation_limit import CreationLimit
from poker_dice.play.repository import GameRepository, Retry, VersionConflict
from poker_dice.play.retries import IdempotencyKeyReused, retry_for


class GameNotFound(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "No game has this id: it is mistyped, or the game has expired. "
            "Create a game with POST /games and use the `id` in the answer."
        )


class VersionMismatch(Refusal):
    pass


class Guards(NamedTuple):
    """What comes with a move to say whose it is and when it applies."""

    token: str | None = None
    versions: Container[int] | None = None
    key: str | None = None


class Seated(NamedTuple):
    game: Game
    token: str
    replayed: bool


@dataclass(frozen=True)
class Games:
    repository: GameRepository
    clock: Clock
    advisors: Advisors
    creation_limit: CreationLimit
    ttl_seconds: int
    on_saved: Callable[[Step], None]

    async def create(self, options: Options, client: str) -> tuple[Game, access.Invitation | None]:
        invitation = access.new_invitation() if options.has_remote_seat else None
        digests = invitation.access if invitation else None
        step = seating.create(options, access.new_secrets(), digests, self.clock.now())
        self.creation_limit.spend(client)
        return (await self._save(step)).game, invitation

    async def get(self, game_id: str) -> Game:
        """The game as it stands now: a deadline that has passed takes effect first."""
        while True:
            game = await self.repository.load(game_id) if access.is_game_id(game_id) else None
            now = self.clock.now()
            if game is None or (game.expires_at is not None and game.expires_at <= now):
                raise GameNotFound
            if (timeout := time_out(game, now)) is None:
                return game
            with suppress(VersionConflict):
                return (await self._save(timeout)).game

    async def events(self, game: Game, after: int, limit: int) -> list[Event]:
        if after >= game.version:
            return []
        until = min(after + limit, game.version)
        return await self.repository.load_events(game.setup.id, after, until)

    async def move(
        self, game_id: str, move: Move, named_seat: int | None, guards: Guards
    ) -> tuple[Step, bool]:
        """What the move did, and whether that is a replay of an earlier request."""
        while True:
            game = await self.get(game_id)
            token_seat = access.authorise(game, guards.token)
            retry = retry_for(guards.key, token_seat, named_seat, move) if guards.key else None
            if retry and (replay := await self.repository.load_replay(game, retry.key)):
                if replay.request != retry.request:
                    raise IdempotencyKeyReused
                return replay.step, True
            _check_version(game, guards.versions)
            seat = _acting_seat(game, token_seat, named_seat, move.action)
            now = self.clock.now()
            step = await self.advisors.with_bot_moves(make_move(game, seat, move, now), now)
            with suppress(VersionConflict):
                return await self._save(step, retry), False

    async def join(self, game_id: str, invite: str, name: str | None, key: str | None) -> Seated:
        while True:
            game = await self.get(game_id)
            access.check_invite(game, invite)
            token = access.join_token(game, key)
            if game.access and access.seat_of(game.access, token) == seating.REMOTE_SEAT:
                return Seated(game, token, replayed=True)
            step = seating.join(game, name, access.digest(token), self.clock.now())
            with suppress(VersionConflict):
                return Seated((await self._save(step)).game, token, replayed=False)

    async def rematch(
        self, game_id: str, named_seat: int | None, token: str | None, client: str
    ) -> Game:
        game = await self.get(game_id)
        token_seat = access.authorise(game, token)
        require(game, _acting_seat(game, token_seat, named_seat, Action.REMATCH), Action.REMATCH)
        if game.next_game_id is None:
            self.creation_limit.spend(client)
        while game.next_game_id is None:
            now, asker = self.clock.now(), named_seat if token_seat is None else token_seat
            secrets = access.new_secrets(access.rematch_id(game, now))
            linked, following = seating.rematch(game, asker, secrets, now)
            # The next game first, so that a crash leaves no link to nothing. A conflict in either
            # save means that another request has made it already.
            for step in (following, linked):
                with suppress(VersionConflict):
                    await self._save(step)
            game = await self.get(game_id)
        return await self.get(game.next_game_id)

    async def _save(self, step: Step, retry: Retry | None = None) -> Step:
        expires_at = step.events[-1].at + self.ttl_seconds * 1000 if self.ttl_seconds else None
        step = Step(step.game._replace(expires_at=expires_at), step.events)
        await self.repository.save(step, retry)
        self.on_saved(step)
        return step


def _check_version(game: Game, versions: Container[int] | None) -> None:
    if versions is not None and game.version not in versions:
        raise VersionMismatch(
            f"The game is at version {game.version}, not the one in If-Match. "
            "Get it again and decide from what it shows."
        )


def _acting_seat(game: Game, token_seat: int | None, named_seat: int | None, action: Action) -> int:
    if token_seat is None:
        return (game.turn or 0) if named_seat is None else named_seat
    if named_seat not in (None, token_seat):
        require(game, token_seat, action)
        raise NotYourTurn(
            f"This token is seat {token_seat}'s and cannot act for seat {named_seat}. "
            "Leave `seat` out."
        )
    return token_seat
