"""How long a large store of release 2.0 takes to open for the first time."""

import asyncio
import tempfile
import time

from tests.benchmarks.load import report
from tests.benchmarks.players import MANY
from tests.store.commits import store_at
from tests.support.databases import PostgresDatabase, SqliteFile
from tests.support.postgres import Postgres

# Copies the dump's games in turn. The migration reads no other table, so the copies have no events.
FILL = f"""
    INSERT INTO poker_dice_v3_games
    WITH RECURSIVE each (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < {MANY}),
    dumped AS (SELECT *, row_number() OVER () - 1 AS place FROM poker_dice_v3_games)
    SELECT {{random_id}}, version, expires_at, rules, setup, state, NULL, NULL
    FROM each JOIN dumped ON place = n % (SELECT count(*) FROM dumped)
"""
RANDOM_ID = {"sqlite": "lower(hex(randomblob(16)))", "postgres": "md5(n::text)"}
LISTED = "SELECT count(DISTINCT game_id) FROM poker_dice_v4_catalog"


def migration():
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        databases = {
            "SQLite": SqliteFile(f"sqlite:///{folder}/games.db"),
            "PostgreSQL": PostgresDatabase(postgres.new_database(), postgres),
        }
        for kind, database in databases.items():
            database.load_dump("format_3")
            database.run(FILL.format(random_id=RANDOM_ID[database.kind]))
            seconds = asyncio.run(_seconds_to_open(database.url))
            count = int(database.value(LISTED))
            assert count > MANY
            report(f"Migrating {count:,} games, {kind}", f"{seconds:.1f} s")


async def _seconds_to_open(url):
    began = time.perf_counter()
    async with store_at(url).open():
        return time.perf_counter() - began
