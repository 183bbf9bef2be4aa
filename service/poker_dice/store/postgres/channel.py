"""The channel on which processes notify each other, as an SQL expression."""

# Any role may listen on any channel, so the name is as secret as the game ids that are sent on it.
# The database computes it, which keeps it out of the statements that monitoring roles can see.
CHANNEL = """(
    SELECT 'poker_dice_' || left(encode(sha256(('channel:' || secret)::bytea), 'hex'), 32)
    FROM poker_dice_v4_secret WHERE id = 1
)"""
