"""How much one call to `remove_expired` takes on."""

# This many games, or fewer if they have this many events between them.
BATCH_GAMES = 200
BATCH_EVENTS = 10_000
BATCH_PLAYERS = 100
