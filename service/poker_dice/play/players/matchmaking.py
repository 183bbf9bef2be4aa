"""Seating a player among strangers.

The store allows one waiting game for each pool, which is all that is needed to keep callers on
different replicas from opening two.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from poker_dice.errors import RateLimited, StoreUnavailable
from poker_dice.game import seating
from poker_dice.game.matches import Pool, check_pool, open_match
from poker_dice.play.context import Context
from poker_dice.play.games import tokens
from poker_dice.play.limits.store_deadline import outside_deadline
from poker_dice.play.players.authentication import require_sign_in
from poker_dice.play.players.player_links import seat_of_player
from poker_dice.play.players.users import require_player
from poker_dice.play.players.waiting_seats import free_expired_seats
from poker_dice.play.records import Profile, StoredGame
from poker_dice.play.unit_of_work import UnitOfWork, transactional

DEFAULT_WAIT_SECONDS = 30
MAX_WAIT_SECONDS = 600
# The request that starts a match also updates its players' other waiting matches. This limit keeps
# that request quick.
MAX_MATCHES = 20
_LOCK_TIMEOUT_SECONDS = 30

_Draw = Callable[[list[int]], int]


class SeatedGame(NamedTuple):
    """A game, and a player's seat in it."""

    stored: StoredGame
    seat: int


@transactional
async def find_match(work: UnitOfWork, pool: Pool, wait_seconds: int) -> SeatedGame:
    check_pool(pool)
    require_sign_in(work.context, work.caller)
    profile = await require_player(work)
    matches = await work.context.repository.matches_of(profile.id)
    if pool.name in matches and (current := await _seat_in(work, matches[pool.name], profile)):
        return current
    if len(matches.keys() - {pool.name}) >= MAX_MATCHES:
        raise RateLimited(
            f"A player may be waiting or playing in {MAX_MATCHES} matches at once. Finish or quit "
            "one first.",
            retry_after=DEFAULT_WAIT_SECONDS,
        )
    await work.admit_creation(pool.ruleset)
    draw = await _seat_draw(work.context, pool, profile)
    async with _pool_lock(work.context, pool):
        seated = await _take_seat(work, pool, profile, wait_seconds, draw)
        # With the profile in the commit, two calls by one player cannot each take a seat.
        work.update_profile(profile)
        await work.commit()
    return seated


async def _seat_in(work: UnitOfWork, game_id: str, profile: Profile) -> SeatedGame | None:
    stored = await work.advance_or_purge(game_id)
    if stored is None or stored.game.result is not None or stored.game.against_bots:
        return None
    seat = seat_of_player(stored.game, profile.id)
    if seat is None or not stored.game.seats[seat].is_in_game:
        return None
    return SeatedGame(stored, seat)


async def _seat_draw(context: Context, pool: Pool, profile: Profile) -> _Draw:
    """Returns a function that picks a free seat at random, since the first lead is a disadvantage.

    The draw changes only after a rated game, so quitting and queuing again gives the same seat.
    """
    secret = await context.repository.load_secret()
    ratings = await context.repository.ratings_in(pool.name, [profile.id])
    rating = ratings.get(profile.id)
    draw = f"seat {pool.name} {profile.id} {rating.rated_games if rating else 0}"

    def rank(seat: int) -> str:
        return tokens.derive(secret, f"{draw} {seat}")

    return lambda free_seats: min(free_seats, key=rank)


async def _take_seat(
    work: UnitOfWork, pool: Pool, profile: Profile, wait_seconds: int, draw: _Draw
) -> SeatedGame:
    game_id = await work.context.repository.waiting_game(pool.name)
    waiting = await work.advance_or_purge(game_id) if game_id else None
    now = work.now()
    if waiting:
        freed = await free_expired_seats(work.context, waiting.game, now)
        if freed.events:
            change = await work.update_game(waiting, freed)
            await work.commit()
            waiting = change.stored
    occupant = profile.as_occupant()._replace(waits_until=now + wait_seconds * 1000)
    if waiting and waiting.waiting_pool:
        joined, seat = seating.join(waiting.game, occupant, now, draw)
        change = await work.update_game(waiting, joined)
    else:
        opened = open_match(pool, tokens.new_secrets(), now)
        joined, seat = seating.join(opened.game, occupant, now, draw)
        change = await work.create_game(opened.then(joined))
    return SeatedGame(change.stored, seat)


@asynccontextmanager
async def _pool_lock(context: Context, pool: Pool) -> AsyncIterator[None]:
    """Keeps this process's callers from racing for one seat. Correctness does not depend on it."""
    lock = context.pool_locks.setdefault(pool.name, asyncio.Lock())
    try:
        async with asyncio.timeout(_LOCK_TIMEOUT_SECONDS):
            await outside_deadline(lock.acquire())
    except TimeoutError:
        raise StoreUnavailable("Too many callers are waiting for this pool.") from None
    try:
        yield
    finally:
        lock.release()
