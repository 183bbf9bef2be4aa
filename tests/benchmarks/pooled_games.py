"""`poker-dice`, on a store that is first given some games in two pools.

python -m tests.benchmarks.pooled_games COUNT serve
"""

import sys

from poker_dice.game.actions import Quit
from poker_dice.play.games.tokens import digest
from poker_dice.play.repository import Commit
from tests.benchmarks.populated import AT_ONCE, serve_populated
from tests.store.commits import created, moved, with_setup

RARE_POOL = "rare"
COMMON_POOL = "x" * 150 + ".s2.r4.w0.c100.a1.l0.t30.b1"
# Only the oldest games are open or in the rare pool, so a scan would find them last.
RARE = 50
OPEN = 25


def id_of(number):
    return digest(str(number))[:32]


async def populate(repository, count):
    """Each game is created open and finished later, which leaves PostgreSQL its dead rows."""
    for start in range(0, count, AT_ONCE):
        changes = [
            with_setup(
                created(), id=id_of(n), created_at=n, pool=RARE_POOL if n < RARE else COMMON_POOL
            )
            for n in range(start, start + AT_ONCE)
        ]
        await repository.commit(Commit(changes))
        ending = [each.stored for each in changes if each.stored.created_at >= OPEN]
        await repository.commit(Commit([moved(stored, Quit()) for stored in ending]))


if __name__ == "__main__":
    serve_populated(populate, int(sys.argv[1]), sys.argv[2:])
