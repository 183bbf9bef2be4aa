"""Several processes on one PostgreSQL database."""

import asyncio
from contextlib import suppress

import pytest

from poker_dice.play.records import GameChange
from poker_dice.play.repository import Commit, StoreUnavailable, VersionConflict
from tests.store.commits import (
    created,
    enrolled,
    eventually,
    listing,
    moved,
    of,
    profile,
    race,
    rating,
    saved,
    store_at,
    waiting_match,
)
from tests.support.clock import START
from tests.support.databases import POSTGRES, WAIT_AT_COMMIT

pytestmark = [pytest.mark.anyio, POSTGRES]


async def until_it_listens(listener, speaker):
    """Beginning to listen tells every watcher to look, which is not what these tests count."""
    game = await saved(speaker, created())
    heard = []
    with listener.notifier.subscribe(game.id, heard.append):
        await saved(speaker, moved(game))
        await eventually(lambda: heard)


async def test_a_process_hears_of_its_own_step_once_and_of_anothers_by_id(repository, replica):
    await until_it_listens(repository, replica)
    game = await saved(repository, created())
    heard = []
    own = moved(game)
    with repository.notifier.subscribe(game.id, heard.append):
        await saved(repository, own)
        await saved(replica, GameChange(own.stored, ()))
        await replica.commit(of(created(), moved(own.stored)))
        # Notifications keep their order, so none of the above is still on its way after this.
        await until_it_listens(repository, replica)
    assert heard == [own, None, None]


async def test_a_commit_that_lands_after_it_was_given_up_on_is_still_news(replica, database):
    game = await saved(replica, created())
    heard = []
    async with (hasty := store_at(database.url, call_seconds=1)).open():
        await until_it_listens(hasty, replica)
        database.run(WAIT_AT_COMMIT)
        with hasty.notifier.subscribe(game.id, heard.append):
            with database.holding("SELECT pg_advisory_lock(1);"):
                with pytest.raises(StoreUnavailable):
                    await hasty.commit(of(moved(game), created()))
                await eventually(lambda: heard)
            await eventually(lambda: len(heard) == 2)
    assert heard == [None, None]
    assert (await replica.load(game.id)).version == 2


async def test_a_locked_row_holds_up_only_its_own_game(repository, database):
    locked, free = await saved(repository, created()), await saved(repository, created())
    lock = f"BEGIN; SELECT FROM poker_dice_v4_games WHERE id = '{locked.id}' FOR UPDATE;"
    with database.holding(lock):
        commits = [of(moved(locked)), of(moved(locked), created())] * 10
        waiting = asyncio.create_task(race(map(repository.commit, commits)))
        for _ in range(3):
            free = await saved(repository, moved(free))
            await repository.commit(of(created(), created()))
            await repository.heartbeat(START, None)
        assert not waiting.done()
    assert sum(await waiting) == 1


async def test_the_same_games_in_opposite_orders_do_not_deadlock(repository, replica):
    steps = [created() for _ in range(50)]
    for _ in range(5):
        forwards = [repository.commit(of(step)) for step in steps]
        backwards = [replica.commit(of(step)) for step in reversed(steps)]
        assert sum(await race([*forwards, *backwards])) == 50
        steps = [moved(step.stored) for step in steps]
        assert (
            sum(await race([repository.commit(of(*steps)), replica.commit(of(*steps[::-1]))])) == 1
        )
        steps = [moved(step.stored) for step in steps]


async def test_finishes_that_race_over_the_same_players_all_count(repository, replica):
    players = await enrolled(repository, *(profile() for _ in range(3)))

    async def finish(store, seats):
        step = moved(await saved(store, created()))
        for _ in range(20):
            before = await store.ratings_in("pool", [each.id for each in seats])
            played = {each: old.rated_games if old else 0 for each, old in before.items()}
            ratings = [rating(each, rated_games=played[each.id] + 1) for each in seats]
            listings = [listing(each, step.stored, is_open=False) for each in seats]
            with suppress(VersionConflict):
                return await store.commit(of(step, ratings=ratings, listings=listings))
        pytest.fail("it lost more races than it has rivals")

    await asyncio.gather(
        *(finish(*each) for each in [(repository, players), (replica, players[::-1])] * 6)
    )
    for player in players:
        assert [each.rated_games for each in await replica.latest_ratings(player.id, 9)] == [12]
        page = await replica.listed_games(player.id, False, None, 99)
        assert len({position for position, _ in page}) == 12


async def test_replicas_that_race_open_one_match_and_count_one_silence(repository, replica):
    stores = [repository, replica] * 4
    assert sum(await race(each.commit(of(waiting_match())) for each in stores)) == 1
    assert (
        sum(await race(each.commit(Commit(profiles=[p])) for p in [profile()] for each in stores))
        == 1
    )
    await repository.heartbeat(START, None)
    assert set(await asyncio.gather(*(each.heartbeat(START + 5000, None) for each in stores))) == {
        5000
    }


async def test_a_commit_of_more_games_than_one_notification_holds_is_saved(repository):
    changes = [created() for _ in range(300)]
    await repository.commit(of(*changes))
    assert await repository.load(changes[-1].stored.id) == changes[-1].stored
