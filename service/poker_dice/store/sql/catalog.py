"""Queries on the catalog, which only a game's creation and its finish write.

It is a table of its own because PostgreSQL adds to every index of the games table at each move.
"""

_PAGE = """
    SELECT created_at, game_id FROM poker_dice_v4_catalog
    WHERE scope = $1 AND is_open = {:d} AND (created_at, game_id) < ($2, $3)
    ORDER BY created_at DESC, game_id DESC LIMIT $4
"""
# Both halves are one statement, so that a game that finishes meanwhile is in exactly one.
PAGES = {
    True: _PAGE.format(True),
    False: _PAGE.format(False),
    None: f"""
        SELECT * FROM ({_PAGE.format(True)}) AS open
        UNION ALL SELECT * FROM ({_PAGE.format(False)}) AS finished
        ORDER BY created_at DESC, game_id DESC LIMIT $4
    """,
}
# The order makes PostgreSQL use the primary key.
BETWEEN_IDS = """
    SELECT scope, is_open, created_at, game_id FROM poker_dice_v4_catalog
    WHERE game_id >= $1 AND game_id < $2 ORDER BY game_id
"""
