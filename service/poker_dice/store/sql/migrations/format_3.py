"""Format 3: new table names, a secret, users, webhooks, places in every finished game, and repairs.

A format 1 replica that was left running on a format 2 store dropped the fields that it did not know
from the games that it saved, and left their indexed columns and listings as they were.

This works on plain JSON and not on the structs, so that later changes to those cannot alter it.
"""

import secrets
from collections import defaultdict
from contextlib import suppress

from poker_dice.play.ascii_json import to_text
from poker_dice.store.database import Row, Session
from poker_dice.store.format import Json, from_text
from poker_dice.store.sql.migrations.format_3_states import (
    add_places,
    due_at,
    lacks_places,
    move_key_counts,
    restore_from_records,
    restore_player_ids,
)

# An older replica knows only the old names, so from here on all its queries fail.
STATEMENTS = [
    f"ALTER TABLE poker_dice_{name} RENAME TO poker_dice_v3_{name}"
    for name in ("games", "events", "retries", "listings", "ratings", "players", "heartbeat")
] + [
    "CREATE TABLE poker_dice_v3_secret (id INTEGER NOT NULL PRIMARY KEY, secret TEXT NOT NULL)",
    # A user's id, as JSON in ASCII, may be too long for PostgreSQL to index, so its digest is.
    "ALTER TABLE poker_dice_v3_players ADD COLUMN user_id TEXT",
    "ALTER TABLE poker_dice_v3_players ADD COLUMN user_digest TEXT",
    """CREATE UNIQUE INDEX poker_dice_players_by_user ON poker_dice_v3_players (user_digest)
        WHERE user_digest IS NOT NULL""",
    """CREATE TABLE poker_dice_v3_messages (
        id TEXT NOT NULL PRIMARY KEY,
        created_at BIGINT NOT NULL,
        attempts INTEGER NOT NULL,
        due_at BIGINT NOT NULL,
        body TEXT NOT NULL
    )""",
    "CREATE INDEX poker_dice_messages_by_due_at ON poker_dice_v3_messages (due_at, created_at)",
]

_GAMES = """
    SELECT id, setup, state, due_at, waiting_pool FROM poker_dice_v3_games
    WHERE id > $1 ORDER BY id LIMIT 200
"""
_LISTINGS = """
    SELECT game_id, player_id, name, is_open
    FROM poker_dice_v3_listings JOIN poker_dice_v3_players ON id = player_id WHERE game_id {}
"""
_RECORDS = "SELECT game_id, key, record FROM poker_dice_v3_retries WHERE game_id {}"
# Only `rematched` can follow `finished`.
_LAST_EVENTS = """
    SELECT id, event FROM poker_dice_v3_games
    JOIN poker_dice_v3_events ON game_id = id AND seq >= version - 1 WHERE id {}
"""
_UPDATE_GAME = """
    UPDATE poker_dice_v3_games SET state = $2, due_at = $3, waiting_pool = $4 WHERE id = $1
"""
_UPDATE_RECORD = "UPDATE poker_dice_v3_retries SET record = $3 WHERE game_id = $1 AND key = $2"
_CLOSE_LISTINGS = "UPDATE poker_dice_v3_listings SET is_open = 0, pool = NULL WHERE game_id = $1"


def rewrite_rows(session: Session) -> None:
    session.change("INSERT INTO poker_dice_v3_secret VALUES (1, $1)", secrets.token_hex(32))
    last_id = ""
    while rows := session.select(_GAMES, last_id):
        batch = _Batch(session, [row[0] for row in rows])
        for row in rows:
            # A row that cannot be read is left as it is, so that it does not stop the upgrade.
            with suppress(ValueError, LookupError, TypeError):
                batch.rewrite(row)
        for statement, values in batch.updates.items():
            session.change_many(statement, values)
        last_id = rows[-1][0]


class _Batch:
    """Some games' related rows, and the updates to make. Rows that are right are not written."""

    def __init__(self, session: Session, ids: list[str]) -> None:
        self.updates: dict[str, list[Row]] = defaultdict(list)
        self._listings = _by_game(session, _LISTINGS, ids)
        self._records = _by_game(session, _RECORDS, ids)
        self._last_events = _by_game(session, _LAST_EVENTS, ids)

    def rewrite(self, row: Row) -> None:
        game_id, setup_text, text, *columns = row
        setup, state, listings = from_text(setup_text), from_text(text), self._listings[game_id]
        records = {key: from_text(record) for key, record in self._records[game_id]}

        move_key_counts(state)
        # Format 1 could not read a table, so it damaged none. A table's seats also change hands.
        if setup["mode"] != "table":
            restore_from_records(state, [record["state"] for record in records.values()])
            restore_player_ids(state, {player_id: from_text(n) for player_id, n, _ in listings})
        if lacks_places(state):
            add_places(state, self._finished_event(game_id))
        waiting_pool = setup.get("pool") if state["phase"] == "waiting" else None
        right_columns = [due_at(state), waiting_pool]
        if state != from_text(text) or columns != right_columns:
            self.updates[_UPDATE_GAME].append((game_id, to_text(state), *right_columns))

        if state["result"] and any(is_open for _, _, is_open in listings):
            self.updates[_CLOSE_LISTINGS].append((game_id,))
        for key, record in records.items():
            if lacks_places(record["state"]):
                add_places(record["state"], self._finished_event(game_id))
                self.updates[_UPDATE_RECORD].append((game_id, key, to_text(record)))

    def _finished_event(self, game_id: str) -> Json:
        events: list[Json] = [from_text(text) for (text,) in self._last_events[game_id]]
        return {event["type"]: event for event in events}["finished"]


def _by_game(session: Session, query: str, ids: list[str]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {game_id: [] for game_id in ids}
    for row in session.select(query.format(session.among), to_text(ids)):
        rows[row[0]].append(row[1:])
    return rows
