"""The tables, and the steps from each format version to the next.

To change the stored format, append a migration and never edit an earlier one. All that are due run
in one transaction when the store is opened.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from poker_dice.store.database import CannotOpenStore

FORMAT_TABLE = "poker_dice_format"
TABLE_PREFIX = "poker_dice_"
READ_FORMAT = f"SELECT version FROM {FORMAT_TABLE}"


class Migration(NamedTuple):
    sqlite: Sequence[str]
    postgres: Sequence[str]


def _format_1(key: str, clustered: str) -> list[str]:
    game_id = f"game_id {key} NOT NULL REFERENCES poker_dice_games (id) ON DELETE CASCADE"
    return [
        f"CREATE TABLE {FORMAT_TABLE} (version INTEGER NOT NULL)",
        f"INSERT INTO {FORMAT_TABLE} VALUES (0)",
        f"""CREATE TABLE poker_dice_games (
            id {key} NOT NULL PRIMARY KEY,
            version INTEGER NOT NULL,
            expires_at BIGINT,
            rules TEXT NOT NULL,
            setup TEXT NOT NULL,
            state TEXT NOT NULL
        )""",
        "CREATE INDEX poker_dice_games_by_expiry ON poker_dice_games (expires_at)",
        f"""CREATE TABLE poker_dice_events (
            {game_id},
            seq INTEGER NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (game_id, seq)
        ){clustered}""",
        f"""CREATE TABLE poker_dice_retries (
            {game_id},
            key {key} NOT NULL,
            record TEXT NOT NULL,
            PRIMARY KEY (game_id, key)
        )""",
    ]


def _format_2(key: str, turn_deadline: str) -> list[str]:
    game_id = f"game_id {key} NOT NULL REFERENCES poker_dice_games (id) ON DELETE CASCADE"
    player_id = f"player_id {key} NOT NULL REFERENCES poker_dice_players (id) ON DELETE CASCADE"
    return [
        "ALTER TABLE poker_dice_games ADD COLUMN due_at BIGINT",
        f"ALTER TABLE poker_dice_games ADD COLUMN waiting_pool {key}",
        f"UPDATE poker_dice_games SET due_at = {turn_deadline} WHERE {turn_deadline} IS NOT NULL",
        """CREATE INDEX poker_dice_games_by_due_at ON poker_dice_games (due_at)
            WHERE due_at IS NOT NULL""",
        """CREATE UNIQUE INDEX poker_dice_games_by_waiting_pool ON poker_dice_games (waiting_pool)
            WHERE waiting_pool IS NOT NULL""",
        # A record from format 1 has no slot, so nothing takes its place.
        "ALTER TABLE poker_dice_retries ADD COLUMN slot BIGINT",
        "CREATE INDEX poker_dice_retries_by_slot ON poker_dice_retries (game_id, slot)",
        f"""CREATE TABLE poker_dice_players (
            id {key} NOT NULL PRIMARY KEY,
            name TEXT NOT NULL,
            token_digest TEXT NOT NULL,
            created_at BIGINT NOT NULL,
            expires_at BIGINT,
            version INTEGER NOT NULL,
            last_position BIGINT NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX poker_dice_players_by_expiry ON poker_dice_players (expires_at)",
        f"""CREATE TABLE poker_dice_ratings (
            {player_id},
            pool {key} NOT NULL,
            skill TEXT NOT NULL,
            rated_games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            rated_at BIGINT NOT NULL,
            points BIGINT NOT NULL,
            PRIMARY KEY (player_id, pool)
        )""",
        "CREATE INDEX poker_dice_ratings_by_points ON poker_dice_ratings (pool, points, player_id)",
        "CREATE INDEX poker_dice_ratings_by_time ON poker_dice_ratings (player_id, rated_at, pool)",
        f"""CREATE TABLE poker_dice_listings (
            {game_id},
            {player_id},
            position BIGINT NOT NULL,
            is_open INTEGER NOT NULL,
            pool {key},
            PRIMARY KEY (game_id, player_id)
        )""",
        """CREATE INDEX poker_dice_listings_by_status
            ON poker_dice_listings (player_id, is_open, position)""",
        """CREATE INDEX poker_dice_listings_in_pools ON poker_dice_listings (player_id, position)
            WHERE pool IS NOT NULL""",
        """CREATE TABLE poker_dice_heartbeat (
            id INTEGER NOT NULL PRIMARY KEY,
            last_at BIGINT,
            downtime BIGINT NOT NULL,
            beats BIGINT NOT NULL,
            found_full INTEGER NOT NULL
        )""",
        "INSERT INTO poker_dice_heartbeat VALUES (1, NULL, 0, 0, 0)",
    ]


_POSTGRES_KEY = 'TEXT COLLATE "C"'

# Item n leads from format n to format n + 1; format 0 is an empty database.
MIGRATIONS = [
    Migration(sqlite=_format_1("TEXT", " WITHOUT ROWID"), postgres=_format_1(_POSTGRES_KEY, "")),
    Migration(
        sqlite=[
            f"DROP TABLE {FORMAT_TABLE}",
            f"CREATE TABLE {FORMAT_TABLE} (version INTEGER NOT NULL PRIMARY KEY)",
            f"INSERT INTO {FORMAT_TABLE} VALUES (1)",
            *_format_2("TEXT", "json_extract(state, '$.turn_deadline')"),
        ],
        postgres=[
            # A publication of all tables forbids updating one that has no key.
            f"ALTER TABLE {FORMAT_TABLE} ADD PRIMARY KEY (version)",
            # PostgreSQL's JSON refuses an escaped NUL, and letters that the encoding lacks.
            *_format_2(_POSTGRES_KEY, """substring(state, '"turn_deadline":([0-9]+)')::bigint"""),
        ],
    ),
]


def migrations_due(tables: Collection[str], versions: Sequence[object]) -> list[Migration]:
    """Takes the tables that ought to be ours and the rows of the format table, if there is one."""
    if not tables:
        version = 0
    elif len(versions) == 1 and isinstance(versions[0], int) and versions[0] > 0:
        version = versions[0]
    else:
        raise CannotOpenStore(
            f"it is not a Poker Dice store (it has the table {min(tables)!r} but no format "
            "version), so it was left untouched. Name a new or empty database."
        )
    if version > len(MIGRATIONS):
        raise CannotOpenStore(
            f"it is in format {version} and this release reads up to format {len(MIGRATIONS)}, "
            "so it was left untouched. Upgrade poker-dice."
        )
    due = MIGRATIONS[version:]
    stamp = [f"UPDATE {FORMAT_TABLE} SET version = {len(MIGRATIONS)}"]
    return [*due, Migration(stamp, stamp)] if due else []
