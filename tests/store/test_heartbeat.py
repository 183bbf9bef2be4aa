"""A heartbeat fails whenever a move would."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from poker_dice.play.repository import StoreFull, StoreUnavailable
from poker_dice.store.sqlite import file
from tests.store.commits import but, created, saved, store_at
from tests.support.clock import START
from tests.support.databases import DURABLE, POSTGRES, SQLITE
from tests.support.latency import delayed

pytestmark = pytest.mark.anyio


async def assert_all_fail(repository, refusal):
    with pytest.raises(refusal):
        await saved(repository, but(created(), client_seed="x" * 9000))
    with pytest.raises(refusal):
        await repository.heartbeat(START + 1000, None)
    with pytest.raises(refusal):
        await repository.check()


@DURABLE
async def test_while_the_events_are_locked(database):
    async with (repository := store_at(database.url, lock_seconds=0.2)).open():
        await repository.heartbeat(START, None)
        with database.writes_blocked():
            await assert_all_fail(repository, StoreUnavailable)
        assert await repository.heartbeat(START + 2000, None) == 2000


@DURABLE
async def test_at_once_so_that_no_part_of_a_short_lock_passes_for_uptime(database):
    async with (repository := store_at(database.url, lock_seconds=60)).open():
        with database.writes_blocked():
            async with asyncio.timeout(2):
                with pytest.raises(StoreUnavailable):
                    await repository.heartbeat(START, None)


@POSTGRES
async def test_while_the_database_is_read_only(repository, database):
    await repository.heartbeat(START, None)
    name = database.url.rpartition("/")[2]
    admin = database.postgres.url("postgres")
    database.postgres.sql(
        admin,
        f"""ALTER DATABASE {name} SET default_transaction_read_only = on;
        SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'""",
    )
    await assert_all_fail(repository, StoreUnavailable)
    assert await repository.due_games(START, 1) == []
    database.postgres.sql(admin, f"ALTER DATABASE {name} RESET ALL")
    assert await repository.heartbeat(START + 2000, None) == 2000


@POSTGRES
async def test_on_every_replica_once_one_has_found_no_room_for_a_row(repository, replica, database):
    await repository.heartbeat(START, None)
    database.run("""
        CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_space BEFORE INSERT ON poker_dice_v4_games
        FOR EACH ROW EXECUTE FUNCTION no_space();
    """)
    await assert_all_fail(repository, StoreFull)
    with pytest.raises(StoreFull):
        await replica.heartbeat(START + 1000, None)
    database.run("DROP FUNCTION no_space CASCADE")
    assert await replica.heartbeat(START + 2000, None) == 2000


@POSTGRES
async def test_but_not_because_distant_replicas_beat_at_the_same_time(repository, database):
    await repository.heartbeat(START, None)
    near = database.postgres.port
    with delayed(near, round_trip_seconds=0.1) as far:
        replicas = [store_at(database.url.replace(f":{near}/", f":{far}/")) for _ in range(4)]
        async with AsyncExitStack() as stack:
            await asyncio.gather(*(stack.enter_async_context(each.open()) for each in replicas))
            beats = (each.heartbeat(START + 2000, None) for each in replicas)
            assert await asyncio.gather(*beats) == [2000] * 4


@SQLITE
async def test_while_the_file_cannot_grow(store_url, monkeypatch):
    writers = []
    set_up = file.set_up
    monkeypatch.setattr(file, "set_up", lambda path: writers.append(set_up(path)) or writers[0])
    async with (repository := store_at(store_url)).open():
        await repository.heartbeat(START, None)
        writers[0].execute("PRAGMA max_page_count = 1")
        await assert_all_fail(repository, StoreFull)
        writers[0].execute("PRAGMA max_page_count = 1000000")
        assert await repository.heartbeat(START + 2000, None) == 2000


@DURABLE
async def test_in_a_store_that_was_never_opened_which_logs_the_fix_once(store_url, caplog):
    repository = store_at(store_url)
    await assert_all_fail(repository, StoreUnavailable)
    with pytest.raises(StoreUnavailable):
        await repository.load("0" * 32)
    (line,) = caplog.messages
    assert "FastAPI(lifespan=dice.router.lifespan_context)" in line
