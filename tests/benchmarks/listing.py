"""What a page of the owner's list costs among many games, to among few."""

from contextlib import ExitStack
from functools import partial
from itertools import product
from urllib.parse import urlencode

import psycopg

from poker_dice.api.http.cursors import write_cursor
from tests.benchmarks import pooled_games
from tests.benchmarks.load import medians, report
from tests.benchmarks.players import FEW, MANY, median_ms, populated_server
from tests.benchmarks.pooled_games import COMMON_POOL, OPEN, RARE_POOL, id_of
from tests.benchmarks.speed import RUNS, stores
from tests.support.playing import ok
from tests.support.servers import wait_until
from tests.support.tables import Person
from tests.support.users import OWNED, OWNER_KEY, bearer

PAGE = 20
IS_VACUUMED = """
    SELECT autovacuum_count > 0 AND n_dead_tup <= 50 + 0.01 * n_live_tup
    FROM pg_stat_user_tables WHERE relname = 'poker_dice_v4_catalog'
"""


def listing():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with ExitStack() as stack:
                servers = {}
                for count in (FEW, MANY):
                    url = new_url()
                    server = populated_server(pooled_games.__name__, url, count, **OWNED)
                    servers[count] = stack.enter_context(server)
                    if kind == "PostgreSQL":
                        _wait_for_autovacuum(url)
                trials = {
                    (what, count): _trial(server, size, query)
                    for what, (size, query) in _queries().items()
                    for count, server in servers.items()
                }
                ms = medians(RUNS, trials)
            for what in _queries():
                few, many = ms[what, FEW], ms[what, MANY]
                figure = f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f}"
                report(f"{what}, {kind}", figure, "1.20 or less", many / few <= 1.2)


def _wait_for_autovacuum(url):
    """Filling the store has finished in a minute the games that would be spread over days."""
    with psycopg.connect(url, autocommit=True) as connection:
        wait_until(lambda: connection.execute(IS_VACUUMED).fetchone()[0], seconds=300)


def _queries():
    """By name: how many games the page has, in either store, and its query."""
    queries = {}
    for status, pool, by_id in product([None, "open", "finished"], [None, RARE_POOL], [0, 1]):
        prefix = id_of(OPEN if status == "finished" else 0)[:8] if by_id else None
        query = {"status": status, "pool": pool, "id_prefix": prefix}
        name = ", ".join(filter(None, [status, pool and "rare pool", prefix and "id"]))
        queries[name or "no filter"] = (1 if by_id else PAGE), query
    deep = write_cursor(FEW - 10, "0" * 32)
    return queries | {
        "common pool": (PAGE, {"pool": COMMON_POOL}),
        "open, common pool": (0, {"status": "open", "pool": COMMON_POOL}),
        "deep page": (PAGE, {"cursor": deep}),
        "finished, common pool, deep page": (
            PAGE,
            {"status": "finished", "pool": COMMON_POOL, "cursor": deep},
        ),
    }


def _trial(server, size, query):
    path = "/games?" + urlencode({name: value for name, value in query.items() if value})
    assert len(ok(server.http.get(path, headers=bearer(OWNER_KEY)))["games"]) == size
    return partial(median_ms, server, Person(server.http, "", OWNER_KEY), "GET", path)
