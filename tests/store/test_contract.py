"""What every GameRepository must do. A new store joins by being named in `pytestmark`."""

import asyncio
from dataclasses import replace

import pytest

from poker_dice.game import seating
from poker_dice.game.events import Step
from poker_dice.game.moves import Quit, Roll
from poker_dice.game.options import SeatOptions
from poker_dice.game.state import Kind, Mode
from poker_dice.play.access import new_invitation, new_secrets
from poker_dice.play.repository import Replay, Retry, VersionConflict
from poker_dice.rules.catalog import CLASSIC
from poker_dice.store.expiry import BATCH_GAMES, sweep
from tests.support.games import created, moved

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.parametrize("store_url", ["memory", "sqlite", "postgres"], indirect=True),
]


def expiring(step, at):
    return Step(step.game._replace(expires_at=at), step.events)


async def saved(repository, step, retry=None):
    await repository.save(step, retry)
    return step.game


def whole_duel():
    """Steps that between them use every field and every type of event."""
    players = (SeatOptions("Zoë 🎲 '); --"), SeatOptions(kind=Kind.REMOTE))
    steps = [created(CLASSIC, Mode.DUEL, new_invitation().access, players=players, rounds=2)]
    steps.append(seating.join(steps[-1].game, '李 \\"', "digest", 5))
    while not (game := steps[-1].game).result:
        steps.append(moved(game, Roll("nul \x00, line \n") if game.phase == "roll" else None))
    return [
        expiring(step, 2**50) for step in [*steps, seating.rematch(game, 1, new_secrets(), 9)[0]]
    ]


async def test_an_unknown_game_is_none(repository):
    assert await repository.load("0" * 32) is None
    assert await repository.load_events("0" * 32, 0, 10) == []


async def test_what_is_saved_comes_back_whole(repository):
    steps = whole_duel()
    for step in steps:
        await repository.save(step)
        assert await repository.load(step.game.setup.id) == step.game
    history, game = [event for step in steps for event in step.events], steps[-1].game
    assert await repository.load_events(game.setup.id, 0, game.version) == history
    assert await repository.load_events(game.setup.id, 3, 5) == history[3:5]


async def test_a_game_keeps_the_rules_that_it_began_with(repository):
    older = replace(CLASSIC, rerolls=3, ranking=CLASSIC.ranking[1:])
    game = await saved(repository, created(older))
    assert (await repository.load(game.setup.id)).setup.ruleset == older != CLASSIC


async def test_a_save_from_a_stale_version_leaves_nothing_behind(repository):
    first = created()
    await repository.save(first)
    rolled = await saved(repository, moved(first.game))
    for stale in (first, moved(first.game, Quit()), moved(moved(rolled).game)):
        with pytest.raises(VersionConflict):
            await repository.save(stale, Retry("key", "request"))
    assert await repository.load(rolled.setup.id) == rolled
    assert len(await repository.load_events(rolled.setup.id, 0, 99)) == 2
    assert await repository.load_replay(rolled, "key") is None


async def test_a_game_that_is_gone_is_not_brought_back_by_a_move(repository):
    game = created().game
    with pytest.raises(VersionConflict):
        await repository.save(moved(game))
    assert await repository.load(game.setup.id) is None


async def test_of_saves_that_race_one_for_each_game_wins(repository):
    async def winners(steps):
        outcomes = await asyncio.gather(*map(repository.save, steps), return_exceptions=True)
        assert {type(each) for each in outcomes} == {type(None), VersionConflict}
        return [step for step, error in zip(steps, outcomes, strict=True) if not error]

    games = [step.game for step in await winners([created() for _ in range(30)] * 2)]
    rolls = await winners([moved(game, Roll(str(n))) for n in range(16) for game in games])
    assert len(games) == len(rolls) == 30
    for game, events in rolls:
        assert await repository.load(game.setup.id) == game
        assert await repository.load_events(game.setup.id, 1, 99) == list(events)


async def test_every_key_replays_its_step(repository):
    game, steps = await saved(repository, created()), {}
    for n in range(35):
        steps[n] = moved(game)
        game = await saved(repository, steps[n], Retry(f"key{n}", f"request{n}"))
    for _ in range(40):
        game = await saved(repository, moved(game))
    for n, step in steps.items():
        assert await repository.load_replay(game, f"key{n}") == Replay(f"request{n}", step)
    assert await repository.load_replay(await saved(repository, created()), "key31") is None


async def test_only_expired_games_are_removed_with_all_they_hold(repository):
    due, renewed, kept_for_ever = [await saved(repository, expiring(created(), 100)) for _ in "abc"]
    await repository.save(expiring(moved(due), 100), Retry("key", "request"))
    await repository.save(expiring(moved(renewed), 200))
    await repository.save(expiring(moved(kept_for_ever), None))

    assert [await repository.remove_expired(now) for now in (99, 100, 199)] == [0, 1, 0]
    assert await repository.load(due.setup.id) is None
    assert await repository.load_events(due.setup.id, 0, 9) == []
    assert await repository.load_replay(due, "key") is None
    assert await repository.remove_expired(10**15) == 1
    assert await repository.load(kept_for_ever.setup.id) is not None


async def test_expired_games_go_in_small_batches(repository):
    steps = [expiring(created(), 1) for _ in range(2 * BATCH_GAMES + 1)]
    await asyncio.gather(*map(repository.save, steps))
    assert await repository.remove_expired(1) == BATCH_GAMES
    await sweep(repository, 1)
    assert not any(await asyncio.gather(*(repository.load(each.game.setup.id) for each in steps)))


async def test_long_games_make_a_batch_smaller(repository):
    for _ in range(3):
        game, (event,) = expiring(created(), 1)
        events = tuple(event._replace(seq=seq) for seq in range(1, 6001))
        await repository.save(Step(game._replace(version=6000), events))
    assert [await repository.remove_expired(1) for _ in range(3)] == [2, 1, 0]


async def test_news_of_a_save_comes_once_it_can_be_read(repository):
    game, heard = await saved(repository, created()), asyncio.Event()
    with repository.news.subscribe(game.setup.id, heard.set):
        for _ in range(5):
            step = moved(game)
            saving = asyncio.create_task(repository.save(step))
            async with asyncio.timeout(30):
                while game != step.game:
                    await heard.wait()
                    heard.clear()
                    game = await repository.load(game.setup.id)
            await saving


async def test_a_check_passes_and_leaves_no_trace(repository):
    game = await saved(repository, expiring(created(), 5))
    await asyncio.gather(repository.check(), repository.check())
    assert await repository.load(game.setup.id) == game
    assert await repository.remove_expired(10**15) == 1
