"""Frozen game state and the moves on it. Time and secrets are passed in."""
