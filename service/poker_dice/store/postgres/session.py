"""PostgreSQL's dialect, and how it saves games."""

import orjson

from poker_dice.store.database import Change, Outcome, Row
from poker_dice.store.postgres.connection import Connection
from poker_dice.store.postgres.listener import CHANNEL

# One statement for a whole batch. A row that is locked is skipped, and reported unless its version
# has already moved on. NOTIFY is delivered only at the commit.
_SAVE = f"""
    WITH change AS (
        SELECT * FROM json_to_recordset($1::json) AS change (
            id text, version_before int, version int, expires_at bigint, state text, events text[],
            due_at bigint, waiting_pool text, rules text, setup text,
            retry_key text, retry_slot bigint, retry text
        )
    ), held AS (
        SELECT change.* FROM change, LATERAL (
            SELECT FROM poker_dice_games WHERE id = change.id AND version = change.version_before
            FOR NO KEY UPDATE SKIP LOCKED
        ) AS game
    ), updated AS (
        UPDATE poker_dice_games AS game
        SET version = held.version, expires_at = held.expires_at, state = held.state,
            due_at = held.due_at, waiting_pool = held.waiting_pool
        FROM held WHERE game.id = held.id
    ), added AS (
        INSERT INTO poker_dice_games (
            id, version, expires_at, rules, setup, state, due_at, waiting_pool
        )
        SELECT id, version, expires_at, rules, setup, state, due_at, waiting_pool
        FROM change WHERE version_before = 0 ORDER BY id
        ON CONFLICT DO NOTHING
        RETURNING id
    ), saved AS (
        TABLE held UNION ALL SELECT * FROM change WHERE id IN (TABLE added)
    ), events AS (
        INSERT INTO poker_dice_events (game_id, seq, event)
        SELECT id, version_before + n, event
        FROM saved, unnest(events) WITH ORDINALITY AS each (event, n)
    ), replaced AS (
        DELETE FROM poker_dice_retries USING saved
        WHERE game_id = id AND slot = retry_slot AND key <> retry_key
    ), retries AS (
        INSERT INTO poker_dice_retries (game_id, key, slot, record)
        SELECT id, retry_key, retry_slot, retry FROM saved WHERE retry IS NOT NULL
        ON CONFLICT (game_id, key) DO UPDATE SET slot = excluded.slot, record = excluded.record
    )
    SELECT
        coalesce(string_agg(id, ' '), ''),
        ARRAY(
            SELECT id FROM change WHERE id NOT IN (SELECT id FROM saved)
            AND version_before = (SELECT version FROM poker_dice_games WHERE id = change.id)
        ),
        CASE WHEN count(*) > 0 THEN pg_notify('{CHANNEL}', $2 || ' ' || string_agg(id, ' ')) END
    FROM saved
"""


class PostgresSession:
    among = "= ANY(ARRAY(SELECT json_array_elements_text($1::json)))"
    pairs = "SELECT pair ->> 0 AS one, pair ->> 1 AS other FROM json_array_elements($1::json) pair"
    for_update = "FOR UPDATE"
    skip_locked = "FOR UPDATE SKIP LOCKED"

    def __init__(self, connection: Connection, sender: str) -> None:
        self._cursor = connection.cursor
        self._sender = sender

    def select(self, sql: str, *values: object) -> list[Row]:
        return self._cursor.execute(sql, values).fetchall()

    def change(self, sql: str, *values: object) -> int:
        return self._cursor.execute(sql, values).rowcount

    def save_games(self, changes: list[Change]) -> list[Outcome]:
        ((saved, locked, _),) = self.select(_SAVE, orjson.dumps(changes).decode(), self._sender)
        outcomes = dict.fromkeys(saved.split(), Outcome.SAVED)
        outcomes |= dict.fromkeys(locked, Outcome.LOCKED)
        return [outcomes.get(change.id, Outcome.STALE) for change in changes]
