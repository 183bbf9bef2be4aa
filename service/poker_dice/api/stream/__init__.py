"""A game as server-sent events."""
