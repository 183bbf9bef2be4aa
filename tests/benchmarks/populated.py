"""`poker-dice`, on a store that is first given some rated players, each with a game.

python -m tests.benchmarks.populated COUNT serve
"""

import random
import sys
from contextlib import asynccontextmanager

from poker_dice import app, cli
from poker_dice.game import seating
from poker_dice.game.lobby import Occupant
from poker_dice.game.matches import Pool
from poker_dice.game.options import Options
from poker_dice.game.state import Skill
from poker_dice.play.games import tokens
from poker_dice.play.players.player_links import listings_of
from poker_dice.play.records import GameChange, Profile, Rating, StoredGame
from poker_dice.play.repository import Commit
from poker_dice.rules.catalog import FIVE_DICE

AT_ONCE = 100


async def populate(repository, count):
    chance, pool = random.Random(1), Pool().name
    for _ in range(count // AT_ONCE):
        ids = [tokens.new_id() for _ in range(AT_ONCE)]
        await repository.commit(Commit(profiles=[Profile(id, "Ann", "", 0, None) for id in ids]))
        steps = [
            seating.create(
                Options(FIVE_DICE), tokens.new_secrets(), None, 0, {0: Occupant(player_id=id)}
            )
            for id in ids
        ]
        await repository.commit(
            Commit(
                games=[GameChange(StoredGame(game), events) for game, events in steps],
                ratings=[Rating(pool, id, Skill(chance.gauss(25, 5), 8), 1, 0, 0) for id in ids],
                listings=[each for step in steps for each in listings_of(step.game).values()],
            )
        )


def serve_populated(populate, count, arguments):
    upkeep = app.upkeep

    @asynccontextmanager
    async def populated_first(context):
        await populate(context.repository, count)
        print("Populated.", flush=True)
        async with upkeep(context):
            yield

    app.upkeep = populated_first
    cli.main(arguments)


if __name__ == "__main__":
    serve_populated(populate, int(sys.argv[1]), sys.argv[2:])
