import asyncio
import random
from itertools import product

import pytest
from msgspec.structs import replace

from poker_dice.game.actions import Quit
from poker_dice.play.records import GameChange, GameFilter
from poker_dice.play.repository import VersionConflict
from tests.store.commits import but, created, moved, of, saved, waiting_match, with_setup
from tests.store.contract.conftest import STORES
from tests.support.clock import START

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("repository", STORES, indirect=True)]

ALL = GameFilter()
OPEN = GameFilter(is_open=True)
FINISHED = GameFilter(is_open=False)
POOLS = [None, "all", "club", "club-2", "x" * 200 + ".s2"]
PREFIXES = ["000000", "abcdef", "abcdf0", "ffffff"]


def position(stored):
    return stored.created_at, stored.id


async def all_pages(repository, wanted, limit):
    found = []
    while page := await repository.find_games(wanted, found[-1] if found else None, limit):
        assert len(page) <= limit
        found += page
    return found


async def test_every_combination_of_filters_finds_its_games_newest_first(repository):
    chance = random.Random(1)
    changes = [
        with_setup(
            created(),
            id=prefix + chance.randbytes(13).hex(),
            created_at=START + chance.randrange(4),
            pool=pool,
        )
        for pool, prefix, _ in product(POOLS, PREFIXES, range(3))
    ]
    await repository.commit(of(*changes))
    quits = [moved(change.stored, Quit()) for change in chance.sample(changes, 25)]
    await repository.commit(of(*quits))
    games = {change.stored.id: change.stored for change in changes + quits}.values()

    prefixes = [None, *PREFIXES, "abcdee", changes[0].stored.id, changes[0].stored.id[:7]]
    for is_open, pool, prefix in product([None, True, False], [*POOLS, "clu"], prefixes):
        expected = [
            position(game)
            for game in games
            if is_open in (None, game.is_open)
            and pool in (None, game.pool)
            and game.id.startswith(prefix or "")
        ]
        found = await all_pages(repository, GameFilter(is_open, pool, prefix), 4)
        assert found == sorted(expected, reverse=True)


async def test_a_match_is_in_its_pool_and_other_text_matches_no_pool(repository):
    match = await saved(repository, waiting_match())
    assert await repository.find_games(GameFilter(pool=match.pool), None, 9) == [position(match)]
    for pool in ("", "nul \x00", "李", "%"):
        assert await repository.find_games(GameFilter(pool=pool), None, 9) == []


async def test_a_game_is_open_until_it_finishes_and_is_found_until_it_is_removed(repository):
    game = await saved(repository, but(with_setup(created(), pool="club"), expires_at=START))
    game = await saved(repository, moved(game))
    filters = [
        GameFilter(is_open, pool, prefix)
        for is_open, pool, prefix in product([True, False], [None, "club"], [None, game.id[:6]])
    ]

    async def counts():
        return [len(await repository.find_games(wanted, None, 9)) for wanted in filters]

    assert await counts() == [1] * 4 + [0] * 4
    game = await saved(repository, moved(game, Quit()))
    await saved(repository, GameChange(replace(game, renewed_at=START), ()))
    assert await counts() == [0] * 4 + [1] * 4
    await repository.remove_expired(START)
    assert await counts() == [0] * 8


async def test_a_game_that_is_first_saved_when_it_is_over_is_finished(repository):
    first = created()
    last = moved(first.stored, Quit())
    game = await saved(repository, GameChange(last.stored, first.events + last.events))
    assert await repository.find_games(OPEN, None, 9) == []
    assert await repository.find_games(FINISHED, None, 9) == [position(game)]


async def test_a_commit_that_conflicts_changes_nothing_that_is_found(repository):
    first = created()
    rolled = await saved(repository, moved(await saved(repository, first)))
    stale_quit = moved(first.stored, Quit())
    for commit in (of(stale_quit), of(first), of(created(), stale_quit)):
        with pytest.raises(VersionConflict):
            await repository.commit(commit)
    await repository.check()
    assert await repository.find_games(OPEN, None, 9) == [position(rolled)]
    assert await repository.find_games(ALL, None, 9) == [position(rolled)]


async def test_pages_neither_skip_nor_repeat_while_games_begin_and_end(repository):
    changes = [with_setup(created(), created_at=START - n // 3) for n in range(60)]
    await repository.commit(of(*changes))
    unfinished = random.Random(1).sample([change.stored for change in changes], 60)
    found = await repository.find_games(ALL, None, 3)
    for game in unfinished[:20]:
        page, *_ = await asyncio.gather(
            repository.find_games(ALL, found[-1], 3),
            saved(repository, moved(game, Quit())),
            saved(repository, moved(unfinished.pop())),
            saved(repository, with_setup(created(), created_at=START + 1)),
        )
        found += page
    assert found == sorted((position(change.stored) for change in changes), reverse=True)
