"""Queries on games. Each takes a session, and so runs on a database's thread."""

from poker_dice.play.ascii_json import to_text
from poker_dice.play.records import GameChange
from poker_dice.play.repository import BATCH_EVENTS, BATCH_GAMES, VersionConflict
from poker_dice.store import catalog, format
from poker_dice.store.database import DatabaseBusy, GameRow, Row, SaveResult, Session
from poker_dice.store.sql.batching import MAX_BATCH

EVENTS = """
    SELECT event FROM poker_dice_v4_events
    WHERE game_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq
"""
DUE = "SELECT id FROM poker_dice_v4_games WHERE due_at <= $1 ORDER BY due_at LIMIT $2"
WAITING = "SELECT id FROM poker_dice_v4_games WHERE waiting_pool = $1"


def as_row(change: GameChange) -> GameRow:
    stored, events, record = change
    row = GameRow(
        stored.id,
        change.version_before,
        stored.version,
        stored.expires_at,
        format.encode_state(stored),
        list(map(format.encode_event, events)),
        stored.due_at,
        stored.waiting_pool,
        stored.is_open,
    )
    if row.version_before == 0:
        row.rules = format.encode_rules(stored.game.setup.ruleset)
        row.setup = format.encode_setup(stored.game.setup)
        row.created_at = stored.created_at
        row.scopes = catalog.scopes_of_game(stored.pool)
    if record:
        row.record_key = record.key
        row.record_slot = record.slot
        row.record = format.encode_replay(record.request, change)
    return row


def read(ids: list[str], session: Session) -> list[Row | None]:
    query = f"SELECT id, rules, setup, state FROM poker_dice_v4_games WHERE id {session.among}"
    rows = {row[0]: row for row in session.select(query, to_text(ids))}
    return [rows.get(each) for each in ids]


def read_records(keys: list[tuple[str, str]], session: Session) -> list[str | None]:
    query = f"""
        SELECT (
            SELECT record FROM poker_dice_v4_retries
            WHERE game_id = asked.one AND key = asked.other
        )
        FROM ({session.pairs}) AS asked
    """
    return [record for (record,) in session.select(query, to_text(keys))]


def save_each(changes: list[GameRow], session: Session) -> list[SaveResult]:
    """Saves independent changes. Of several to the same game, only the first is tried."""
    firsts: dict[str, GameRow] = {}
    for change in changes:
        firsts.setdefault(change.id, change)
    results = session.save_games(list(firsts.values()))
    if len(firsts) == len(changes):
        return results
    by_id = dict(zip(firsts, results, strict=True))
    return [_result_of(change, firsts[change.id], by_id[change.id]) for change in changes]


def _result_of(change: GameRow, first: GameRow, result: SaveResult) -> SaveResult:
    if change is first:
        return result
    version_is_gone = result is SaveResult.STALE or (result is SaveResult.SAVED and first.events)
    if version_is_gone and change.version_before == first.version_before:
        return SaveResult.STALE
    return SaveResult.LOCKED


def save_all(changes: list[GameRow], session: Session) -> None:
    # New games go last, since one may take the `waiting_pool` that another gives up.
    for is_new in (False, True):
        some = [change for change in changes if (change.version_before == 0) == is_new]
        for start in range(0, len(some), MAX_BATCH):
            for result in session.save_games(some[start : start + MAX_BATCH]):
                require_saved(result)


def require_saved(result: SaveResult) -> None:
    if result is SaveResult.STALE:
        raise VersionConflict
    if result is SaveResult.LOCKED:
        raise DatabaseBusy("a game's row or a table is locked")


def delete_expired(now: int, session: Session) -> int:
    query = f"""
        SELECT id, version FROM poker_dice_v4_games WHERE expires_at <= $1
        ORDER BY expires_at LIMIT {BATCH_GAMES} {session.skip_locked}
    """
    ids = []
    events = 0
    for game_id, version in session.select(query, now):
        if events < BATCH_EVENTS:
            ids.append(game_id)
            events += version
    if ids:
        session.change(f"DELETE FROM poker_dice_v4_games WHERE id {session.among}", to_text(ids))
    return len(ids)
