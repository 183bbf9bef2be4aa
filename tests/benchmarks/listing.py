"""What a page of the owner's list costs among many games, to among few.

The server is this module too: python -m tests.benchmarks.listing COUNT serve
"""

import sys
from contextlib import ExitStack
from functools import partial
from itertools import product
from urllib.parse import urlencode

from poker_dice.api.http.cursors import write_cursor
from poker_dice.game.actions import Quit
from poker_dice.play.games.tokens import digest
from poker_dice.play.repository import Commit
from tests.benchmarks.load import medians, report
from tests.benchmarks.players import FEW, MANY, median_ms, populated_server
from tests.benchmarks.populated import AT_ONCE, serve_populated
from tests.benchmarks.speed import RUNS, stores
from tests.store.commits import created, moved, with_setup
from tests.support.playing import ok
from tests.support.tables import Person
from tests.support.users import OWNER_KEY, bearer

PAGE = 20
RARE_POOL = "rare"
COMMON_POOL = "x" * 150 + ".s2.r4.w0.c100.a1.l0.t30.b1"
# Only the oldest games are open or in the rare pool, so a scan would find them last.
RARE = 50
OPEN = 25


def listing():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with ExitStack() as stack:
                servers = {
                    count: stack.enter_context(
                        populated_server(__name__, new_url(), count, owner_key=OWNER_KEY)
                    )
                    for count in (FEW, MANY)
                }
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


def _queries():
    """By name: how many games the page has, in either store, and its query."""
    queries = {}
    for status, pool, by_id in product([None, "open", "finished"], [None, RARE_POOL], [0, 1]):
        prefix = _id_of(OPEN if status == "finished" else 0)[:8] if by_id else None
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


def _id_of(number):
    return digest(str(number))[:32]


async def populate(repository, count):
    """Each game is created open and finished later, which leaves PostgreSQL its dead rows."""
    for start in range(0, count, AT_ONCE):
        changes = [
            with_setup(
                created(), id=_id_of(n), created_at=n, pool=RARE_POOL if n < RARE else COMMON_POOL
            )
            for n in range(start, start + AT_ONCE)
        ]
        await repository.commit(Commit(changes))
        ending = [each.stored for each in changes if each.stored.created_at >= OPEN]
        await repository.commit(Commit([moved(stored, Quit()) for stored in ending]))


if __name__ == "__main__":
    serve_populated(populate, int(sys.argv[1]), sys.argv[2:])
