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


# Item n leads from format n to format n + 1; format 0 is an empty database.
MIGRATIONS = [
    Migration(
        sqlite=_format_1("TEXT", " WITHOUT ROWID"), postgres=_format_1('TEXT COLLATE "C"', "")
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
