"""Queries on games. Each takes a session, and so runs on a database's thread."""

from poker_dice.play.repository import GameChange, VersionConflict
from poker_dice.store import format
from poker_dice.store.database import Change, DatabaseBusy, Outcome, Row, Session
from poker_dice.store.format.values import as_text
from poker_dice.store.limits import BATCH_EVENTS, BATCH_GAMES

EVENTS = """
    SELECT event FROM poker_dice_events WHERE game_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq
"""
DUE = "SELECT id FROM poker_dice_games WHERE due_at <= $1 ORDER BY due_at LIMIT $2"
WAITING = "SELECT id FROM poker_dice_games WHERE waiting_pool = $1"


def as_stored(change: GameChange) -> Change:
    step, retry, slot = change
    game, version_before = step.game, step.version_before
    stored = Change(
        game.setup.id,
        version_before,
        game.version,
        game.expires_at,
        format.write_state(game),
        list(map(format.write_event, step.events)),
        game.due_at,
        game.waiting_pool,
    )
    if version_before == 0:
        stored.rules = format.write_rules(game.setup.ruleset)
        stored.setup = format.write_setup(game.setup)
    if retry:
        stored.retry_key, stored.retry_slot = retry.key, slot
        stored.retry = format.write_retry(retry.request, step)
    return stored


def read(ids: list[str], session: Session) -> list[Row | None]:
    query = f"SELECT id, rules, setup, state FROM poker_dice_games WHERE id {session.among}"
    rows = {row[0]: row for row in session.select(query, as_text(ids))}
    return [rows.get(each) for each in ids]


def read_retries(keys: list[tuple[str, str]], session: Session) -> list[str | None]:
    query = f"""
        SELECT (
            SELECT record FROM poker_dice_retries WHERE game_id = asked.one AND key = asked.other
        )
        FROM ({session.pairs}) AS asked
    """
    return [record for (record,) in session.select(query, as_text(keys))]


def save_each(changes: list[Change], session: Session) -> list[Outcome]:
    """Saves changes that have nothing to do with each other. Of rivals, the first may win."""
    firsts: dict[str, Change] = {}
    for change in changes:
        firsts.setdefault(change.id, change)
    outcomes = session.save_games(list(firsts.values()))
    if len(firsts) == len(changes):
        return outcomes
    by_id = dict(zip(firsts, outcomes, strict=True))
    return [_outcome_of(change, firsts[change.id], by_id[change.id]) for change in changes]


def _outcome_of(change: Change, first: Change, outcome: Outcome) -> Outcome:
    if change is first:
        return outcome
    version_is_gone = outcome is Outcome.STALE or (outcome is Outcome.SAVED and first.events)
    if version_is_gone and change.version_before == first.version_before:
        return Outcome.STALE
    return Outcome.LOCKED


def save_all(changes: list[Change], session: Session) -> None:
    # New games go last, since one may take the `waiting_pool` that another gives up.
    for is_new in (False, True):
        if some := [change for change in changes if (change.version_before == 0) == is_new]:
            for outcome in session.save_games(some):
                require_saved(outcome)


def require_saved(outcome: Outcome) -> None:
    if outcome is Outcome.STALE:
        raise VersionConflict
    if outcome is Outcome.LOCKED:
        raise DatabaseBusy("a game's row, or more, is locked")


def delete_expired(now: int, session: Session) -> int:
    query = f"""
        SELECT id, version FROM poker_dice_games WHERE expires_at <= $1
        ORDER BY expires_at LIMIT {BATCH_GAMES} {session.skip_locked}
    """
    ids, events = [], 0
    for game_id, version in session.select(query, now):
        if events < BATCH_EVENTS:
            ids.append(game_id)
            events += version
    if ids:
        session.change(f"DELETE FROM poker_dice_games WHERE id {session.among}", as_text(ids))
    return len(ids)
