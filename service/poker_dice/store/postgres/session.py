"""PostgreSQL's dialect, and how it saves games."""

from collections.abc import Sequence

import msgspec

from poker_dice.store.database import GameRow, Row, SaveResult
from poker_dice.store.postgres.channel import CHANNEL
from poker_dice.store.postgres.connection import Connection

# One statement for a whole batch. A row that is locked is skipped, and reported unless its version
# is already stale. NOTIFY is delivered only at the commit.
_SAVE = f"""
    WITH change AS (
        SELECT * FROM json_to_recordset($1::json) AS change (
            id text, version_before int, version int, expires_at bigint, state text, events text[],
            due_at bigint, waiting_pool text, is_open boolean,
            rules text, setup text, created_at bigint, scopes text[],
            record_key text, record_slot bigint, record text
        )
    ), held AS (
        SELECT change.* FROM change, LATERAL (
            SELECT FROM poker_dice_v4_games
            WHERE id = change.id AND version = change.version_before
            FOR NO KEY UPDATE SKIP LOCKED
        ) AS game
    ), updated AS (
        UPDATE poker_dice_v4_games AS game
        SET version = held.version, expires_at = held.expires_at, state = held.state,
            due_at = held.due_at, waiting_pool = held.waiting_pool
        FROM held WHERE game.id = held.id
    ), added AS (
        INSERT INTO poker_dice_v4_games (
            id, version, expires_at, rules, setup, state, due_at, waiting_pool
        )
        SELECT id, version, expires_at, rules, setup, state, due_at, waiting_pool
        FROM change WHERE version_before = 0 ORDER BY id
        ON CONFLICT DO NOTHING
        RETURNING id
    ), saved AS (
        TABLE held UNION ALL SELECT * FROM change WHERE id IN (TABLE added)
    ), catalogued AS (
        INSERT INTO poker_dice_v4_catalog (game_id, scope, is_open, created_at)
        SELECT id, scope, is_open::int, created_at FROM saved, unnest(scopes) AS scope
    ), finished AS (
        UPDATE poker_dice_v4_catalog SET is_open = 0
        WHERE game_id = ANY(ARRAY(SELECT id FROM held WHERE NOT is_open))
    ), events AS (
        INSERT INTO poker_dice_v4_events (game_id, seq, event)
        SELECT id, version_before + n, event
        FROM saved, unnest(events) WITH ORDINALITY AS each (event, n)
    ), replaced AS (
        DELETE FROM poker_dice_v4_retries USING saved
        WHERE game_id = id AND slot = record_slot AND key <> record_key
    ), retries AS (
        INSERT INTO poker_dice_v4_retries (game_id, key, slot, record)
        SELECT id, record_key, record_slot, record FROM saved WHERE record IS NOT NULL
        ON CONFLICT (game_id, key) DO UPDATE SET slot = excluded.slot, record = excluded.record
    )
    SELECT
        coalesce(string_agg(id, ' '), ''),
        ARRAY(
            SELECT id FROM change WHERE id NOT IN (SELECT id FROM saved)
            AND version_before = (SELECT version FROM poker_dice_v4_games WHERE id = change.id)
        ),
        CASE WHEN count(*) > 0 THEN pg_notify({CHANNEL}, $2 || ' ' || string_agg(id, ' ')) END
    FROM saved
"""


class PostgresSession:
    among = "= ANY(ARRAY(SELECT json_array_elements_text($1::json)))"
    pairs = "SELECT pair ->> 0 AS one, pair ->> 1 AS other FROM json_array_elements($1::json) pair"
    our_tables = """
        SELECT tablename FROM pg_tables
        WHERE schemaname = current_schema() AND starts_with(tablename, 'poker_dice_')
    """
    for_update = "FOR UPDATE"
    skip_locked = "FOR UPDATE SKIP LOCKED"

    def __init__(self, connection: Connection, sender: str) -> None:
        self._cursor = connection.cursor
        self._sender = sender

    def select(self, sql: str, *values: object) -> list[Row]:
        return self._cursor.execute(sql, values).fetchall()

    def change(self, sql: str, *values: object) -> int:
        return self._cursor.execute(sql, values).rowcount

    def change_many(self, sql: str, rows: Sequence[Row]) -> None:
        self._cursor.executemany(sql, rows)

    def change_and_commit(self, sql: str) -> None:
        self._cursor.execute(f"{sql}; COMMIT AND CHAIN", prepare=False)

    def save_games(self, changes: list[GameRow]) -> list[SaveResult]:
        ((saved, locked, _),) = self.select(
            _SAVE, msgspec.json.encode(changes).decode(), self._sender
        )
        results = dict.fromkeys(saved.split(), SaveResult.SAVED)
        results |= dict.fromkeys(locked, SaveResult.LOCKED)
        return [results.get(change.id, SaveResult.STALE) for change in changes]
