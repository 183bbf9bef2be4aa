"""Making a move."""

import asyncio
from collections.abc import Container
from functools import partial
from typing import NamedTuple

from poker_dice.errors import IdempotencyKeyReused, Unidentified, VersionMismatch, invalid
from poker_dice.game import owner_moves
from poker_dice.game.actions import Action, Move, Quit
from poker_dice.game.events import Event, Step
from poker_dice.game.moves import make_move
from poker_dice.game.state import Game, Phase
from poker_dice.play.games import idempotency
from poker_dice.play.games.authorisation import (
    acting_seat,
    authorise,
    mark_caller_present,
    playable_seats,
)
from poker_dice.play.records import IdempotencyRecord, StoredGame
from poker_dice.play.unit_of_work import UnitOfWork, transactional


class Preconditions(NamedTuple):
    """A move applies only at one of these versions, and only once for this idempotency key."""

    versions: Container[int] | None = None
    key: str | None = None


class Moved(NamedTuple):
    stored: StoredGame
    events: tuple[Event, ...]
    replayed: bool
    viewer: int | None = None  # the caller's seat, whose hidden dice the response may show


@transactional
async def play_move(
    work: UnitOfWork, game_id: str, move: Move, named_seat: int | None, preconditions: Preconditions
) -> Moved:
    # Yields, so that moves that arrive together run back to back, which suits the CPU's cache.
    await asyncio.sleep(0)
    stored = await work.load_and_advance(game_id, partial(_is_on_turn, work))
    if move.action is Action.QUIT:
        return await _quit(work, stored, named_seat, preconditions)
    return await _move_as_seat(work, stored, move, named_seat, preconditions)


@transactional
async def cancel_game(work: UnitOfWork, game_id: str, preconditions: Preconditions) -> Moved:
    """The caller must be the owner."""
    work.exempt_from_quotas()
    stored = await work.load_and_advance(game_id)
    versions, key = preconditions
    record = idempotency.record_for_caller(work.caller, key, "cancel", None) if key else None
    if record and (first := await _replay(work, stored, record)):
        return first
    _check_version(stored.game, versions)
    step = owner_moves.cancel(stored.game, work.now())
    return await _stage_owners_step(work, stored, step, record)


async def _move_as_seat(
    work: UnitOfWork,
    stored: StoredGame,
    move: Move,
    named_seat: int | None,
    preconditions: Preconditions,
    record_if_freed: IdempotencyRecord | None = None,
) -> Moved:
    """`record_if_freed` is saved in place of the seat's record, if the move frees that seat."""
    game = stored.game
    versions, key = preconditions
    token_seat = await authorise(work.context, work.caller, game)
    # A seat in a lobby has no dice, and may be someone else's by the time of the response.
    viewer = None if game.phase is Phase.WAITING else token_seat or 0
    record = idempotency.record_of(game, key, token_seat, named_seat, move) if key else None
    if record and (first := await _replay(work, stored, record)):
        return first._replace(viewer=viewer)
    _check_version(game, versions)

    seat = acting_seat(game, token_seat, named_seat, move.action)
    if game.setup.is_rematch:
        game = await mark_caller_present(work.context, work.caller, game, token_seat)
    step = make_move(game, seat, move, work.now())

    if record_if_freed and seat == token_seat and step.game.seats_freed > game.seats_freed:
        record = record_if_freed
    if record:
        sender = seat if token_seat is None else token_seat
        stored, record = idempotency.assign_slot(stored, record, sender)
    change = await work.update_game(stored, step, record)
    return Moved(change.stored, change.events, replayed=False, viewer=viewer)


async def _quit(
    work: UnitOfWork, stored: StoredGame, named_seat: int | None, preconditions: Preconditions
) -> Moved:
    """Unlike other moves, a quit may free its sender's seat or come from the owner."""
    work.exempt_from_quotas()
    caller = work.caller
    versions, key = preconditions

    # This replay comes before authorisation, because the first request may have freed the seat.
    record = None
    if key and not caller.is_anonymous:
        record = idempotency.record_for_caller(caller, key, Action.QUIT, named_seat)
        if first := await _replay(work, stored, record):
            return first
    if caller.is_owner:
        return await _quit_as_owner(work, stored, named_seat, versions, record)
    return await _move_as_seat(work, stored, Quit(), named_seat, preconditions, record)


async def _quit_as_owner(
    work: UnitOfWork,
    stored: StoredGame,
    named_seat: int | None,
    versions: Container[int] | None,
    record: IdempotencyRecord | None,
) -> Moved:
    game = stored.game
    if named_seat is None and game.access is not None:
        raise invalid(("seat",), "required", "The owner has no seat. Name the one that leaves.")
    _check_version(game, versions)
    seat = acting_seat(game, None, named_seat, Action.QUIT)
    step = owner_moves.quit_for(game, seat, work.now())
    return await _stage_owners_step(work, stored, step, record)


async def _stage_owners_step(
    work: UnitOfWork, stored: StoredGame, step: Step, record: IdempotencyRecord | None
) -> Moved:
    if record:
        stored, record = idempotency.assign_slot(stored, record, len(stored.game.seats))
    change = await work.update_game(stored, step, record)
    return Moved(change.stored, change.events, replayed=False)


async def _is_on_turn(work: UnitOfWork, game: Game) -> bool:
    try:
        return game.turn in await playable_seats(work.context, work.caller, game)
    except Unidentified:
        return False


async def _replay(work: UnitOfWork, stored: StoredGame, record: IdempotencyRecord) -> Moved | None:
    replay = await work.context.repository.load_replay(stored, record.key)
    if replay is None:
        return None
    if replay.request != record.request:
        raise IdempotencyKeyReused
    return Moved(replay.stored, replay.events, replayed=True)


def _check_version(game: Game, versions: Container[int] | None) -> None:
    if versions is not None and game.version not in versions:
        raise VersionMismatch(
            f"The game is at version {game.version}, not the one that this move was for. "
            "Get it again and decide from what it shows."
        )
