"""Queries on players, their ratings and their listings.

To avoid deadlocks, a commit first locks the rows of all its players, in the order of their ids.
"""

from poker_dice.game.state import Skill
from poker_dice.play.ascii_json import to_text
from poker_dice.play.games.tokens import digest
from poker_dice.play.records import Profile, Rating
from poker_dice.play.repository import BATCH_PLAYERS, Commit, VersionConflict
from poker_dice.store.database import Row, Session
from poker_dice.store.format import from_text

_RATING = "pool, player_id, skill, rated_games, wins, rated_at"

LATEST_RATINGS = f"""
    SELECT {_RATING} FROM poker_dice_v4_ratings WHERE player_id = $1
    ORDER BY rated_at DESC, pool DESC LIMIT $2
"""
LEADERBOARD = f"""
    SELECT {_RATING}, name FROM poker_dice_v4_ratings JOIN poker_dice_v4_players ON id = player_id
    WHERE pool = $1 AND (points, player_id) < ($2, $3) AND coalesce(expires_at > $4, TRUE)
    ORDER BY points DESC, player_id DESC LIMIT $5
"""
# Subtracts the few expired players, since a join would look up every player above.
COUNT_ABOVE = """
    SELECT (SELECT count(*) FROM poker_dice_v4_ratings WHERE pool = $1 AND points > $2) - count(*)
    FROM poker_dice_v4_players WHERE expires_at <= $3
    AND (SELECT points FROM poker_dice_v4_ratings WHERE player_id = id AND pool = $1) > $2
"""
MATCHES = """
    SELECT pool, game_id FROM poker_dice_v4_listings WHERE player_id = $1 AND pool IS NOT NULL
    ORDER BY position
"""
_PAGE = """
    SELECT position, game_id FROM poker_dice_v4_listings
    WHERE player_id = $1 AND is_open = {:d} AND position < $2 ORDER BY position DESC LIMIT $3
"""
LISTED = {
    True: _PAGE.format(True),
    False: _PAGE.format(False),
    None: f"""
        SELECT * FROM ({_PAGE.format(True)}) AS open
        UNION ALL SELECT * FROM ({_PAGE.format(False)}) AS finished
        ORDER BY position DESC LIMIT $3
    """,
}

_ADD_PROFILE = """
    INSERT INTO poker_dice_v4_players
        (id, name, token_digest, version, created_at, expires_at, user_id, user_digest)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING
"""
_UPDATE_PROFILE = """
    UPDATE poker_dice_v4_players SET name = $2, token_digest = $3, version = $4
    WHERE id = $1 AND version + 1 = $4
"""
_ADD_RATING = f"""
    INSERT INTO poker_dice_v4_ratings ({_RATING}, points) VALUES ($1, $2, $3, $4, $5, $6, $7)
    ON CONFLICT DO NOTHING
"""
_UPDATE_RATING = """
    UPDATE poker_dice_v4_ratings
    SET skill = $3, rated_games = $4, wins = $5, rated_at = $6, points = $7
    WHERE pool = $1 AND player_id = $2 AND rated_games + 1 = $4
"""
_RENEW = """
    UPDATE poker_dice_v4_players SET expires_at = $2, last_position = last_position + 1
    WHERE id = $1
"""
_LIST = """
    INSERT INTO poker_dice_v4_listings (game_id, player_id, position, is_open, pool)
    SELECT game.id, player.id, last_position, $3, $4
    FROM poker_dice_v4_games AS game, poker_dice_v4_players AS player
    WHERE game.id = $1 AND player.id = $2
    ON CONFLICT (game_id, player_id) DO UPDATE SET is_open = excluded.is_open, pool = excluded.pool
"""
_RELIST = """
    UPDATE poker_dice_v4_listings SET is_open = $3, pool = $4 WHERE game_id = $1 AND player_id = $2
"""
_UNLIST = "DELETE FROM poker_dice_v4_listings WHERE game_id = $1 AND player_id = $2"
_DELETE = "DELETE FROM poker_dice_v4_players WHERE id = $1 AND version = $2"


def as_rating(row: Row) -> Rating:
    pool, player_id, skill, rated_games, wins, rated_at, *_ = row
    return Rating(pool, player_id, Skill(*from_text(skill)), rated_games, wins, rated_at)


def read_profiles(ids: list[str], session: Session) -> list[Profile | None]:
    profiles = {each.id: each for each in _select_profiles("id", ids, session)}
    return [profiles.get(each) for each in ids]


def read_users(user_ids: list[str], session: Session) -> list[Profile | None]:
    found = _select_profiles("user_digest", list(map(digest, user_ids)), session)
    profiles = {each.user_id: each for each in found}
    return [profiles.get(each) for each in user_ids]


def read_ratings(pool: str, ids: list[str], session: Session) -> dict[str, Rating | None]:
    query = f"""
        SELECT {_RATING}, id FROM poker_dice_v4_players
        LEFT JOIN poker_dice_v4_ratings ON player_id = id AND pool = $2 WHERE id {session.among}
    """
    rows = session.select(query, to_text(ids), pool)
    return {row[-1]: None if row[0] is None else as_rating(row) for row in rows}


def lock(commit: Commit, session: Session) -> set[str]:
    """Locks the commit's players, and returns the ids of those who exist."""
    ids = [each.id for each in (*commit.profiles, *commit.deleted)]
    ids += [each.player_id for each in commit.ratings]
    ids += [each.player_id for each in (*commit.listings, *commit.relisted, *commit.unlisted)]
    if not ids:
        return set()
    query = f"SELECT id FROM poker_dice_v4_players WHERE id {session.among} ORDER BY id"
    return {each for (each,) in session.select(f"{query} {session.for_update}", to_text(ids))}


def save(commit: Commit, stored: set[str], session: Session) -> None:
    for profile in commit.profiles:
        _save_profile(profile, session)
    for rating in commit.ratings:
        if rating.player_id not in stored:
            raise VersionConflict
        _save_rating(rating, session)
    for listing in commit.unlisted:
        session.change(_UNLIST, listing.game_id, listing.player_id)
    for player_id, game_id, is_open, pool in commit.relisted:
        session.change(_RELIST, game_id, player_id, int(is_open), pool)
    for player_id, game_id, is_open, pool in commit.listings:
        session.change(_RENEW, player_id, commit.players_expire_at)
        session.change(_LIST, game_id, player_id, int(is_open), pool)
    for profile in commit.deleted:
        _change_or_conflict(session, _DELETE, profile.id, profile.version)


def delete_expired(now: int, session: Session) -> int:
    query = f"""
        SELECT id FROM poker_dice_v4_players WHERE expires_at <= $1
        ORDER BY expires_at LIMIT {BATCH_PLAYERS} {session.skip_locked}
    """
    ids = [each for (each,) in session.select(query, now)]
    if ids:
        session.change(f"DELETE FROM poker_dice_v4_players WHERE id {session.among}", to_text(ids))
    return len(ids)


def _select_profiles(column: str, keys: list[str], session: Session) -> list[Profile]:
    query = f"""
        SELECT id, name, token_digest, created_at, expires_at, version, user_id
        FROM poker_dice_v4_players WHERE {column} {session.among}
    """
    return [
        Profile._make([player_id, from_text(name), *rest, user_id and from_text(user_id)])
        for player_id, name, *rest, user_id in session.select(query, to_text(keys))
    ]


def _save_profile(profile: Profile, session: Session) -> None:
    row = profile.id, to_text(profile.name), profile.token_digest, profile.version
    if profile.version == 1:
        times = (profile.created_at, profile.expires_at)
        user_id = profile.user_id
        user = (to_text(user_id), digest(user_id)) if user_id else (None, None)
        _change_or_conflict(session, _ADD_PROFILE, *row, *times, *user)
    else:
        _change_or_conflict(session, _UPDATE_PROFILE, *row)


def _save_rating(rating: Rating, session: Session) -> None:
    _change_or_conflict(
        session,
        _ADD_RATING if rating.rated_games == 1 else _UPDATE_RATING,
        rating.pool,
        rating.player_id,
        to_text(rating.skill),
        rating.rated_games,
        rating.wins,
        rating.rated_at,
        rating.points,
    )


def _change_or_conflict(session: Session, sql: str, *values: object) -> None:
    if not session.change(sql, *values):
        raise VersionConflict
