"""`make bench`, or `make bench ARGS="scoring moves"` for some parts. It needs Linux, two cores,
wrk, PostgreSQL, Node and Chromium."""

import os
import shutil
import sys

from tests.benchmarks import (
    bot,
    crowds,
    everyday,
    house,
    listing,
    load,
    loading,
    long_games,
    memory,
    migration,
    players,
    presence,
    reviews,
    speed,
    starting,
    users,
    webhooks,
)
from tests.support.postgres import find_programs

PARTS = {
    part.__name__: part
    for part in (
        *(speed.scoring, speed.moves, speed.online_tables, speed.sockets, speed.last_release),
        *(everyday.everyday, listing.listing, migration.migration),
        *(speed.advice, speed.growth, users.users, loading.loading, starting.starting),
        *(crowds.people, crowds.neighbours, crowds.watchers, players.players, webhooks.webhooks),
        long_games.long_games,
        *(presence.presence, presence.visitors),
        *(memory.tables, memory.games, memory.idle, memory.full, memory.soak),
        *(house.house_scoring, house.first_advice, house.new_rulesets, house.five_bots),
        *(reviews.reviews, reviews.long_reviews, reviews.many_reviews, reviews.luck),
        *(bot.bot, bot.wagers, bot.bluffs),
    )
}

chosen = sys.argv[1:] or list(PARTS)
if not PARTS.keys() >= set(chosen):
    sys.exit(f"The parts are: {' '.join(PARTS)}")
if not (shutil.which("wrk") and shutil.which("npm") and find_programs()):
    sys.exit("On Debian or Ubuntu, first: apt-get install wrk postgresql nodejs npm")
os.sched_setaffinity(0, {load.LOAD_CORE})
for name in chosen:
    PARTS[name]()
