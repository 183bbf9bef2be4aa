"""Format 4: new table names, and the catalog in which the owner finds games.

This has its own structs, so that later changes to the game's cannot alter it.
"""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct, json

from poker_dice.store.database import Row, Session

_RENAMED = (
    *("games", "events", "retries", "listings", "ratings", "players"),
    *("heartbeat", "secret", "messages"),
)


def _tables(key: str, table_options: str) -> list[str]:
    return [
        # An older replica knows only the old names, so from here on all its queries fail.
        *(f"ALTER TABLE poker_dice_v3_{name} RENAME TO poker_dice_v4_{name}" for name in _RENAMED),
        f"""CREATE TABLE poker_dice_v4_catalog (
            game_id {key} NOT NULL REFERENCES poker_dice_v4_games (id) ON DELETE CASCADE,
            scope {key} NOT NULL,
            is_open INTEGER NOT NULL,
            created_at BIGINT NOT NULL,
            PRIMARY KEY (game_id, scope)
        ){table_options}""",
        """CREATE INDEX poker_dice_catalog_by_time
            ON poker_dice_v4_catalog (scope, is_open, created_at, game_id)""",
    ]


SQLITE = _tables("TEXT", " WITHOUT ROWID")
# A search for open games steps over each game that has finished since the last vacuum. By default
# that could be a fifth of all games.
POSTGRES = _tables('TEXT COLLATE "C"', " WITH (autovacuum_vacuum_scale_factor = 0.01)")

_GAMES = """
    SELECT id, rules, setup, state FROM poker_dice_v4_games WHERE id > $1 ORDER BY id LIMIT 1000
"""
_ADD_ENTRY = "INSERT INTO poker_dice_v4_catalog VALUES ($1, $2, $3, $4)"


class _Rules(Struct):
    id: str


class _Setup(Struct):
    """The limits keep out values that a database would reject."""

    created_at: Annotated[int, Meta(ge=0, lt=2**62)]
    pool: Annotated[str, Meta(pattern=r"\A[ -~]{1,1000}\Z")] | None = None


class _State(Struct):
    version: int
    result: dict[str, Any] | None = None


def rewrite_rows(session: Session) -> None:
    last_id = ""
    while rows := session.select(_GAMES, last_id):
        entries = []
        for row in rows:
            # A row that cannot be read is left out, so that it does not stop the upgrade.
            with suppress(ValueError, TypeError):
                entries += _entries_of(*row)
        session.change_many(_ADD_ENTRY, entries)
        last_id = rows[-1][0]


def _entries_of(game_id: str, rules_text: str, setup_text: str, state_text: str) -> list[Row]:
    json.decode(rules_text, type=_Rules)
    setup = json.decode(setup_text, type=_Setup)
    is_open = json.decode(state_text, type=_State).result is None
    scopes = ["all"] if setup.pool is None else ["all", f"pool:{setup.pool}"]
    return [(game_id, scope, int(is_open), setup.created_at) for scope in scopes]
