"""A call does the same work in a large database as in a small one, with or without statistics.

Work is counted, not timed: steps of SQLite's virtual machine, and pages that PostgreSQL reads.
"""

from contextlib import asynccontextmanager
from functools import partial
from itertools import product

import pytest

from poker_dice.game.actions import Quit
from poker_dice.play.live.notifier import Notifier
from poker_dice.play.records import GameFilter, IdempotencyRecord
from poker_dice.play.repository import Commit
from poker_dice.store.location import read_location
from poker_dice.store.postgres.database import open_postgres
from poker_dice.store.sql.players import LEADERBOARD
from poker_dice.store.sql.repository import SqlRepository
from poker_dice.store.sqlite.database import open_sqlite
from tests.store.commits import (
    but,
    created,
    enrolled,
    listing,
    moved,
    profile,
    rating,
    saved,
    waiting_match,
)
from tests.support.clock import START
from tests.support.databases import POSTGRES

MANY = 10_000
FAR = 2 * START

# Every player is rated in "pool". The first has as many ratings and listings as there are players.
# Only the oldest games are open or in the pool "rare", and many games share a `created_at`.
# `made` is not temporary: creating such a table may make PostgreSQL drop every cached plan.
# It is created once, since newer SQLite counts the steps of preparing again after a schema change.
FILL = f"""
    CREATE TABLE IF NOT EXISTS made (n int, id text);
    INSERT INTO made WITH RECURSIVE each (n) AS (
        SELECT {{first}} UNION ALL SELECT n + 1 FROM each WHERE n < {{last}}
    ) SELECT n, 'id' || n FROM each;
    INSERT INTO poker_dice_v4_games SELECT id, 1, {FAR} + n, '', '', '', {FAR} + n, id FROM made;
    INSERT INTO poker_dice_v4_catalog
    SELECT id, 'all', CASE WHEN n < 50 THEN 1 ELSE 0 END, n / 5000 FROM made;
    INSERT INTO poker_dice_v4_catalog
    SELECT id, CASE WHEN n % 2 = 0 AND n < 100 THEN 'pool:rare' ELSE 'pool:common' END,
        CASE WHEN n < 50 THEN 1 ELSE 0 END, n / 5000 FROM made;
    INSERT INTO poker_dice_v4_events SELECT id, 1, '' FROM made;
    INSERT INTO poker_dice_v4_retries SELECT id, 'key', '', 0 FROM made;
    INSERT INTO poker_dice_v4_players SELECT id, '"A"', '', 0, {FAR} + n, 1, 0, '"u"', id FROM made;
    INSERT INTO poker_dice_v4_messages SELECT id, n, 1, n, '' FROM made;
    INSERT INTO poker_dice_v4_ratings SELECT id, 'pool', '[1,1]', 1, 0, 0, n % 3 FROM made;
    INSERT INTO poker_dice_v4_ratings SELECT 'id1', id, '[1,1]', 1, 0, n, 0 FROM made;
    INSERT INTO poker_dice_v4_listings
    SELECT id, 'id1', n, CASE WHEN n < 50 THEN 1 ELSE 0 END, CASE WHEN n < 3 THEN id END FROM made;
    DELETE FROM made;
"""
PAGES_READ = """
    SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::int FROM pg_class
    WHERE starts_with(relname, 'poker_dice')
"""


class Counting:
    """A database that adds up the work that it is given."""

    def __init__(self, url):
        self.url = url
        self.work = 0

    @asynccontextmanager
    async def open(self, notifier):
        in_sqlite = self.url.startswith("sqlite")
        self._count = self._steps if in_sqlite else self._pages
        connect = (
            partial(open_sqlite, read_location(self.url).path)
            if in_sqlite
            else partial(open_postgres, self.url)
        )
        async with connect(notifier) as self._database:
            yield self

    async def write(self, work, game_ids=()):
        return await self._database.write(partial(self._count, work), game_ids)

    read = write

    def _steps(self, work, session):
        def step():
            self.work += 1

        session.connection.set_progress_handler(step, 1)
        return work(session)

    def _pages(self, work, session):
        self.work -= session.select(PAGES_READ)[0][0]
        result = work(session)
        self.work += session.select(PAGES_READ)[0][0]
        return result


async def work_of_each_call(store, counting):
    (player,), (leaver,) = await enrolled(store, profile()), await enrolled(store, profile())
    game = await saved(store, created())
    new = but(waiting_match(), expires_at=1)
    rolled = moved(game)
    mine = [listing(player, new.stored, pool="pool")]
    calls = {
        "move": partial(saved, store, rolled, IdempotencyRecord("key", "request")),
        "finish": partial(saved, store, moved(rolled.stored, Quit())),
        "match": partial(saved, store, new, listings=mine, players_expire_at=1),
        "rate": partial(store.commit, Commit(ratings=[rating(player)], unlisted=mine)),
        "delete": partial(store.commit, Commit(deleted=[leaver])),
        "load": partial(store.load, game.id),
        "events": partial(store.load_events, game.id, 0, 9),
        "replay": partial(store.load_replay, game, "key"),
        "due": partial(store.due_games, 2 * FAR, 20),
        "waiting": partial(store.waiting_game, "id7"),
        "profile": partial(store.load_profile, "id7"),
        "user": partial(store.load_user, "ann"),
        "claim": partial(store.claim_messages, START, FAR, 20),
        "reschedule": partial(store.reschedule_messages, {"id8": None, "id9": FAR}),
        "latest": partial(store.latest_ratings, "id1", 20),
        "ratings": partial(store.ratings_in, "pool", ["id1", "id7"]),
        "top": partial(store.leaderboard, "pool", None, 20, START),
        "further down": partial(store.leaderboard, "pool", (1, "id5"), 20, START),
        "place at the top": partial(store.count_above, "pool", 10**9, START),
        "matches": partial(store.matches_of, "id1"),
        "listed": partial(store.listed_games, "id1", None, None, 20),
        "open": partial(store.listed_games, "id1", True, None, 20),
        "finished": partial(store.listed_games, "id1", False, 90, 20),
        "heartbeat": partial(store.heartbeat, START, None),
        "expire": partial(store.remove_expired, 1),
    }
    filters = product([None, True, False], [None, "rare", "common", "none"], [None, game.id[:6]])
    for wanted, before in product(map(GameFilter._make, filters), [None, (0, "id99")]):
        name = f"find {wanted.is_open}, {wanted.pool}, {bool(wanted.id_prefix)}, {before}"
        calls[name] = partial(store.find_games, wanted, before, 10)
    work = {}
    for name, call in calls.items():
        counting.work = 0
        await call()
        work[name] = counting.work
    return work


@pytest.mark.parametrize(
    ("store_url", "after_fill"),
    [("sqlite", ""), ("postgres", ""), ("postgres", "ANALYZE")],
    indirect=["store_url"],
)
@pytest.mark.anyio
async def test_no_call_does_more_work_among_many_games_and_players(database, after_fill):
    counting = Counting(database.url)
    async with (store := SqlRepository(counting.open)).open():
        await enrolled(store, profile()._replace(user_id="ann"))
        database.run(FILL.format(first=1, last=100))
        for _ in range(3):  # so that plans are made, and kept, while the tables are small
            few = await work_of_each_call(store, counting)
        database.run(FILL.format(first=101, last=MANY) + after_fill)
        many = await work_of_each_call(store, counting)
    assert all(few.values())
    # An index grows by a level or two, and each level is one more page to read.
    allowed = 1.2 if database.kind == "sqlite" else 3
    assert {
        name: (few[name], work) for name, work in many.items() if work > allowed * few[name]
    } == {}


@POSTGRES
@pytest.mark.anyio
async def test_no_parallel_worker_is_started_for_a_page(database):
    """Starting one takes longer than the query. Lower costs stand in for a far larger table."""

    def plan(session):
        session.change("SET parallel_setup_cost = 0")
        session.change("SET parallel_tuple_cost = 0")
        session.change("SET min_parallel_table_scan_size = 0")
        session.change("SET min_parallel_index_scan_size = 0")
        session.change(f"PREPARE page AS {LEADERBOARD}")
        return str(session.select("EXPLAIN EXECUTE page ('pool', 9, '', 0, 20)"))

    async with open_postgres(database.url, Notifier()) as opened:
        database.run(FILL.format(first=1, last=MANY))
        database.run("DELETE FROM poker_dice_v4_ratings WHERE pool <> 'pool'; ANALYZE")
        explained = await opened.read(plan)
    assert "poker_dice_ratings_by_points" in explained
    assert "Parallel" not in explained
