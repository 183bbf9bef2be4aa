"""A game's history."""
