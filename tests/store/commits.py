"""Things to commit, and short ways to commit them."""

import asyncio

from msgspec.structs import replace

from poker_dice.game import seating
from poker_dice.game.lobby import Occupant
from poker_dice.game.matches import Pool, open_match
from poker_dice.game.state import Skill
from poker_dice.play.games.tokens import new_id, new_secrets
from poker_dice.play.records import GameChange, Listing, Profile, Rating, StoredGame
from poker_dice.play.repository import Commit, VersionConflict
from poker_dice.store.location import read_location, repository_at
from poker_dice.store.sql.gateway import Timeouts
from tests.support import games
from tests.support.clock import START


def store_at(url, **timeouts):
    return repository_at(read_location(url), 2**26, Timeouts(**timeouts))


def as_change(step, before=None):
    stored = replace(before, game=step.game) if before else StoredGame(step.game)
    return GameChange(stored, step.events)


def created(*arguments, **options):
    return as_change(games.created(*arguments, **options))


def moved(stored, move=None):
    return as_change(games.moved(stored.game, move), stored)


def joined(stored):
    return as_change(seating.join(stored.game, Occupant(), START)[0], stored)


def waiting_match(until=START, **pool):
    opened = open_match(Pool(**pool), new_secrets(), START)
    return as_change(opened.then(seating.join(opened.game, Occupant(waits_until=until), START)[0]))


def but(change, **fields):
    """The change with other values for fields of its game, or of the bookkeeping."""
    books = {name: fields.pop(name) for name in StoredGame.__struct_fields__ if name in fields}
    game = replace(change.stored.game, **fields)
    return change._replace(stored=replace(change.stored, game=game, **books))


def with_setup(change, **fields):
    return but(change, setup=replace(change.stored.game.setup, **fields))


def profile(name="Ann", expires_at=None):
    return Profile(new_id(), name, "digest", START, expires_at)


def rating(player, mu=25.0, pool="pool", rated_games=1, rated_at=START):
    return Rating(pool, player.id, Skill(mu, 25 / 3), rated_games, 0, rated_at)


def listing(player, game, is_open=True, pool=None):
    return Listing(player.id, game.id, is_open, pool)


def of(*changes, **rest):
    return Commit(changes, **rest)


async def saved(repository, change, record=None, **rest):
    await repository.commit(of(change._replace(idempotency=record), **rest))
    return change.stored


async def enrolled(repository, *players):
    await repository.commit(Commit(profiles=players))
    return players


async def race(commits):
    """Whether each of these awaitables won. None may fail but by a conflict."""
    outcomes = await asyncio.gather(*commits, return_exceptions=True)
    assert {type(each) for each in outcomes} <= {type(None), VersionConflict}
    return [each is None for each in outcomes]


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
