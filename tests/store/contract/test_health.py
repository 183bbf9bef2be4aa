import asyncio

import pytest

from poker_dice.play.repository import LONGEST_SILENCE
from tests.store.commits import but, created, saved
from tests.store.contract.conftest import STORES
from tests.support.clock import START

pytestmark = pytest.mark.anyio

HOUR = 3_600_000


async def test_a_check_passes_and_leaves_no_trace(repository):
    game = await saved(repository, but(created(), expires_at=5))
    await asyncio.gather(repository.check(), repository.check())
    assert await repository.load(game.id) == game
    assert await repository.remove_expired(10**15) == 1


async def test_only_long_silences_add_up_to_downtime(repository):
    now = START
    totals = []
    for silence in (0, LONGEST_SILENCE, LONGEST_SILENCE + 1, 500, 5000):
        now += silence
        totals.append(await repository.heartbeat(now, None))
    assert totals == [0, 0, LONGEST_SILENCE + 1, LONGEST_SILENCE + 1, LONGEST_SILENCE + 5001]


async def test_a_silence_is_cut_to_the_time_that_really_passed(repository):
    await repository.heartbeat(START, None)
    assert await repository.heartbeat(START + 60_000, 500) == 0
    assert await repository.heartbeat(START + 120_000, 2000) == 2000


async def test_a_clock_that_is_a_little_behind_does_not_move_the_last_heartbeat_back(repository):
    for now in (START, START - 1000, START + 500):
        assert await repository.heartbeat(now, None) == 0


@pytest.mark.parametrize("repository", STORES, indirect=True)
async def test_a_clock_that_is_set_back_takes_downtime_off_and_still_sees_silences(repository):
    await repository.heartbeat(START, None)
    set_back = await repository.heartbeat(START - HOUR, 0)
    assert set_back == pytest.approx(-HOUR, abs=LONGEST_SILENCE)
    assert await repository.heartbeat(START - HOUR + 6000, None) == -HOUR + 6000


async def test_heartbeats_that_race_count_a_silence_once(repository):
    await repository.heartbeat(START, None)
    beats = [repository.heartbeat(START + 5000, None) for _ in range(10)]
    assert await asyncio.gather(*beats) == [5000] * 10


async def test_the_secret_is_32_bytes_and_stays(repository):
    secret = await repository.load_secret()
    assert (len(secret), await repository.load_secret()) == (32, secret)
    assert len(set(secret)) > 8
