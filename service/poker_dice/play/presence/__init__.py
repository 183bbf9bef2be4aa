"""Who is at a game's table, and their reactions. Nothing here is stored."""
